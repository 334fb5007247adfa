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

/// For each condition.
pub const RUNS: RangeInclusive<u64> = 1..=1000;
/// After a sweep has multiplied them.
const CONDITIONS: usize = 100;

#[derive(Clone, Debug)]
pub struct Experiment {
    pub title: String,
    pub about: String,
    /// Every condition is run with this many seeds, counted from `first_seed`.
    pub runs: u64,
    pub first_seed: u64,
    pub conditions: Vec<ExperimentCondition>,
}

#[derive(Clone, Debug)]
pub struct ExperimentCondition {
    pub name: String,
    /// With the condition's changes made.
    pub scene: Scene,
    /// Its value at each path at which the conditions are not all alike.
    pub differences: Vec<(String, String)>,
    pub paper: Option<PaperFigures>,
}

/// What a paper printed for a condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Figures", default, deny_unknown_fields)]
pub struct PaperFigures {
    pub max: Option<f64>,
    pub median: Option<f64>,
    pub mean: Option<f64>,
    pub sd: Option<f64>,
}

impl PaperFigures {
    pub fn in_order(self) -> [Option<f64>; 4] {
        [self.max, self.median, self.mean, self.sd]
    }
}

impl Experiment {
    /// `name` is a path, or a built-in's name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        let built_ins = BUILT_IN_EXPERIMENTS.iter().copied();
        Self::from_source(&folder.find(name, "experiment", built_ins)?)
    }

    pub fn from_source(source: &Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Experiment(file) => file.validate(source).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("an experiment", source)),
        }
    }
}
