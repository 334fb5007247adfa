//! A trainer that is advanced in short slices and kept in a checkpoint, so that a crash loses little.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::format::text::Problem;
use crate::format::{Checkpoint, Resumable};
use crate::sim::evolve::TankTrainer;
use crate::sim::math::Vectors;
use crate::sim::peers;
use crate::store;
use crate::store::here;

/// Long enough that emptying the lanes at its end costs nothing.
const SLICE_SECONDS: f64 = 0.1;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);
/// Pools make a large checkpoint, so the next one waits at least this many times as long as the last took to write.
const SAVE_COST_RATIO: u32 = 30;

/// A run that saves itself to a checkpoint every few seconds.
#[derive(Serialize, Deserialize)]
#[serde(bound = "T: Resumable")]
pub struct CheckpointedRun<T = TankTrainer> {
    /// The trainer of either world, which holds the run's whole state.
    #[serde(with = "job_and_state")]
    pub trainer: T,
    /// Time spent training, here and before any resume.
    pub seconds: f64,
    checkpoint: PathBuf,
    /// How far this same run had got in the checkpoint before.
    furthest: Option<u64>,
    #[serde(skip, default = "Instant::now")]
    next_save: Instant,
    slice: f64,
}

impl<T: Resumable> CheckpointedRun<T> {
    /// Takes a trainer that has trained for `seconds` already. Nothing is written until the first save.
    pub fn new(trainer: T, seconds: f64, checkpoint: PathBuf) -> Self {
        Self { trainer, seconds, checkpoint, furthest: None, next_save: Instant::now(), slice: T::SHORT_SLICE as f64 }
    }

    /// The file that it is kept in.
    pub fn checkpoint(&self) -> &Path {
        &self.checkpoint
    }

    /// Trains for about a tenth of a second, or `most` work if that is sooner.
    pub fn advance(&mut self, most: u64) {
        let (began, work) = (Instant::now(), self.slice.clamp(1.0, most.max(1) as f64));
        self.trainer.advance(work as u64);
        let seconds = began.elapsed().as_secs_f64();
        self.slice = peers::first(work * (SLICE_SECONDS / seconds).min(8.0));
        self.seconds += seconds;
    }

    /// Leaves an earlier checkpoint of this same run alone, until the run has caught up with it.
    pub fn defer_to_checkpoint(&mut self) {
        let saved = Checkpoint::<T>::open(&self.checkpoint, here()).ok();
        let trainer = saved.and_then(|saved| saved.resume(self.trainer.job().clone(), Vectors::default()));
        self.furthest = trainer.map(|trainer| trainer.progress());
    }

    /// Saves every few seconds. The first save is due at once, so an unwritable folder shows before any work is done.
    pub fn save_if_due(&mut self) -> Result<(), Problem> {
        if Instant::now() >= self.next_save { self.save_by(store::refresh) } else { Ok(()) }
    }

    /// Writes the checkpoint now, whether or not that is due.
    pub fn save(&mut self) -> Result<(), Problem> {
        self.save_by(store::replace)
    }

    fn save_by(&mut self, write: impl FnOnce(&Path, String) -> Result<(), Problem>) -> Result<(), Problem> {
        if Some(self.trainer.progress()) <= self.furthest {
            return Ok(());
        }
        let began = Instant::now();
        let saved = write(&self.checkpoint, Checkpoint::text(&self.trainer, self.seconds));
        self.next_save = began + SAVE_INTERVAL.max(SAVE_COST_RATIO * began.elapsed());
        saved
    }

    /// Removes the checkpoint, once the brain is safely written. A checkpoint that stays behind does no harm.
    pub fn remove_checkpoint(&self) {
        if Some(self.trainer.progress()) >= self.furthest {
            store::remove(&self.checkpoint);
        }
    }
}

/// A trainer is sent to a Web Worker as what it resumes from. There it takes the widest vectors.
mod job_and_state {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::sim::evolve::Trainer;

    pub fn serialize<T: Trainer, S: Serializer>(trainer: &T, serializer: S) -> Result<S::Ok, S::Error> {
        (trainer.job(), trainer.state()).serialize(serializer)
    }

    pub fn deserialize<'de, T: Trainer, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        Deserialize::deserialize(deserializer).map(|(job, state)| T::resume(job, state, Default::default()))
    }
}
