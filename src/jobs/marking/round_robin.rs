//! Duels between the handed-in brains.

use serde::Serialize;

use super::Entrant;
use crate::sim::evolve::fresh_seed;
use crate::sim::math::Seed;
use crate::sim::replay::Agents;
use crate::sim::tank::arena::Ending;
use crate::sim::tank::{Evaluator, Task};

/// A brain's results in some duels. A game that runs out of time is a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename = "Record")]
pub struct WinsAndLosses {
    /// The games in which it destroyed the other tank.
    pub wins: u64,
    /// The games in which neither tank was destroyed.
    pub draws: u64,
    /// The games in which it was destroyed.
    pub losses: u64,
}

/// Two brains' games, as the first saw them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    /// Their places among the sheet's rows.
    pub pair: [usize; 2],
    /// The first brain's results, from both sides of the arena together.
    #[serde(flatten)]
    pub record: WinsAndLosses,
}

impl WinsAndLosses {
    /// One brain's games against all the others, if it had any.
    pub(super) fn total(entrant: usize, pairings: &[Pairing]) -> Option<Self> {
        let own = |&Pairing { pair, record }: &Pairing| {
            pair.contains(&entrant).then(|| if pair[0] == entrant { record } else { record.reversed() })
        };
        pairings.iter().filter_map(own).reduce(Self::plus)
    }

    /// The share of games won, with draws as halves.
    pub fn score(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / (self.wins + self.draws + self.losses) as f64
    }

    fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }
}

/// Nothing, unless the scene is a duel. The agent acts first and the two sides may start unequally, so each pair plays
/// the same games from both sides.
pub(super) fn play(entrants: &[Entrant], seed: Seed, bouts: u32, progress: impl Fn(usize, usize)) -> Vec<Pairing> {
    let evaluators = entrants.iter().filter_map(|entrant| match &entrant.agents {
        Agents::Tanks(evaluator) if evaluator.task.is_duel() && bouts > 0 => Some(evaluator),
        _ => None,
    });
    let evaluators: Vec<_> = evaluators.collect();
    let count = evaluators.len();
    let pairs: Vec<_> = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second])).collect();
    let pairing = |(done, &pair): (usize, &[usize; 2])| {
        progress(done, pairs.len());
        let [first, second] = pair.map(|entrant| evaluators[entrant]);
        Pairing {
            pair,
            record: play_as_agent(first, second, seed, bouts)
                .plus(play_as_agent(second, first, seed, bouts).reversed()),
        }
    };
    pairs.iter().enumerate().map(pairing).collect()
}

fn play_as_agent(agent: &Evaluator, rival: &Evaluator, seed: Seed, bouts: u32) -> WinsAndLosses {
    // A scene's own idea of success would hide who destroyed whom.
    let task = Task { success: None, ..agent.task.against(&rival.layers) };
    let score = Evaluator { task: task.into(), ..agent.clone() }.play(fresh_seed(seed), bouts);
    let count = |ending| score.0.iter().filter(|game| game.ending == ending).count() as u64;
    let (wins, losses) = (count(Ending::Won), count(Ending::Destroyed));
    WinsAndLosses { wins, draws: u64::from(bouts) - wins - losses, losses }
}
