//! A run of either world that is under way, as a file.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Document;
use crate::evolve::{Train, Trainer};
use crate::files::{self, Flaw, Problem, Source, Version, ensure};
use crate::math::random::Seed;
use crate::math::vectors::Vectors;

/// Large pools of many species must still be resumable.
const MAX_MEGABYTES: u64 = 2048;

/// A trainer that a checkpoint can hold.
pub trait Keep: Train {
    type Scene;
    /// What a run may have had otherwise than its scene says.
    type Choices: Clone + Serialize + DeserializeOwned;

    /// What its checkpoint is called in messages.
    const KIND: &str;

    fn choices(&self) -> Self::Choices;

    fn job_in(scene: &Self::Scene, choices: &Self::Choices, seed: Seed) -> Self::Job;

    fn to_document(checkpoint: Checkpoint<Self>) -> Document;

    /// Gives back a document of another kind.
    fn from_document(document: Document) -> Result<Checkpoint<Self>, Box<Document>>;
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Checkpoint<T: Keep = Trainer> {
    version: Version,
    /// Of the job, so that the run is never carried on from other inputs.
    fingerprint: String,
    /// Of `run`, which the trainer trusts.
    checksum: u64,
    pub run: SavedRun<T>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct SavedRun<T: Keep> {
    pub seed: Seed,
    pub choices: T::Choices,
    /// Time spent training so far.
    pub seconds: f64,
    pub state: T::State,
}

impl<T: Keep> SavedRun<T> {
    fn checksum(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(self).expect("a run is plain data"))
    }
}

impl Checkpoint {
    /// Where the run that will write `brain` is kept.
    pub fn beside(brain: &Path) -> PathBuf {
        brain.with_added_extension("checkpoint")
    }
}

impl<T: Keep> Checkpoint<T> {
    pub fn save(trainer: &T, seconds: f64, path: &Path) -> Result<(), Problem> {
        let run =
            SavedRun { seed: trainer.seed(), choices: trainer.choices(), seconds, state: trainer.state().clone() };
        let fingerprint = T::fingerprint(trainer.job());
        let checkpoint = Self { version: Version, fingerprint, checksum: run.checksum(), run };
        files::replace(path, files::to_ron(&T::to_document(checkpoint), 3))
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        let source = Source::read_up_to(path, MAX_MEGABYTES)?;
        let saved = T::from_document(source.parse()?).map_err(|other| other.mistaken_for(T::KIND, &source))?;
        saved.validate().map(|()| saved).map_err(|flaw| source.locate(flaw))
    }

    /// The saved run's job, in the scene as it is now.
    pub fn job_in(&self, scene: &T::Scene) -> T::Job {
        T::job_in(scene, &self.run.choices, self.run.seed)
    }

    /// None if `job` is not the one that was saved.
    pub fn resume(self, job: T::Job, vectors: Vectors) -> Option<T> {
        (T::fingerprint(&job) == self.fingerprint).then(|| T::resume(job, self.run.state, vectors))
    }

    pub(super) fn validate(&self) -> Result<(), Flaw> {
        ensure(self.run.checksum() == self.checksum, "checksum", "the checkpoint was changed after it was written")
    }
}
