//! What a checkpoint holds of a tank's run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TankScene;
use crate::format::{Checkpoint, Document, Folder, Resumable, TankBrain};
use crate::sim::evolve::{StagePlan, TankJob, TankTrainer, TankTrainerState, Trainer, TrainingSettings};
use crate::sim::math::random::Seed;
use crate::sim::math::vectors::Vectors;
use crate::sim::tank::{Controller, TankLayer};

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

    /// A scene that listed no layers did not take its brain's. And an enemy may have a built-in brain, all of which
    /// were trained again.
    fn former_job_in(scene: &TankScene, choices: &TankChoices, seed: Seed) -> Option<TankJob> {
        let mut job = Self::job_in(scene, choices, seed);
        job.stages.retain(|plan| choices.layers.iter().any(|layer| layer.name == plan.layer));
        if job.stages.is_empty() {
            let layer = choices.layers.first()?.name.clone();
            job.stages.push(StagePlan { layer, task: job.task.clone(), share: 1.0, implied: true });
        }
        for (name, former) in TankBrain::former() {
            let present = Controller::Brain(TankBrain::open(&name, Folder::NONE).ok()?.layers);
            let tasks = job.stages.iter_mut().map(|plan| &mut plan.task).chain([&mut job.task]);
            for enemy in tasks.flat_map(|task| &mut Arc::make_mut(task).enemies).filter(|it| it.controller == present) {
                enemy.controller = Controller::Brain(former.clone());
            }
        }
        Some(job)
    }

    fn first_fingerprint(job: &TankJob) -> String {
        job.first_fingerprint()
    }

    fn migrate(job: TankJob, state: TankTrainerState, vectors: Vectors) -> Self {
        Self::migrate(job, state, vectors)
    }

    fn to_document(checkpoint: Checkpoint) -> Document {
        Document::Checkpoint(checkpoint.into())
    }

    fn from_document(document: Document) -> Result<Checkpoint, Box<Document>> {
        if let Document::Checkpoint(checkpoint) = document { Ok(*checkpoint) } else { Err(document.into()) }
    }
}
