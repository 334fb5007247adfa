//! A run that is under way, as a file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Document, TankScene};
use crate::evolve::{Job, Settings, State, Trainer};
use crate::files::{self, Flaw, Problem, Source, Version, ensure};
use crate::math::random::Seed;
use crate::math::vectors::Vectors;
use crate::tank::Layer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    version: Version,
    /// Of the job, so that the run is never carried on from other inputs.
    fingerprint: String,
    /// Of `run`, which the trainer trusts.
    checksum: u64,
    pub run: SavedRun,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedRun {
    pub seed: Seed,
    pub settings: Settings,
    /// The layers that it began with.
    pub layers: Vec<Layer>,
    /// Time spent training so far.
    pub seconds: f64,
    pub state: State,
}

impl SavedRun {
    fn checksum(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(files::to_ron(self, 0).as_bytes())
    }
}

impl Checkpoint {
    /// Where the run that will write `brain` is kept.
    pub fn beside(brain: &Path) -> PathBuf {
        brain.with_added_extension("checkpoint")
    }

    pub fn save(trainer: &Trainer, seconds: f64, path: &Path) -> Result<(), Problem> {
        let (job, state) = (trainer.job(), trainer.state().clone());
        let run = SavedRun { seed: job.seed, settings: job.settings, layers: job.layers.clone(), seconds, state };
        let checkpoint = Self { version: Version, fingerprint: job.fingerprint(), checksum: run.checksum(), run };
        files::replace(path, files::to_ron(&Document::Checkpoint(checkpoint.into()), 3))
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        let source = Source::read(path)?;
        match source.parse()? {
            Document::Checkpoint(saved) => saved.validate().map(|()| *saved).map_err(|flaw| source.locate(flaw)),
            other => Err(other.mistaken_for("a checkpoint", &source)),
        }
    }

    /// The saved run's job, with the task and stages that the scene has now.
    pub fn job_in(&self, scene: &TankScene) -> Job {
        Job { layers: self.run.layers.clone(), settings: self.run.settings, ..scene.job(self.run.seed) }
    }

    /// None if `job` is not the one that was saved.
    pub fn resume(self, job: Job, vectors: Vectors) -> Option<Trainer> {
        (job.fingerprint() == self.fingerprint).then(|| Trainer::resume(job, self.run.state, vectors))
    }

    pub(super) fn validate(&self) -> Result<(), Flaw> {
        ensure(self.run.checksum() == self.checksum, "checksum", "the checkpoint was changed after it was written")
    }
}
