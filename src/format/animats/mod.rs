//! Animat scenes and brains: their files, their limits, and the runs that they ask for.

mod brain;
mod evolution;
mod file;
mod limits;

use std::path::Path;
use std::sync::Arc;

use rand::seq::IndexedRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::brain::{AnimatBrain, AnimatOrigin};
pub use self::file::AnimatFile;
pub(super) use self::limits::mistakes;
use crate::format::Folder;
use crate::format::text::Problem;
use crate::sim::animat::{AnimatLayer, Course, Mind, Nursery, World, WorldChange};
use crate::sim::evolve::animats::{Breed, PoolSettings};
use crate::sim::learners::LearnerKind;
use crate::sim::math::Seed;

/// A validated scene of the grid world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnimatScene {
    /// The name of its file, without the extension.
    pub name: String,
    /// Its author's description of it.
    pub about: String,
    /// The grid and the species that games are played with, before any change.
    pub world: Arc<World>,
    /// The mind that each species plays with: its brain's if that [is whole](AnimatBrain::is_whole), or else `written`.
    pub minds: Vec<Mind>,
    /// By species, the layers and rules that the scene lists, with knowledge where its own brain fits. Training starts
    /// from these.
    pub written: Vec<Mind>,
    /// By species and written layer, the learner that the scene asks for. Where it asks for none, one is drawn.
    pub learners: Vec<Vec<Option<LearnerKind>>>,
    /// How the scene names its own brain.
    pub brain: Option<String>,
    /// The later worlds that training moves on to, in order.
    pub changes: Vec<WorldChange>,
    /// How long its layers learn and its hierarchies evolve.
    pub training: AnimatTraining,
    /// The species that evolve: the first, unless the scene names others.
    pub breeds: Vec<Breed>,
    /// The pools of learners from which evolving animats take their layers.
    pub pools: PoolSettings,
}

/// How a scene's layers are trained.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Schooling", default, deny_unknown_fields)]
pub struct AnimatTraining {
    /// How many steps each layer spends alone in its nursery.
    pub nursery: u64,
    /// How many games the layers then learn in, in the scene itself.
    pub games: u32,
    /// How many generations the hierarchies evolve for. If there are any, they take the place of those games.
    pub generations: Option<u32>,
}

impl AnimatTraining {
    /// The most games of learning that a scene or a command can ask for.
    pub const MOST_GAMES: u32 = 1_000_000;
}

impl Default for AnimatTraining {
    fn default() -> Self {
        Self { nursery: 20_000, games: 0, generations: None }
    }
}

/// The names of the layers that have learned nothing yet, in the species numbered `first` and after.
pub(super) fn untrained(world: &World, minds: &[Mind], first: usize) -> Vec<String> {
    let layers = minds.iter().enumerate().skip(first).flat_map(|(species, mind)| {
        mind.layers().iter().filter(|layer| !layer.is_trained()).map(move |layer| world.layer_name(species, layer))
    });
    layers.collect()
}

impl AnimatScene {
    /// A brain's own hierarchies, for this scene's species. `brain` is a path, or a built-in's name.
    pub fn minds_of(&self, brain: &Path, folder: Folder) -> Result<Vec<Mind>, Problem> {
        AnimatBrain::open(brain, folder)?.minds_in(self).map_err(|cause| Problem::with(brain.display(), cause))
    }

    /// The written hierarchies knowing nothing, with `learner` in every layer if one is given.
    pub fn untrained_minds(&self, learner: Option<LearnerKind>, seed: Seed) -> Vec<Mind> {
        let (mut minds, random) = (self.written.clone(), &mut seed.named("learners").stream());
        for (layer, asked) in minds.iter_mut().flat_map(Mind::layers_mut).zip(self.learners.concat()) {
            let kind =
                learner.or(asked).unwrap_or_else(|| *LearnerKind::ALL.choose(random).expect("there are learners"));
            *layer = AnimatLayer::untrained(layer.behaviour.clone(), kind, random);
        }
        minds
    }

    /// The names of the layers that know nothing.
    pub fn untrained(&self, minds: &[Mind]) -> Vec<String> {
        untrained(&self.world, minds, 0)
    }

    /// The names of the untrained layers of the scene's own brain, in every species but the first.
    pub fn untrained_rivals(&self) -> Vec<String> {
        untrained(&self.world, &self.minds, 1)
    }

    /// Whether a species plays the layers and rules that the scene lists, and not others from the scene's brain.
    pub fn plays_as_written(&self, species: usize) -> bool {
        let [playing, written] = [&self.minds[species], &self.written[species]];
        let behaviours = |mind: &Mind| Vec::from_iter(mind.layers().iter().map(|layer| layer.behaviour.clone()));
        behaviours(playing) == behaviours(written) && playing.wiring().rules() == written.wiring().rules()
    }

    /// Trains every layer in its nursery, on all threads, and returns the games of learning that follow.
    pub fn course(&self, mut minds: Vec<Mind>, seed: Seed) -> Course {
        minds.par_iter_mut().zip(&self.world.species).for_each(|(mind, species)| {
            let pretrain =
                |layer: &mut AnimatLayer| layer.policy = Nursery::pretrain(layer, species, self.training.nursery, seed);
            mind.layers_mut().par_iter_mut().for_each(pretrain);
        });
        Course::new(self.world.clone(), self.changes.clone(), minds, seed)
    }

    /// The brain that a course has made so far.
    pub fn brain_of(&self, course: &Course, seed: Seed) -> AnimatBrain {
        let made = AnimatOrigin { games: course.epoch(), ..AnimatOrigin::new(&self.name, seed, self.training.nursery) };
        AnimatBrain::new(&self.world.species, course.minds(), Some(made)).made_in(self)
    }
}

#[cfg(test)]
mod tests;
