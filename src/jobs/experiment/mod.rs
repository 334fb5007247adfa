//! Running experiments, and reporting on them.
//!
//! A [`Runner`] makes the runs that a folder lacks. [`Results`] reads them back, and [`report::write`] turns them into
//! a page, tables and plots. Only a [`ExperimentScene`] knows which world it is in.

mod animats;
mod evolution;
mod folder;
pub mod report;
mod results;
mod runner;
mod scene;
mod shard;
pub mod statistics;
mod tanks;
pub mod trace;

pub use folder::ExperimentFolder;
pub use results::{PlannedRun, Results, RunOutcome};
pub use runner::Runner;
pub use scene::{ExperimentScene, FinishedRun, plan};
pub use shard::Shard;
