//! Experiments: scenes under several conditions, times seeds. Also the files that their results are kept in.

mod changes;
mod file;
mod idle;
mod stored;

use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::file::ExperimentFile;
pub use self::stored::{CurveKind, Measure, Plan, PlannedCondition, RunRecord};
use super::{BUILT_IN_EXPERIMENTS, Document, Folder, Scene};
use crate::format::text::{Problem, Source};

/// How many runs each condition can have.
pub const RUNS: RangeInclusive<u64> = 1..=1000;
/// The most conditions that there can be, after a sweep has multiplied them.
const CONDITIONS: usize = 100;

/// A validated experiment: several conditions, each to be run with the same seeds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Experiment {
    /// The heading of its report. By default it is the file's name.
    pub title: String,
    /// Its author's description, which opens the report.
    pub about: String,
    /// Every condition is run with this many seeds, counted from `first_seed`.
    pub runs: u64,
    /// The seed of each condition's first run.
    pub first_seed: u64,
    /// What is compared. A sweep has already been multiplied out.
    pub conditions: Vec<ExperimentCondition>,
}

/// One of the variants that an experiment compares.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExperimentCondition {
    /// Its label in tables and plots, which no other condition has.
    pub name: String,
    /// The scene, with the condition's changes made.
    pub scene: Scene,
    /// Its value at each path at which the conditions are not all alike.
    pub differences: Vec<(String, String)>,
    /// The figures that a paper printed for it, to be shown beside ours.
    pub paper: Option<PaperFigures>,
}

/// What a paper printed for a condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Figures", default, deny_unknown_fields)]
pub struct PaperFigures {
    /// The best run's score.
    pub max: Option<f64>,
    /// The middle run's score.
    pub median: Option<f64>,
    /// The mean score of the runs.
    pub mean: Option<f64>,
    /// The standard deviation of the runs' scores.
    pub sd: Option<f64>,
}

impl PaperFigures {
    /// The maximum, median, mean and standard deviation, as a report's columns have them.
    pub fn in_order(self) -> [Option<f64>; 4] {
        [self.max, self.median, self.mean, self.sd]
    }
}

impl Experiment {
    /// Reads the file that `name` means from `folder`, or else the built-in of that name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        let built_ins = BUILT_IN_EXPERIMENTS.iter().copied();
        Self::from_source(&folder.find(name, "experiment", built_ins)?)
    }

    /// Parses and validates an experiment's text, and the scenes that it names.
    pub fn from_source(source: &Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Experiment(file) => file.validate(source).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("an experiment", source)),
        }
    }
}
