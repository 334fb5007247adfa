//! Tank scenes and brains: their files, their limits, and the runs that they ask for.

mod brain;
mod checkpoint;
mod file;
mod hand_written;
mod inherit;
mod limits;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::brain::{TankBrain, TankOrigin};
pub use self::file::TankFile;
pub(super) use self::hand_written::mistakes;
use crate::sim::evolve::{StagePlan, TankJob, TrainingSettings};
use crate::sim::math::Seed;
use crate::sim::tank::{TankLayer, Task};

/// A validated scene of the tanks' arena.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TankScene {
    /// The name of its file, without the extension.
    pub name: String,
    /// Its author's description of it.
    pub about: String,
    /// The arena, the enemies and the goal that a brain is measured on.
    pub task: Arc<Task>,
    /// Its layers from the top down, with weights where the scene's own brain fits them.
    pub layers: Vec<TankLayer>,
    /// How the scene names its own brain.
    pub brain: Option<String>,
    /// The layers of that brain, which need not be the ones that the scene lists.
    pub brain_layers: Vec<TankLayer>,
    /// The order in which its layers are trained, and the task of each.
    pub stages: Vec<StagePlan>,
    /// The method, the budget and the other settings of a run.
    pub training: TrainingSettings,
}

impl TankScene {
    /// Describes what is likely a mistake, though the scene still plays.
    pub fn warnings(&self) -> Vec<String> {
        let asleep = self.layers.iter().filter_map(|layer| layer.never_wakes(&self.task));
        asleep.chain(self.job(Seed(0)).shortfall()).collect()
    }

    /// The run that trains this scene's layers from nothing, but for those that are frozen or name a brain.
    pub fn job(&self, seed: Seed) -> TankJob {
        let mut layers = self.layers.clone();
        for layer in layers.iter_mut().filter(|layer| layer.learns() && layer.from.is_none()) {
            layer.weights.clear();
        }
        TankJob { task: self.task.clone(), layers, stages: self.stages.clone(), settings: self.training, seed }
    }
}
