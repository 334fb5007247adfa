//! Long work that can stop and resume: training runs, experiments and marking.

pub mod experiment;
mod kept_run;
pub mod marking;

pub use self::kept_run::KeptRun;
