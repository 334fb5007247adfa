//! The tables that `eval` can write.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{GlobalOptions, UsageError};
use crate::jobs::experiment::trace;
use crate::sim::math::Seed;
use crate::sim::tank::{Evaluator, TankScore};
use crate::store::table;

#[derive(clap::Args)]
pub struct TableOptions {
    /// Write a CSV file with a row for each game
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// Write a CSV file with each step's senses, proposals and winners; best with few --games
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl TableOptions {
    pub fn are_wanted(&self) -> bool {
        self.rows.is_some() || self.trace.is_some()
    }

    /// Refuses before any game is played.
    pub fn check(&self, options: &GlobalOptions) -> Result<()> {
        if let (Some(rows), Some(trace)) = (&self.rows, &self.trace) {
            ensure!(
                std::path::absolute(rows)? != std::path::absolute(trace)?,
                UsageError("--rows and --trace name the same file")
            );
        }
        self.rows.iter().chain(&self.trace).try_for_each(|path| options.may_write(path))
    }

    pub fn write(&self, evaluator: &Evaluator, seed: Seed, score: &TankScore) -> Result<()> {
        if let Some(path) = &self.rows {
            table::write(path, |table| trace::games(table, score))?;
        }
        if let Some(path) = &self.trace {
            table::write(path, |table| trace::steps(table, evaluator, seed, score.0.len() as u32))?;
        }
        Ok(())
    }
}
