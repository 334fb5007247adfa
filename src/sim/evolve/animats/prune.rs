//! Finds which of a hierarchy's rules matter, by playing without each. Most evolved rules make no difference.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::evaluator::SpeciesEvaluator;
use crate::sim::animat::{Mind, World};
use crate::sim::math::{Seed, Summary};

/// What each of a species' rules is worth, and the mind that is left without the useless ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pruning {
    /// The mean lifetime with all the rules, in steps.
    pub lifetime: f64,
    /// The worth of each rule, in the rules' order.
    pub rules: Vec<RuleWorth>,
    /// The same layers, with only the rules that are kept.
    pub mind: Mind,
    /// The mean lifetime with only the rules that are kept, in the same games.
    pub pruned_lifetime: f64,
}

/// How much one rule adds to a lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleWorth {
    /// The steps of life that are lost without this rule alone.
    pub steps: f64,
    /// Half the width of its 95% interval. It is 0 for a rule that changed no game.
    pub margin: f64,
    /// Whether pruning keeps it. Of two rules that do one job, neither is worth anything alone, and one is kept.
    pub kept: bool,
}

impl Pruning {
    /// This many games measure a rule's worth in the meadow to about 3% of a life.
    pub const GAMES: u32 = 200;

    /// Replays the same games without each of a species' rules. Then drops them, the least worth first, for as long
    /// as those that are dropped cost no more together than one standard error.
    pub fn of(world: &Arc<World>, minds: &[Mind], species: usize, seed: Seed, games: u32) -> Self {
        let (evaluator, whole) = (SpeciesEvaluator::new(world, minds, species), &minds[species]);
        let count = whole.wiring().rules().len();
        let with = |keeps: &dyn Fn(usize) -> bool| {
            let rules = (0..count).filter(|&rule| keeps(rule)).map(|rule| whole.wiring().rules()[rule].clone());
            whole.clone().wired(rules.collect())
        };
        let lifetimes = evaluator.play_alone(whole, games, seed);
        let loss = |mind: Mind| {
            Summary::of(lifetimes.iter().zip(evaluator.play_alone(&mind, games, seed)).map(|(a, b)| a - b))
        };
        let worth = |rule| {
            let loss = loss(with(&|other| other != rule));
            RuleWorth { steps: loss.mean, margin: loss.margin().unwrap_or(0.0), kept: true }
        };
        let mut rules: Vec<_> = (0..count).map(worth).collect();

        let mut doubtful: Vec<_> = (0..count).filter(|&rule| rules[rule].steps <= rules[rule].margin).collect();
        doubtful.sort_by(|&a, &b| rules[a].steps.total_cmp(&rules[b].steps));
        let mut lost = 0.0;
        // Usually they can all go at once, which saves a replay for each.
        for group in [&doubtful[..]].into_iter().chain(doubtful.chunks(1)) {
            if group.iter().any(|&rule| rules[rule].kept) {
                let loss = loss(with(&|rule| rules[rule].kept && !group.contains(&rule)));
                if loss.mean <= loss.deviation / f64::from(games).sqrt() {
                    group.iter().for_each(|&rule| rules[rule].kept = false);
                    lost = loss.mean;
                }
            }
        }
        let lifetime = Summary::of(lifetimes.iter().copied()).mean;
        Self { lifetime, mind: with(&|rule| rules[rule].kept), rules, pruned_lifetime: lifetime - lost }
    }
}
