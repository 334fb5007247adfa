//! Everything that a run's result depends on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::search::least_budget;
use super::{Method, Stage, TrainingSettings, stage};
use crate::sim::math::Seed;
use crate::sim::tank::{TankLayer, Task};

/// Fresh fitness is the mean over this many games that training never saw.
pub const FRESH_GAMES: u32 = 3000;

/// The seed of the fresh games, which training with `seed` never plays. `eval` and the window play these.
pub fn fresh_seed(seed: Seed) -> Seed {
    seed.named("fresh")
}

/// What a scene asks of one stage. The method turns these into its [`Stage`]s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StagePlan {
    /// The name of the layer that learns.
    pub layer: String,
    /// The task that it learns on.
    pub task: Arc<Task>,
    /// Its part of the budget, relative to the other stages' shares.
    pub share: f32,
    /// Whether it was added because the scene gives this layer no stage, and the methods that train one layer at a time
    /// need one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub implied: bool,
}

/// Everything that the result of a tank's run depends on. Fingerprints in users' files were taken from its serialised
/// form, so the names in that never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Job")]
pub struct TankJob {
    /// The whole task, on which the champion is finally measured.
    pub task: Arc<Task>,
    /// The layers, from the top down. Those that have weights carry on from them.
    pub layers: Vec<TankLayer>,
    /// The order in which the layers are trained, and on what.
    pub stages: Vec<StagePlan>,
    /// The method, its budget and its parameters.
    pub settings: TrainingSettings,
    /// The seed from which every random choice follows.
    pub seed: Seed,
}

impl TankJob {
    /// A hash that differs between any two jobs that could give different results.
    pub fn fingerprint(&self) -> String {
        super::fingerprint(self)
    }

    /// How many of its layers training may change.
    pub fn learners(&self) -> usize {
        self.layers.iter().filter(|layer| layer.learns()).count()
    }

    /// Why the method cannot train this task, if it cannot.
    pub fn refusal(&self) -> Option<&'static str> {
        if self.learners() == 0 {
            return Some("there is nothing to train: every layer is frozen or written by hand");
        }
        (self.settings.method == Method::Coevolve && !self.task.is_duel())
            .then_some("co-evolution needs a duel: the goal `Combat`, and one enemy whose place the rival takes")
    }

    /// Why a run could not keep within its budget, if it could not.
    pub fn shortfall(&self) -> Option<String> {
        let Stage { label, games, .. } = stage::plan(self).into_iter().min_by_key(|stage| stage.games)?;
        let (needed, fewer) = match self.settings.method {
            Method::Default => return None,
            Method::Coevolve => (least_budget(self.settings.breeding()), "`parents` and `offspring`"),
            _ => (self.settings.games_each.into(), "`games_each`"),
        };
        (needed > games).then(|| {
            format!("the stage `{label}` has {games} games, and one generation needs {needed}; raise `games`, or lower {fewer}")
        })
    }

    /// The fingerprint as edition 1 of the [`RULES`](super::RULES) took it, when no stage was marked as implied and
    /// every setting had a value.
    pub fn first_fingerprint(&self) -> String {
        let TrainingSettings { mutation_chance, mutation_size, parents, offspring, .. } = self.settings;
        let usual = Method::Paper.breeding();
        let settings = TrainingSettings {
            mutation_chance: mutation_chance.or(Some(usual.mutation_chance)),
            mutation_size: mutation_size.or(Some(usual.mutation_size)),
            parents: parents.or(Some(usual.parents)),
            offspring: offspring.or(Some(usual.offspring)),
            ..self.settings
        };
        let stages = self.stages.iter().map(|plan| StagePlan { implied: false, ..plan.clone() }).collect();
        Self { settings, stages, ..self.clone() }.fingerprint()
    }
}
