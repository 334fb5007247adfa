//! An experiment's runs in memory.

use super::statistics::{Sample, SignedRankTest, compare_all};
use crate::format::experiment::{Plan, RunRecord};
use crate::sim::math::random::Seed;

#[derive(Clone, Debug, PartialEq)]
pub enum RunOutcome {
    Done(RunRecord),
    /// With the reason.
    Failed(String),
    Missing,
}

/// One run of a plan.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedRun {
    /// Its place among the plan's conditions.
    pub condition: usize,
    pub seed: Seed,
    pub outcome: RunOutcome,
}

impl PlannedRun {
    pub fn run(&self) -> Option<&RunRecord> {
        if let RunOutcome::Done(run) = &self.outcome { Some(run) } else { None }
    }

    pub fn failure(&self) -> Option<&str> {
        if let RunOutcome::Failed(reason) = &self.outcome { Some(reason) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub plan: Plan,
    /// Every run of the plan, by condition and then by seed.
    pub entries: Vec<PlannedRun>,
}

impl Results {
    /// With every run missing.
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

    pub fn of(&self, condition: usize) -> impl Iterator<Item = &PlannedRun> {
        self.entries.iter().filter(move |entry| entry.condition == condition)
    }

    pub fn done(&self) -> usize {
        self.entries.iter().filter_map(PlannedRun::run).count()
    }

    pub fn failed(&self) -> usize {
        self.entries.iter().filter_map(PlannedRun::failure).count()
    }

    pub fn missing(&self) -> usize {
        self.entries.len() - self.done() - self.failed()
    }

    /// A measure in each condition; None where no run has it yet.
    pub fn samples(&self, measure: &str) -> Vec<Option<Sample>> {
        self.values(measure).into_iter().map(|values| Sample::new(values.into_iter().flatten().collect())).collect()
    }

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
