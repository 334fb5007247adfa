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

pub use job::{Breed, Heredity, Job};
pub use order::best_order;
pub use pool::{Mix, PoolRecord, Pooling};
pub use prune::{Pruning, Worth};
pub use record::{Outranks, Record};
pub use trainer::{State, Trainer};

#[cfg(test)]
mod tests;
