//! What a checkpoint holds of a tank's run.

use serde::{Deserialize, Serialize};

use super::TankScene;
use crate::evolve::{Job, Settings, Trainer};
use crate::math::random::Seed;
use crate::scene::{Checkpoint, Document, Keep};
use crate::tank::Layer;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choices {
    settings: Settings,
    /// The layers that it began with.
    layers: Vec<Layer>,
}

impl Keep for Trainer {
    type Scene = TankScene;
    type Choices = Choices;

    const KIND: &str = "a tank checkpoint";

    fn choices(&self) -> Choices {
        Choices { settings: self.job().settings, layers: self.job().layers.clone() }
    }

    fn job_in(scene: &TankScene, choices: &Choices, seed: Seed) -> Job {
        Job { layers: choices.layers.clone(), settings: choices.settings, ..scene.job(seed) }
    }

    fn to_document(checkpoint: Checkpoint) -> Document {
        Document::Checkpoint(checkpoint.into())
    }

    fn from_document(document: Document) -> Result<Checkpoint, Box<Document>> {
        if let Document::Checkpoint(checkpoint) = document { Ok(*checkpoint) } else { Err(document.into()) }
    }
}
