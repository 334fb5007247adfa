//! What a change is worth, measured on the same fresh games with it and without.

use serde::{Deserialize, Serialize};

use super::{Agents, Changes, Evaluation, WhatIf};
use crate::sim::math::{Seed, Summary};

/// How one hierarchy did, beside the one that was built.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// What was changed, such as "without seek".
    pub label: String,
    /// Over all its games.
    pub fitness: Summary,
    /// The share of its games that were a success, from 0 to 1.
    pub success_rate: f64,
    /// Game by game, against the brain as it was built.
    pub gain: Summary,
}

impl Difference {
    /// Compares two evaluations on the same games.
    pub fn new(label: String, evaluation: &Evaluation, built: &Evaluation) -> Self {
        let gain = Summary::of(evaluation.fitness.iter().zip(&built.fitness).map(|(after, before)| after - before));
        Self { label, fitness: evaluation.summary(), success_rate: evaluation.success_rate, gain }
    }

    /// Whether the 95% interval of the gain leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.gain.interval().is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// Futures to compare: the one that counts as built, and others with their labels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The changes that lead to the future that the others are measured against.
    pub built: Changes,
    /// The other futures.
    pub changed: Vec<(String, Changes)>,
}

impl Comparison {
    /// The brain less each of these layers in turn.
    pub fn lesions(layers: impl IntoIterator<Item = String>) -> Self {
        let lesion = |name| (format!("without {name}"), vec![(0, WhatIf::muting([name]))]);
        Self { built: Vec::new(), changed: layers.into_iter().map(lesion).collect() }
    }

    /// The step at which the first of the others parts from the one as built.
    pub fn parting(&self) -> u32 {
        let changed = self.changed.first().map_or(&[][..], |(_, changes)| changes);
        let shared = self.built.iter().zip(changed).take_while(|(one, other)| one == other).count();
        self.built.get(shared).into_iter().chain(changed.get(shared)).map(|(step, _)| *step).min().unwrap_or(0)
    }

    /// Plays the future as built, and then each of the others as its row is asked for.
    pub fn measure(self, agents: Agents, seed: Seed, games: u32) -> impl Iterator<Item = Difference> {
        let built = agents.evaluate_with(&self.built, seed, games);
        let first = Difference::new("as built".into(), &built, &built);
        let row = move |(label, changes)| Difference::new(label, &agents.evaluate_with(&changes, seed, games), &built);
        std::iter::once(first).chain(self.changed.into_iter().map(row))
    }
}
