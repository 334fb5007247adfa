//! Long work that can stop and resume: training runs, experiments and marking.

mod checkpointed_run;
pub mod experiment;
pub mod export;
pub mod marking;

pub use self::checkpointed_run::CheckpointedRun;
