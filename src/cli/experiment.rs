//! `overrule experiment`: makes the runs that a folder lacks, and reports on them.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::output::progress_bar;
use super::{GlobalOptions, report};
use crate::format::experiment::{Experiment, RUNS};
use crate::format::text::printable;
use crate::jobs::experiment::{self, Runner, Shard};
use crate::store::here;

#[derive(clap::Args)]
pub struct ExperimentCommand {
    /// A built-in's name, or a path
    experiment: PathBuf,
    /// The folder for its runs and report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many seeds each condition has, counted from --seed [default: as the experiment says]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(RUNS))]
    runs: Option<u64>,
    /// Make only the Ith of N shares of the runs, counted from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
}

impl ExperimentCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let mut experiment = Experiment::open(&self.experiment, here())?;
        experiment.runs = self.runs.unwrap_or(experiment.runs);
        experiment.first_seed = options.seed.unwrap_or(experiment.first_seed);
        let mut runner = Runner::new(&experiment, &self.out)?;
        (runner.shard, runner.vectors) = (self.shard, options.vectors());

        let (made, failed) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let bar = progress_bar(runner.share() as u64, "runs").with_message(printable(&experiment.title));
        bar.enable_steady_tick(Duration::from_millis(500));
        runner.run(&AtomicBool::new(false), |entry, is_new| {
            bar.inc(1);
            match (is_new, entry.failure()) {
                (false, _) => bar.reset_eta(),
                (true, None) => _ = made.fetch_add(1, Relaxed),
                (true, Some(_)) => _ = failed.fetch_add(1, Relaxed),
            }
        })?;
        bar.finish_and_clear();

        // A shard's report of some runs could land on top of a later shard's report of them all.
        let results = runner.store().results()?;
        let may_report = self.shard == Shard::WHOLE || results.done() == results.entries.len();
        let page = may_report.then(|| experiment::report::write(&results, &self.out)).transpose()?;
        let (mut json, text) = report::summary(&results, page.as_deref());
        let (made, failed) = (made.into_inner(), failed.into_inner());
        json["made"] = made.into();
        options.report(json, format_args!("{text}\nRuns made now: {made}."))?;
        ensure!(failed == 0, "{failed} of the runs failed; the same command tries them again");
        Ok(())
    }
}
