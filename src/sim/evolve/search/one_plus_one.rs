//! The paper's 1+1 strategy. A mutant plays new games and replaces its parent on a tie or better. The parent is
//! never replayed, so luck inflates its fitness.

use serde::{Deserialize, Serialize};

use super::genome::{self, Genome};
use super::{Generation, StageContext};
use crate::sim::peers;
use crate::sim::tank::Candidate;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OnePlusOne {
    parent: Option<(Genome, f32)>,
}

impl OnePlusOne {
    pub fn advance(&mut self, context: &StageContext, games: u64) -> Vec<Generation> {
        let each = u64::from(context.settings.games_each);
        if !context.affords(each) {
            return Vec::new();
        }
        let candidate = |index: usize| {
            let seed = context.seed.nth(context.played / each + index as u64);
            let random = &mut seed.named("genome").stream();
            let weights = match &self.parent {
                Some((parent, _)) => genome::mutant(parent, &context.settings.breeding(), random),
                None => genome::first(&context.learners, random),
            };
            Candidate { weights, seed, games: 0..context.settings.games_each, ..Candidate::default() }
        };
        // Peers hear of an accepted mutant only when all have played their shares, and the rest of those is wasted.
        // Acceptances grow rarer as a stage goes on, so the shares can grow too.
        let ahead = match peers::share().workers {
            1 => u64::MAX,
            workers => context.played / each / 8 + 4 * workers as u64,
        };
        let (count, to_beat) = match self.parent {
            Some((_, fitness)) => (games.div_ceil(each).min(context.left() / each).min(ahead) as usize, fitness),
            None => (1, f32::MIN),
        };
        let scores = context.evaluator.play_until(count, candidate, |score| score.fitness() >= to_beat);
        let mut generations: Vec<_> = scores.chunks(1).map(|score| Generation::new(score, to_beat, None)).collect();
        if let Some(last) = generations.last_mut().filter(|last| last.scores[0] >= to_beat) {
            let accepted = candidate(scores.len() - 1).weights;
            (last.best, last.champion) = (last.scores[0], Some(accepted.clone()));
            self.parent = Some((accepted, last.best));
        }
        generations
    }
}
