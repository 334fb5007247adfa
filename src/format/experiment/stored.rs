//! The files in an experiment's folder. They know no world, and hold no times, so every machine writes the same bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CONDITIONS, PaperFigures, RUNS};
use crate::format::text::{FieldError, Version, ensure, ensure_at_most, ensure_within};
use crate::sim::math::Seed;

/// The runs that a folder should hold, and all that a report needs to know about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The version of the file's format.
    pub version: Version,
    /// The edition of the [rules](crate::sim::evolve::RULES) that all its runs are made under.
    #[serde(default = "first_rules")]
    pub rules: u32,
    /// The heading of the report.
    pub title: String,
    /// The description that opens the report.
    pub about: String,
    /// How many runs each condition has.
    pub runs: u64,
    /// The seed of each condition's first run. The others count up from it.
    pub first_seed: u64,
    /// The numbers that runs end with, the most important first.
    pub measures: Vec<Measure>,
    /// The numbers that runs record as they go.
    pub curves: Vec<CurveKind>,
    /// What is compared, in the order of the report.
    pub conditions: Vec<PlannedCondition>,
}

/// One condition's part of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Group", deny_unknown_fields)]
pub struct PlannedCondition {
    /// Its label in tables and plots, from which its folder is named too.
    pub name: String,
    /// A few words on its scene and how that is trained.
    pub about: String,
    /// Its value at each path at which the conditions are not all alike.
    #[serde(default)]
    pub differences: Vec<(String, String)>,
    /// A hash of all its inputs but the seed.
    pub fingerprint: String,
    /// Each stage's label, and where on the curves it starts.
    pub stages: Vec<(String, u64)>,
    /// The figures that a paper printed for it, if any.
    pub paper: Option<PaperFigures>,
}

/// A number that each run ends with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    /// Its name in runs and in `runs.csv`.
    pub key: String,
    /// Its name for people, in headings and plots.
    pub label: String,
    /// A sentence for the report, on what it measures.
    pub about: String,
    /// Whether a paper's figures are of this measure.
    pub in_paper: bool,
}

/// A number that each run follows as it goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CurveKind {
    /// Its name in runs and in `curves.csv`.
    pub key: String,
    /// Its name for people, in headings and plots.
    pub label: String,
    /// A sentence for the report, on what it follows.
    pub about: String,
    /// What is counted along the curve, such as games.
    pub unit: String,
}

/// The results of one finished run, as its file holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub struct RunRecord {
    /// The version of the file's format.
    pub version: Version,
    /// The edition of the rules that it was made under. Folders are merged by copying, so each run says this.
    #[serde(default = "first_rules")]
    pub rules: u32,
    /// The name of the condition that it belongs to.
    pub condition: String,
    /// The seed that it was trained and measured with.
    pub seed: Seed,
    /// The fingerprint that its condition had when it was made.
    pub fingerprint: String,
    /// Its final value of each [`Measure`], by key.
    pub measures: BTreeMap<String, f64>,
    /// The points of each [`CurveKind`], by key: how far the run had got, and the value there.
    pub curves: BTreeMap<String, Vec<(u64, f32)>>,
}

fn first_rules() -> u32 {
    1
}

impl Measure {
    /// A measure for which no paper printed figures.
    pub fn new(key: &str, label: &str, about: &str) -> Self {
        Self { key: key.into(), label: label.into(), about: about.into(), in_paper: false }
    }
}

impl Plan {
    /// The seeds that every condition is run with, in order.
    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        (0..self.runs).map(|index| Seed(self.first_seed.wrapping_add(index)))
    }

    /// Refuses a plan with more runs or conditions than an experiment can have.
    pub fn validate(&self) -> Result<(), FieldError> {
        ensure_within("runs", self.runs, RUNS)?;
        ensure_at_most("conditions", &self.conditions, CONDITIONS)
    }
}

impl RunRecord {
    /// Refuses a record that holds an infinity or a NaN.
    pub fn validate(&self) -> Result<(), FieldError> {
        ensure(self.measures.values().all(|value| value.is_finite()), "measures", "a measure is not a number")?;
        let mut points = self.curves.values().flatten();
        ensure(points.all(|(_, value)| value.is_finite()), "curves", "a curve's point is not a number")
    }
}
