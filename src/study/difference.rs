//! What a change is worth, measured on the same fresh games with it and without.

use super::{Cast, Marks, WhatIf};
use crate::math::random::Seed;
use crate::math::summary::Summary;

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub label: String,
    pub fitness: Summary,
    pub success_rate: f64,
    /// Game by game, against the brain as it was built.
    pub gain: Summary,
}

impl Difference {
    pub fn new(label: String, marks: &Marks, built: &Marks) -> Self {
        let gain = Summary::of(marks.fitness.iter().zip(&built.fitness).map(|(after, before)| after - before));
        Self { label, fitness: marks.summary(), success_rate: marks.success_rate, gain }
    }

    /// Whether the 95% interval of the gain leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.gain.interval().is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// The brain less each of these layers in turn.
pub fn lesions(layers: impl IntoIterator<Item = String>) -> Vec<(String, WhatIf)> {
    layers.into_iter().map(|name| (format!("without {name}"), WhatIf::muting([name]))).collect()
}

/// Plays the brain as it was built, and then with each labelled change as the rows are asked for.
pub fn measure(cast: Cast, changes: Vec<(String, WhatIf)>, seed: Seed, games: u32) -> impl Iterator<Item = Difference> {
    let built = cast.trial(seed, games);
    let first = Difference::new("as built".into(), &built, &built);
    let row = move |(label, what_if)| Difference::new(label, &cast.altered(&what_if).trial(seed, games), &built);
    std::iter::once(first).chain(changes.into_iter().map(row))
}
