//! Evolves the weights of tank brains and, in [`animats`], the hierarchies of animats.
//!
//! A job holds everything that a run's result depends on. A [`Trainer`] is a state machine that works through a job a
//! slice at a time, so its caller decides when to show progress, save or stop.

pub mod animats;
mod curve;
mod diagnosis;
mod fingerprint;
mod job;
mod pedigree;
mod search;
mod settings;
mod stage;
#[cfg(test)]
mod tests;
mod train;
mod trainer;

pub use curve::CurvePoint;
pub use diagnosis::diagnose;
pub use fingerprint::fingerprint;
pub use job::{FRESH_GAMES, StagePlan, TankJob, fresh_seed};
pub use pedigree::{Birth, Individual, Pedigree};
pub use search::HallOfFameEntry;
pub use settings::{Breeding, Method, TrainingSettings};
pub use stage::Stage;
pub use train::Trainer;
pub use trainer::{TankTrainer, TankTrainerState};

/// The edition of the simulators and the trainers. It goes up whenever the same job would give another result, so that
/// old and new runs are never mixed. A file that does not state one was made under edition 1.
pub const RULES: u32 = 2;
