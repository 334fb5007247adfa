//! What a checkpoint holds of a tank's run.

use serde::{Deserialize, Serialize};

use super::TankScene;
use crate::format::{Checkpoint, Document, Resumable};
use crate::sim::evolve::{TankJob, TankTrainer, Trainer, TrainingSettings};
use crate::sim::math::Seed;
use crate::sim::tank::TankLayer;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename = "Choices", deny_unknown_fields)]
pub struct TankChoices {
    settings: TrainingSettings,
    /// The layers that it began with.
    layers: Vec<TankLayer>,
}

impl Resumable for TankTrainer {
    type Scene = TankScene;
    type Choices = TankChoices;

    const KIND: &str = "a tank checkpoint";

    fn choices(&self) -> TankChoices {
        TankChoices { settings: self.job().settings, layers: self.job().layers.clone() }
    }

    fn job_in(scene: &TankScene, choices: &TankChoices, seed: Seed) -> TankJob {
        TankJob { layers: choices.layers.clone(), settings: choices.settings, ..scene.job(seed) }
    }

    fn to_document(checkpoint: Checkpoint) -> Document {
        Document::Checkpoint(checkpoint.into())
    }

    fn from_document(document: Document) -> Result<Checkpoint, Box<Document>> {
        if let Document::Checkpoint(checkpoint) = document { Ok(*checkpoint) } else { Err(document.into()) }
    }
}
