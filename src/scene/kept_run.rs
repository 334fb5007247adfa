//! A trainer that is advanced in short slices and kept in a checkpoint, so that a crash loses little.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Checkpoint;
use crate::evolve::Trainer;
use crate::files::Problem;

/// Long enough that emptying the lanes at its end costs nothing.
const SLICE_SECONDS: f64 = 0.1;
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub struct KeptRun {
    pub trainer: Trainer,
    /// Time spent training, here and before any resume.
    pub seconds: f64,
    checkpoint: PathBuf,
    saved: Option<Instant>,
    slice_games: f64,
}

impl KeptRun {
    pub fn new(trainer: Trainer, seconds: f64, checkpoint: PathBuf) -> Self {
        Self { trainer, seconds, checkpoint, saved: None, slice_games: 1000.0 }
    }

    /// Trains for about a tenth of a second, or `max_games` if that is sooner.
    pub fn advance(&mut self, max_games: u64) {
        let (began, games) = (Instant::now(), self.slice_games.clamp(1.0, max_games.max(1) as f64));
        self.trainer.advance(games as u64);
        let seconds = began.elapsed().as_secs_f64();
        self.slice_games = games * (SLICE_SECONDS / seconds).min(8.0);
        self.seconds += seconds;
    }

    /// The first save is due at once, which shows an unwritable folder before any work is done.
    pub fn save_if_due(&mut self) -> Result<(), Problem> {
        if self.saved.is_none_or(|saved| saved.elapsed() >= SAVE_INTERVAL) { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<(), Problem> {
        self.saved = Some(Instant::now());
        Checkpoint::save(&self.trainer, self.seconds, &self.checkpoint)
    }

    /// For when the brain is safely written. A checkpoint that stays behind does no harm.
    pub fn remove_checkpoint(&self) {
        let _ = std::fs::remove_file(&self.checkpoint);
    }
}
