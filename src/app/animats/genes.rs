//! The chosen animal's rules, and which of them matter.

use crate::app::evolution::Evolution;
use crate::app::panels::evolve::Showing;
use crate::app::panels::genes::{GenePanel, GeneRequest};
use crate::app::prelude::*;
use crate::jobs::work::Weighing;
use crate::sim::evolve::animats::{AnimatTrainer, Pruning};
use crate::sim::evolve::{Trainer, fresh_seed};
use crate::sim::gep::ExpressedGene;
use crate::sim::replay::{Agents, Watched};

/// What is known of the worth of one species' rules.
#[derive(Default)]
struct Pruner {
    species: usize,
    work: Option<Background<Weighing>>,
    pruning: Option<Pruning>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, panel.run_if(in_state(Mode::Animats).and_then(shows(Panel::Genes))).in_set(Area::Side));
}

/// The genes of a species' champion of a generation, if the species evolves.
fn genes(trainer: &AnimatTrainer, species: usize, generation: usize) -> Option<Vec<ExpressedGene>> {
    let breed = trainer.job().breeds.iter().position(|breed| breed.species == species)?;
    let genes = trainer.history(breed).get(generation)?.champion.genes.iter();
    Some(genes.map(|gene| gene.read(trainer.alphabet(breed))).collect())
}

fn panel(
    (mut ui, mut players, mut playback): (ResMut<SideUi>, ResMut<Players>, ResMut<Playback>),
    (live, evolution, workers): (Res<Live>, Res<Evolution<AnimatTrainer>>, Res<Workers>),
    (mut pruner, mut gene): (Local<Pruner>, Local<usize>),
) {
    let (watched, pruner) = (live.animats(), &mut *pruner);
    let species = watched.animal().species;
    if players.is_changed() || pruner.species != species {
        *pruner = Pruner { species, ..default() };
    }
    pruner.pruning = pruner.work.as_mut().and_then(|work| work.news().pop()).or(pruner.pruning.take());
    pruner.work.take_if(|work| work.is_done());
    let (world, minds) = players.animats();
    let Some(mind) = minds.get(species) else { return };
    let panel = GenePanel {
        rules: mind.wiring().rules(),
        genes: evolution.trainer().zip(players.champion).and_then(|(trainer, it)| genes(trainer, species, it)),
        ruling: watched.game.consider(watched.agent()).1.ruling,
        pruning: pruner.pruning.as_ref(),
        is_weighing: pruner.work.is_some(),
    };
    let Some(request) = panel.show(&mut ui, &mut gene) else { return };
    let (world, mut minds, seed) = (world.clone(), minds.to_vec(), fresh_seed(playback.seed).named("pruning"));
    match (request, pruner.pruning.take()) {
        (GeneRequest::Weigh, _) => {
            // A newer champion would make the answer useless.
            players.bypass_change_detection().showing = Showing::None;
            pruner.work = Some(workers.start(Weighing { world, minds, species, seed }));
        }
        (GeneRequest::Prune, Some(pruning)) => {
            minds[species] = pruning.mind;
            *players = Players::new(Agents::Animats(world, minds), format!("{}, pruned", players.title));
            playback.restart();
        }
        (GeneRequest::Prune, None) => {}
    }
}
