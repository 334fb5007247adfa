//! A run of either world that is under way, as a file.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::migration::Migrate;
use super::{Document, Folder};
use crate::format::text::{self, FieldError, Problem, Source, Version, ensure};
use crate::sim::evolve::{RULES, TankTrainer};
use crate::sim::math::{Seed, Vectors};

/// Large pools of many species must still be resumable.
const MAX_MEGABYTES: u64 = 2048;

/// A trainer that a checkpoint can hold.
pub trait Resumable: Migrate {
    /// The kind of scene that it trains in.
    type Scene;
    /// What a user can choose for a run in the place of what its scene says, such as its budget.
    type Choices: Clone + Serialize + DeserializeOwned;

    /// What its checkpoint is called in messages.
    const KIND: &str;

    /// The choices that this run was started with.
    fn choices(&self) -> Self::Choices;

    /// Makes a run's job again from what its checkpoint holds. A checkpoint does not hold the scene.
    fn job_in(scene: &Self::Scene, choices: &Self::Choices, seed: Seed) -> Self::Job;

    /// Wraps a checkpoint in the name that its file starts with.
    fn to_document(checkpoint: Checkpoint<Self>) -> Document;

    /// Unwraps its own kind of checkpoint, and gives back any other document as the error.
    fn from_document(document: Document) -> Result<Checkpoint<Self>, Box<Document>>;
}

/// A file from which a run resumes, to end just as it would have without the break.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct Checkpoint<T: Resumable = TankTrainer> {
    version: Version,
    /// A hash of the job, so that the run is never carried on from other inputs.
    fingerprint: String,
    /// Whether the run has reached its end.
    #[serde(default)]
    pub finished: bool,
    /// A hash of the text of `run`, which the trainer trusts without checking it.
    checksum: u64,
    /// What the trainer needs in order to carry on.
    pub run: SavedRun<T>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct SavedRun<T: Resumable> {
    /// The edition of the [`RULES`] that it was saved under. Version 1 wrote none.
    #[serde(default)]
    rules: Option<u32>,
    pub seed: Seed,
    pub choices: T::Choices,
    /// Time spent training so far.
    pub seconds: f64,
    pub state: T::State,
}

/// Hashes a checkpoint's text from `run` on, without its line ends. A later release may read it into other types.
fn checksum(text: &str) -> u64 {
    let (mut hash, (_, run)) = (Xxh3::new(), text.split_once("run:").unwrap_or_default());
    run.lines().for_each(|line| hash.update(line.as_bytes()));
    hash.digest()
}

impl Checkpoint {
    /// Where the run that will write `brain` is kept.
    pub fn beside(brain: &Path) -> PathBuf {
        brain.with_added_extension("checkpoint")
    }
}

impl<T: Resumable> Checkpoint<T> {
    /// The text of a trainer's checkpoint. `seconds` is the time that it has trained for so far.
    pub fn text(trainer: &T, seconds: f64) -> String {
        let run = SavedRun {
            rules: Some(RULES),
            seed: trainer.seed(),
            choices: trainer.choices(),
            seconds,
            state: trainer.state().clone(),
        };
        let (fingerprint, finished) = (T::fingerprint(trainer.job()), trainer.is_done());
        let text = text::to_ron(&T::to_document(Self { version: Version, fingerprint, finished, checksum: 0, run }), 3);
        text.replacen("checksum: 0", &format!("checksum: {}", checksum(&text)), 1)
    }

    /// Reads a checkpoint, and refuses one that was edited or that a later release saved.
    pub fn open(path: &Path, folder: Folder) -> Result<Self, Problem> {
        let source = Source::read_up_to(path, folder, MAX_MEGABYTES)?;
        let saved = T::from_document(source.parse()?).map_err(|other| other.mistaken_for(T::KIND, &source))?;
        saved.validate(&source).map(|()| saved).map_err(|error| source.locate(error))
    }

    /// The saved run's job, in the scene as it is now.
    pub fn job_in(&self, scene: &T::Scene) -> T::Job {
        let (choices, seed) = (&self.run.choices, self.run.seed);
        let present = T::job_in(scene, choices, seed);
        if self.is_of(&present) {
            return present;
        }
        T::former_job_in(scene, choices, seed).filter(|job| self.is_of(job)).unwrap_or(present)
    }

    /// Makes the trainer again, unless `job` is not the one that was saved.
    pub fn resume(self, job: T::Job, vectors: Vectors) -> Option<T> {
        let resume = if self.run.rules.is_some() { T::resume } else { T::migrate };
        self.is_of(&job).then(|| resume(job, self.run.state, vectors))
    }

    fn is_of(&self, job: &T::Job) -> bool {
        self.fingerprint == if self.run.rules.is_some() { T::fingerprint(job) } else { T::first_fingerprint(job) }
    }

    pub(super) fn validate(&self, source: &Source) -> Result<(), FieldError> {
        let cause = "a later release of the program saved this run; carry on with that";
        ensure(self.run.rules <= Some(RULES), "run.rules", cause)?;
        ensure(checksum(&source.text) == self.checksum, "checksum", "the checkpoint was changed after it was written")
    }
}
