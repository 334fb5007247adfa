//! μ+λ: the best μ of the parents and their λ offspring survive. As in 1+1, each plays new games once.

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::genome::{self, Genome};
use super::{Generation, StageContext};
use crate::sim::tank::Candidate;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MuPlusLambda {
    /// Best first.
    parents: Vec<(Genome, f32)>,
}

impl MuPlusLambda {
    pub fn advance(&mut self, context: &StageContext) -> Option<Generation> {
        let (settings, breeding) = (&context.settings, context.settings.breeding());
        let each = u64::from(settings.games_each);
        context.affords(each).then_some(())?;
        let count = breeding.offspring.min((context.left() / each).max(1) as usize);
        let seed = context.seed.nth(context.played);
        let random = &mut seed.named("genomes").stream();
        let mates: Vec<_> = self.parents.iter().map(|(genome, _)| genome.clone()).collect();
        let offspring: Vec<_> = (0..count)
            .map(|_| match self.parents.choose(random) {
                Some((parent, _)) => genome::child(parent, &mates, &breeding, random),
                None => genome::first(&context.learners, random),
            })
            .collect();
        let scores = context.evaluator.play_all(count, |index| Candidate {
            weights: offspring[index].clone(),
            seed: seed.nth(index as u64),
            games: 0..settings.games_each,
            ..Candidate::default()
        });
        // Offspring go first, so that they win ties.
        self.parents.splice(..0, offspring.into_iter().zip(scores.iter().map(|score| score.fitness())));
        self.parents.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.parents.truncate(breeding.parents);
        let (champion, best) = self.parents[0].clone();
        Some(Generation::new(&scores, best, Some(champion)))
    }
}
