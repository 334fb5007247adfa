//! Running an experiment, and reporting on it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Next, Reporter, Spread, Work};
use crate::format::experiment::Experiment;
use crate::format::text::Problem;
use crate::jobs::experiment::{ExperimentFolder, PlannedRun, Runner, report};
use crate::sim::math::Vectors;

/// Makes the runs that an experiment's folder lacks. It reports those that were there too.
#[derive(Serialize, Deserialize)]
pub struct MakingRuns(pub Experiment, pub PathBuf, pub Vectors);

impl Work for MakingRuns {
    type Order = ();
    type News = Result<PlannedRun, Problem>;

    const NAME: &str = "making runs";
    const SPREAD: Spread = Spread::Shards;

    fn reads(&self, file: &Path) -> bool {
        ExperimentFolder::keeps_results_in(&self.1, file)
    }

    fn advance(&mut self, _: Option<()>, to: &Reporter<Self::News>) -> Next {
        let Self(experiment, folder, vectors) = self;
        let made = Runner::new(experiment, folder).and_then(|mut runner| {
            (runner.vectors, runner.shard) = (*vectors, to.share.into());
            runner.run(to.must_stop, |run, _| _ = to.report(Ok(run)))
        });
        if let Err(problem) = made {
            to.report(Err(problem));
        }
        Next::Done
    }
}

/// Writes the report on the runs that an experiment's folder holds, and gives the path of its page.
#[derive(Serialize, Deserialize)]
pub struct Reporting(pub Experiment, pub PathBuf);

impl Work for Reporting {
    type Order = ();
    type News = Result<PathBuf, Problem>;

    const NAME: &str = "reporting";

    fn reads(&self, file: &Path) -> bool {
        ExperimentFolder::keeps_results_in(&self.1, file)
    }

    fn advance(&mut self, _: Option<()>, to: &Reporter<Self::News>) -> Next {
        let Self(experiment, folder) = self;
        to.report(Runner::new(experiment, folder).and_then(|runner| report::write(&runner.store().results()?, folder)));
        Next::Done
    }
}
