//! From the brains' games to their rows.

use serde::Serialize;

use super::{Entrant, Pairing, WinsAndLosses};
use crate::jobs::experiment::statistics::{LEVEL, holm};
use crate::sim::math::Summary;
use crate::sim::replay::Difference;

/// The marks of one hand-in. A broken one has only its `brain` and `error`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Marks {
    /// Its place, counted from 1. Brains of equal fitness share a rank.
    pub rank: Option<usize>,
    /// The path or the built-in name that it was given by.
    pub brain: String,
    /// Its mean fitness over the games.
    pub fitness: Option<f64>,
    /// Half the width of the 95% interval of that mean.
    pub margin: Option<f64>,
    /// The share of games that were a success, from 0 to 1.
    pub success_rate: Option<f64>,
    /// The best brain's lead, game by game.
    pub behind: Option<f64>,
    /// Half the width of the 95% interval of that lead.
    pub behind_margin: Option<f64>,
    /// The p-value of a paired t-test against the best, after Holm's correction for all the others.
    pub p_holm: Option<f64>,
    /// Whether these games cannot tell it from the best brain.
    pub level_with_best: Option<bool>,
    /// How many games it won in the round robin, if there was one.
    pub wins: Option<u64>,
    /// How many of those games ran out of time.
    pub draws: Option<u64>,
    /// How many of those games it lost.
    pub losses: Option<u64>,
    /// The share of those games that it won, with draws as halves.
    pub duel_score: Option<f64>,
    /// Another brain that had the same fitness in every game.
    pub same_as: Option<String>,
    /// The names of its untrained layers.
    pub untrained: Option<String>,
    /// Why it could not play, if it could not.
    pub error: Option<String>,
}

/// `entrants` go from the best down.
pub(super) fn rows(entrants: &[Entrant], pairings: &[Pairing]) -> Vec<Marks> {
    let lead = |entrant: &Entrant| Difference::new(String::new(), &entrants[0].evaluation, &entrant.evaluation).gain;
    let leads: Vec<_> = entrants.iter().map(lead).collect();
    let mut chances: Vec<_> = leads.iter().map(Summary::p_value).collect();
    holm(chances.iter_mut().skip(1).collect());
    let summaries: Vec<_> = entrants.iter().map(|entrant| entrant.evaluation.summary()).collect();
    let row = |(index, entrant): (usize, &Entrant)| {
        let (fitness, record) = (summaries[index], WinsAndLosses::total(index, pairings));
        // Brains that fail or succeed alike in every game need have nothing in common.
        let is_twin = |other: &&Entrant| {
            fitness.deviation > 0.0 && !std::ptr::eq(*other, entrant) && other.evaluation == entrant.evaluation
        };
        Marks {
            rank: Some(1 + summaries.partition_point(|other| other.mean > fitness.mean)),
            brain: entrant.name.clone(),
            fitness: Some(fitness.mean),
            margin: fitness.margin(),
            success_rate: Some(entrant.evaluation.success_rate),
            behind: Some(leads[index].mean),
            behind_margin: leads[index].margin(),
            p_holm: Some(chances[index]),
            level_with_best: Some(chances[index] >= LEVEL),
            wins: record.map(|record| record.wins),
            draws: record.map(|record| record.draws),
            losses: record.map(|record| record.losses),
            duel_score: record.map(WinsAndLosses::score),
            same_as: entrants.iter().find(is_twin).map(|twin| twin.name.clone()),
            untrained: (!entrant.untrained.is_empty()).then(|| entrant.untrained.join(", ")),
            error: None,
        }
    };
    entrants.iter().enumerate().map(row).collect()
}
