//! Evolving animats three ways at once: learning within a life, pools across lives, hierarchies across generations.

mod arena;
mod context;
mod job;
mod knowledge;
mod lineage;
mod order;
mod pool;
mod prune;
mod race;
mod record;
mod trainer;

pub use job::{AnimatJob, Breed, Heredity};
pub use order::best_order;
pub use pool::{Mix, PoolRecord, Pooling};
pub use prune::{Pruning, Worth};
pub use record::{GenerationRecord, Outranks};
pub use trainer::{AnimatTrainer, AnimatTrainerState};

#[cfg(test)]
mod tests;
