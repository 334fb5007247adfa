//! Evolves animats, which adapt in three ways at once.
//!
//! Within a life, each layer learns from its rewards. Across lives, each behaviour's pool of learners is selected by
//! those rewards. Across generations, chromosomes that spell hierarchies are selected by lifetime.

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
