//! The chosen animal's rules, and which of them matter.

use std::thread::JoinHandle;

use bevy::prelude::*;
use egui::Ui;

use super::Herd;
use super::evolution::Evolution;
use super::game::{Animal, Chosen, Physics, Verdict};
use super::learning::School;
use crate::app::playback::Playback;
use crate::evolve::animats::Pruning;
use crate::evolve::fresh_seed;
use crate::panels::genes::{GenePanel, Request};

#[derive(Default, Resource)]
pub struct Scalpel {
    gene: usize,
    /// The herd's casting and the species that the work below is about.
    subject: (u64, usize),
    working: Option<JoinHandle<Pruning>>,
    pruning: Option<Pruning>,
}

pub fn panel(
    InMut(ui): InMut<Ui>,
    scalpel: ResMut<Scalpel>,
    (mut herd, mut evolution, mut school): (ResMut<Herd>, ResMut<Evolution>, ResMut<School>),
    (physics, chosen, animals): (Res<Physics>, Res<Chosen>, Query<(&Animal, &Verdict)>),
    mut playback: ResMut<Playback>,
) {
    let (scalpel, species) =
        (scalpel.into_inner(), physics.game.animals().get(chosen.animal).map_or(0, |it| it.species));
    if scalpel.subject != (herd.casting, species) {
        *scalpel = Scalpel { gene: scalpel.gene, subject: (herd.casting, species), ..default() };
    }
    if let Some(thread) = scalpel.working.take_if(|thread| thread.is_finished()) {
        scalpel.pruning = thread.join().ok();
    }
    let Some(mind) = herd.minds.get(species) else { return };
    let verdict = animals.iter().find(|(animal, _)| animal.0 == chosen.animal).and_then(|(_, verdict)| verdict.0);
    let panel = GenePanel {
        rules: mind.wiring().rules(),
        genes: herd.generation.and_then(|generation| evolution.genes(species, generation)),
        ruling: verdict.map(|verdict| verdict.ruling).unwrap_or_default(),
        pruning: scalpel.pruning.as_ref(),
        is_weighing: scalpel.working.is_some(),
    };
    match panel.show(ui, &mut scalpel.gene) {
        Some(Request::Weigh) => {
            // A newer champion would make the answer useless.
            evolution.leave_world();
            let (world, minds, seed) =
                (herd.world.clone(), herd.minds.clone(), fresh_seed(playback.seed).named("pruning"));
            scalpel.working =
                Some(std::thread::spawn(move || Pruning::of(&world, &minds, species, seed, Pruning::GAMES)));
        }
        Some(Request::Prune) => {
            let (mut minds, world, title) = (herd.minds.clone(), herd.world.clone(), format!("{}, pruned", herd.title));
            minds[species] = scalpel.pruning.take().map_or(mind.clone(), |pruning| pruning.mind);
            herd.recast(world, minds, title);
            school.dismiss();
            playback.restart();
        }
        None => {}
    }
}
