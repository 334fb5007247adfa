//! Running experiments, and reporting on them.
//!
//! A [`Runner`] makes the runs that a folder lacks. [`Results`] reads them back, and [`report::write`] turns them into
//! a page, tables and plots. Only a [`Subject`] knows which world it is in.

mod animats;
mod evolution;
pub mod report;
mod results;
mod runner;
mod shard;
pub mod statistics;
mod store;
mod subject;
mod tanks;
pub mod trace;

pub use results::{PlannedRun, Results, RunOutcome};
pub use runner::Runner;
pub use shard::Shard;
pub use store::ExperimentFolder;
pub use subject::{Finished, Subject, plan};
