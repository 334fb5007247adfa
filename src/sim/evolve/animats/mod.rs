//! Evolving animats three ways at once: learning within a life, pools across lives, hierarchies across generations.

mod context;
mod evaluator;
mod job;
mod lineage;
mod order;
mod pool;
mod prune;
mod race;
mod record;
mod snapshot;
mod trainer;

pub use job::{AnimatJob, Breed, GepSettings};
pub use order::best_order;
pub use pool::{Mix, PoolRecord, PoolSettings};
pub use prune::{Pruning, RuleWorth};
pub use record::{GenerationRecord, Outranks};
pub use trainer::{AnimatTrainer, AnimatTrainerState};

#[cfg(test)]
mod tests;
