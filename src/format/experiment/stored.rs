//! The files in an experiment's folder. They know no world, and hold no times, so every machine writes the same bytes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CONDITIONS, PaperFigures, RUNS};
use crate::format::text::{FieldError, Version, ensure, ensure_at_most, ensure_within};
use crate::sim::math::random::Seed;

/// The runs that a folder should hold, and all that a report needs to know about them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub version: Version,
    /// The edition of the [rules](crate::sim::evolve::RULES) that all its runs are made under.
    #[serde(default = "first_rules")]
    pub rules: u32,
    pub title: String,
    pub about: String,
    pub runs: u64,
    pub first_seed: u64,
    /// The one that matters most comes first.
    pub measures: Vec<Measure>,
    pub curves: Vec<CurveKind>,
    pub conditions: Vec<PlannedCondition>,
}

/// One condition's part of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Group", deny_unknown_fields)]
pub struct PlannedCondition {
    pub name: String,
    pub about: String,
    /// Its value at each path at which the conditions are not all alike.
    #[serde(default)]
    pub differences: Vec<(String, String)>,
    /// Of all its inputs but the seed.
    pub fingerprint: String,
    /// Each stage's label, and where on the curves it starts.
    pub stages: Vec<(String, u64)>,
    pub paper: Option<PaperFigures>,
}

/// A number that each run ends with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    /// Its name in runs and in `runs.csv`.
    pub key: String,
    pub label: String,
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
    pub label: String,
    pub about: String,
    /// What is counted along the curve, such as games.
    pub unit: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub struct RunRecord {
    pub version: Version,
    /// Folders are merged by copying, so each run says this too.
    #[serde(default = "first_rules")]
    pub rules: u32,
    pub condition: String,
    pub seed: Seed,
    /// Its condition's, when it was made.
    pub fingerprint: String,
    pub measures: BTreeMap<String, f64>,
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
    pub fn seeds(&self) -> impl Iterator<Item = Seed> {
        (0..self.runs).map(|index| Seed(self.first_seed.wrapping_add(index)))
    }

    pub fn validate(&self) -> Result<(), FieldError> {
        ensure_within("runs", self.runs, RUNS)?;
        ensure_at_most("conditions", &self.conditions, CONDITIONS)
    }
}

impl RunRecord {
    pub fn validate(&self) -> Result<(), FieldError> {
        ensure(self.measures.values().all(|value| value.is_finite()), "measures", "a measure is not a number")?;
        let mut points = self.curves.values().flatten();
        ensure(points.all(|(_, value)| value.is_finite()), "curves", "a curve's point is not a number")
    }
}
