//! Long work that reads and writes files: training runs, experiments, marking and exports.

mod checkpointed_run;
pub mod experiment;
pub mod export;
pub mod gallery;
#[cfg(not(target_family = "wasm"))]
pub mod marking;
pub mod work;

pub use self::checkpointed_run::CheckpointedRun;
use crate::sim::math::Seed;

/// A seed from the system's randomness, short enough to read aloud.
pub fn draw_seed() -> Seed {
    Seed(rand::random_range(0..1_000_000))
}
