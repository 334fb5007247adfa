//! Tank scenes.

mod brain;
mod checkpoint;
mod file;
mod hand_written;
mod inherit;
mod limits;
mod terms;

use std::sync::Arc;

pub use self::brain::{TankBrain, TankOrigin};
pub use self::file::TankFile;
pub(super) use self::hand_written::mistakes;
use crate::sim::evolve::{StagePlan, TankJob, TrainingSettings};
use crate::sim::math::random::Seed;
use crate::sim::tank::{TankLayer, Task};

#[derive(Clone, Debug)]
pub struct TankScene {
    pub name: String,
    pub about: String,
    pub task: Arc<Task>,
    /// From the top down, with weights where the scene's own brain fits them.
    pub layers: Vec<TankLayer>,
    /// How the scene names its own brain.
    pub brain: Option<String>,
    /// That brain's layers.
    pub brain_layers: Vec<TankLayer>,
    pub stages: Vec<StagePlan>,
    pub training: TrainingSettings,
}

impl TankScene {
    /// What is likely a slip, though the scene still plays.
    pub fn warnings(&self) -> Vec<String> {
        let asleep = self.layers.iter().filter_map(|layer| layer.never_wakes(&self.task));
        asleep.chain(self.job(Seed(0)).shortfall()).collect()
    }

    /// The run that trains this scene's layers from nothing, but for those that are frozen or name a brain.
    pub fn job(&self, seed: Seed) -> TankJob {
        let mut layers = self.layers.clone();
        layers
            .iter_mut()
            .filter(|layer| layer.learns() && layer.from.is_none())
            .for_each(|layer| layer.weights.clear());
        TankJob { task: self.task.clone(), layers, stages: self.stages.clone(), settings: self.training, seed }
    }
}
