//! The learners that a champion is given: one from each pool, saved now and then during a run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::context::SpeciesContext;
use super::evaluator::SpeciesEvaluator;
use super::pool::Pool;
use crate::sim::animat::{Mind, Policy};
use crate::sim::learners::Learner;
use crate::sim::math::Seed;

/// About how many snapshots a run keeps, besides those of its first few generations.
const SNAPSHOTS: u32 = 10;
/// Games in which a pool's fittest instance is tried, at most.
const TEST_GAMES: u32 = 48;

/// A learner for each behaviour.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Knowledge", transparent)]
pub(super) struct PoolSnapshot(Vec<Arc<Learner>>);

impl PoolSnapshot {
    pub fn fittest(pools: &[Pool]) -> Self {
        Self(pools.iter().map(Pool::fittest).collect())
    }

    /// Whether a generation takes a new snapshot. They come often at first, while the pools change fast.
    pub fn is_due(generation: u32, generations: u32) -> bool {
        let period = generations.div_ceil(SNAPSHOTS).max(16);
        generation.is_multiple_of(period) || generation < period && generation.is_power_of_two()
    }

    pub fn policy(&self, behaviour: usize) -> Policy {
        Policy::Learner(self.0[behaviour].clone())
    }

    pub fn frozen(&self) -> Vec<Policy> {
        (0..self.0.len()).map(|behaviour| self.policy(behaviour).frozen()).collect()
    }

    pub fn apply_to(&self, hierarchy: &Mind, context: SpeciesContext) -> Mind {
        context.with_policies(hierarchy, |behaviour| self.policy(behaviour))
    }

    /// Takes each newer instance, unless the champion lives less long with it. A pool breeds for reward, and an
    /// instance that earns more can still have a habit that kills.
    pub fn revised(
        &self,
        newer: &Self,
        champion: &Mind,
        context: SpeciesContext,
        evaluator: &SpeciesEvaluator,
        seed: Seed,
    ) -> Self {
        let games = TEST_GAMES.min(context.job.generations);
        let lifetime =
            |it: &Self| evaluator.play_alone(&it.apply_to(champion, context), games, seed).iter().sum::<f32>();
        let (used, mut best) = (context.alphabet.places(champion), (self.clone(), lifetime(self)));
        for (behaviour, learner) in newer.0.iter().enumerate() {
            let mut tried = best.0.clone();
            tried.0[behaviour] = learner.clone();
            let score = if used.contains(&behaviour) { lifetime(&tried) } else { best.1 };
            if score >= best.1 {
                best = (tried, score);
            }
        }
        best.0
    }
}
