//! The chosen animal's rules, and which of them matter.

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::evolution::Evolution;
use super::learning::School;
use crate::app::background::Background;
use crate::app::dialogues::Dialogues;
use crate::app::live::Live;
use crate::app::panels::genes::{GenePanel, GeneRequest};
use crate::app::playback::Playback;
use crate::sim::evolve::animats::Pruning;
use crate::sim::evolve::fresh_seed;
use crate::sim::replay::Watched;

#[derive(Default, Resource)]
pub struct Scalpel {
    gene: usize,
    /// The herd's casting and the species that the work below is about.
    subject: (u64, usize),
    working: Option<Background<Pruning>>,
    pruning: Option<Pruning>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    scalpel: ResMut<Scalpel>,
    (mut herd, mut evolution, mut school): (ResMut<Herd>, ResMut<Evolution>, ResMut<School>),
    (live, mut dialogues): (Res<Live>, ResMut<Dialogues>),
    mut playback: ResMut<Playback>,
) {
    let (scalpel, watched) = (scalpel.into_inner(), live.animats());
    let species = watched.animal().species;
    if scalpel.subject != (herd.casting, species) {
        *scalpel = Scalpel { gene: scalpel.gene, subject: (herd.casting, species), ..default() };
    }
    scalpel.pruning =
        scalpel.working.as_mut().and_then(|work| work.news(&mut dialogues).pop()).or(scalpel.pruning.take());
    scalpel.working.take_if(|work| work.is_done());
    let Some(mind) = herd.minds.get(species) else { return };
    let panel = GenePanel {
        rules: mind.wiring().rules(),
        genes: herd.generation.and_then(|generation| evolution.genes(species, generation)),
        ruling: watched.game.consider(watched.agent()).1.ruling,
        pruning: scalpel.pruning.as_ref(),
        is_weighing: scalpel.working.is_some(),
    };
    match panel.show(ui, &mut scalpel.gene) {
        Some(GeneRequest::Weigh) => {
            // A newer champion would make the answer useless.
            evolution.leave_world();
            let (world, minds, seed) =
                (herd.world.clone(), herd.minds.clone(), fresh_seed(playback.seed).named("pruning"));
            scalpel.working = Some(Background::spawn(move |tell| {
                _ = tell(Pruning::of(&world, &minds, species, seed, Pruning::GAMES))
            }));
        }
        Some(GeneRequest::Prune) => {
            let (mut minds, world, title) = (herd.minds.clone(), herd.world.clone(), format!("{}, pruned", herd.title));
            minds[species] = scalpel.pruning.take().map_or(mind.clone(), |pruning| pruning.mind);
            herd.replace_brain(world, minds, title);
            school.dismiss();
            playback.restart();
        }
        None => {}
    }
}
