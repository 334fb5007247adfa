//! Training tanks, and [`animats`]. A trainer is a state machine that knows no files or windows.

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

/// The edition of the worlds' rules and the trainers. It goes up whenever the same job would give another result, so
/// that old and new runs are never mixed. A file that does not state one was made under the first.
pub const RULES: u32 = 2;
