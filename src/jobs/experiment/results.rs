//! An experiment's runs in memory.

use serde::{Deserialize, Serialize};

use super::statistics::{Sample, SignedRankTest, compare_all};
use crate::format::experiment::{Plan, RunRecord};
use crate::sim::math::Seed;

/// What has become of one of a plan's runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunOutcome {
    /// It finished, with these results.
    Done(RunRecord),
    /// It panicked or left a damaged file, for this reason.
    Failed(String),
    /// It has not been made yet, or was stopped before its end.
    Missing,
}

/// One run of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedRun {
    /// Its place among the plan's conditions.
    pub condition: usize,
    /// The seed that it is made with.
    pub seed: Seed,
    /// Whether it is done, failed or missing.
    pub outcome: RunOutcome,
}

impl PlannedRun {
    /// Its results, if it is done.
    pub fn run(&self) -> Option<&RunRecord> {
        if let RunOutcome::Done(run) = &self.outcome { Some(run) } else { None }
    }

    /// The reason, if it failed.
    pub fn failure(&self) -> Option<&str> {
        if let RunOutcome::Failed(reason) = &self.outcome { Some(reason) } else { None }
    }
}

/// A plan, and what has become of each of its runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The conditions, seeds and measures that were asked for.
    pub plan: Plan,
    /// Every run of the plan, by condition and then by seed.
    pub entries: Vec<PlannedRun>,
}

impl Results {
    /// Starts with every run missing.
    pub fn new(plan: Plan) -> Self {
        let of = |condition| plan.seeds().map(move |seed| PlannedRun { condition, seed, outcome: RunOutcome::Missing });
        Self { entries: (0..plan.conditions.len()).flat_map(of).collect(), plan }
    }

    /// Takes in a run as it arrives.
    pub fn record(&mut self, entry: PlannedRun) {
        let key = |entry: &PlannedRun| (entry.condition, entry.seed.0.wrapping_sub(self.plan.first_seed));
        if let Ok(place) = self.entries.binary_search_by_key(&key(&entry), key) {
            self.entries[place] = entry;
        }
    }

    /// The runs of the condition at this place in the plan, by seed.
    pub fn of(&self, condition: usize) -> impl Iterator<Item = &PlannedRun> {
        self.entries.iter().filter(move |entry| entry.condition == condition)
    }

    /// How many runs have finished.
    pub fn done(&self) -> usize {
        self.entries.iter().filter_map(PlannedRun::run).count()
    }

    /// How many runs have panicked, or left a damaged file.
    pub fn failed(&self) -> usize {
        self.entries.iter().filter_map(PlannedRun::failure).count()
    }

    /// How many runs have neither finished nor failed.
    pub fn missing(&self) -> usize {
        self.entries.len() - self.done() - self.failed()
    }

    /// A measure in each condition; None where no run has it yet.
    pub fn samples(&self, measure: &str) -> Vec<Option<Sample>> {
        self.values(measure).into_iter().map(|values| Sample::new(values.into_iter().flatten().collect())).collect()
    }

    /// Tests every pair of conditions for a difference in the measure with this key.
    pub fn comparisons(&self, measure: &str) -> Vec<SignedRankTest> {
        compare_all(&self.values(measure))
    }

    /// By condition, and then by seed.
    fn values(&self, measure: &str) -> Vec<Vec<Option<f64>>> {
        let values = |condition| self.of(condition).map(|entry| entry.run()?.measures.get(measure).copied()).collect();
        (0..self.plan.conditions.len()).map(values).collect()
    }

    /// A curve of each of a condition's finished runs.
    pub fn curves(&self, condition: usize, curve: &str) -> Vec<&[(u64, f32)]> {
        self.of(condition).filter_map(|entry| Some(entry.run()?.curves.get(curve)?.as_slice())).collect()
    }
}
