//! The default method: a genetic algorithm with an archive.
//!
//! Each generation, parents have children. The children play in rounds of ever more games, the best of them meet the
//! parents in the last round, and the best of that round survive. Most of a stage explores: the archive keeps the best
//! brain that ended a game in each niche, as in MAP-Elites, and half of the children are theirs. The rest refines.

use std::collections::BTreeMap;

use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::genome::{Genome, pick};
use super::merit::niche;
use super::rounds::{Rounds, Schedule};
use super::variation::Variation;
use super::{Generation, StageContext};
use crate::sim::evolve::pedigree::{Birth, Cohort, Individual};
use crate::sim::tank::TankScore;

/// At most this many of a generation's losers are recorded in the pedigree.
const SAMPLE: usize = 256;
/// The search does not restart while its parents succeed in this share of their games.
const GOOD_ENOUGH: f32 = 0.95;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Population")]
pub struct GeneticAlgorithm {
    /// Best first.
    parents: Vec<Individual>,
    /// The best individual in each niche, with the scores of its first game.
    archive: BTreeMap<u16, Individual>,
    /// The brain that the stage began with, unless a layer was new. It plays in the final.
    origin: Option<Individual>,
    /// The best parents of the attempts that were given up. They rejoin the others when the stage refines.
    veterans: Vec<Individual>,
    /// The champion of the stage before.
    #[serde(rename = "forebear")]
    previous_champion: Option<u64>,
    attempt: u64,
    generation: u32,
    closed: bool,
}

impl GeneticAlgorithm {
    pub fn after(previous_champion: Option<u64>) -> Self {
        Self { previous_champion, ..Self::default() }
    }

    pub fn advance(&mut self, context: &StageContext) -> Option<Generation> {
        match Schedule::attempt(context) {
            Some(attempt) if attempt > self.attempt => self.restart(attempt),
            Some(_) => {}
            None => self.parents.append(&mut self.veterans),
        }
        let schedule = Schedule::of(context, self.parents.is_empty());
        if self.closed {
            None
        } else if context.affords(schedule.games()) {
            Some(self.breed(context, &schedule))
        } else {
            self.closed = true;
            self.choose_champion(context)
        }
    }

    /// A population soon converges on one strategy. If that often fails, a new initial population may find a better.
    fn restart(&mut self, attempt: u64) {
        let count = self.parents.len();
        self.attempt = attempt;
        if self.parents.iter().map(|parent| parent.success).sum::<f32>() < GOOD_ENOUGH * count as f32 {
            self.veterans.extend(self.parents.drain(..).take(count.div_ceil(4)));
            self.archive.clear();
        }
    }

    fn breed(&mut self, context: &StageContext, schedule: &Schedule) -> Generation {
        let (variation, mut births) = (Variation::new(context, schedule.explores), context.births);
        if self.parents.is_empty() && context.learners.iter().all(|layer| layer.is_trained()) {
            let weights = context.learners.iter().flat_map(|layer| layer.weights.clone()).collect();
            self.origin =
                Some(self.individual(context, births, Birth::Founded { parent: self.previous_champion }, weights));
            self.parents.extend(self.origin.clone());
            births += 1;
        }
        let (mut rounds, [first, second, last]) = (Rounds::new(context), schedule.rounds);
        let mut children =
            self.children(context, &variation, births..births + first.candidates as u64, schedule.explores);
        let scores = rounds.play(&mut children, first.games);
        for (child, score) in children.iter().zip(&scores).filter(|_| schedule.explores) {
            let elite =
                self.archive.entry(niche(&context.evaluator.task, &score.0[0])).or_insert_with(|| child.clone());
            if child.merit >= elite.merit {
                elite.clone_from(child);
            }
        }
        let mut losers = select(&mut children, second.candidates);
        rounds.play(&mut children, second.games);
        let finalists = last.candidates.saturating_sub(self.parents.len()).max(schedule.survivors);
        losers.splice(..0, select(&mut children, finalists));
        // Children go first, so that they win ties.
        self.parents.splice(..0, children);
        rounds.play(&mut self.parents, last.games);
        losers.splice(..0, select(&mut self.parents, schedule.survivors));
        self.generation += 1;

        let sample = losers.iter().step_by(losers.len().div_ceil(SAMPLE).max(1));
        // The later of equals is the greatest, so a veteran has to be better than the best parent.
        let champion = self.veterans.iter().chain(&self.parents[..1]).max_by(|a, b| a.merit.total_cmp(&b.merit));
        let living =
            [&self.parents, &self.veterans].into_iter().flatten().chain(&self.origin).chain(self.archive.values());
        let members = champion.into_iter().chain(living).chain(sample).cloned().collect();
        report(&scores, &rounds, Cohort { births: births + first.candidates as u64, members })
    }

    fn children(
        &self,
        context: &StageContext,
        variation: &Variation,
        ids: std::ops::Range<u64>,
        explores: bool,
    ) -> Vec<Individual> {
        let elites: Vec<_> = self.archive.values().filter(|_| explores).collect();
        let child = |id| {
            let random = &mut context.seed.named("births").nth(id).stream();
            let mut parent = || match !elites.is_empty() && random.random() {
                true => elites[pick(elites.len(), random)],
                false => &self.parents[pick(self.parents.len(), random)],
            };
            let (birth, weights) = match self.parents.is_empty() {
                true => (Birth::Founded { parent: self.previous_champion }, variation.founder(random)),
                false => variation.child(parent(), parent(), random),
            };
            self.individual(context, id, birth, weights)
        };
        ids.into_par_iter().map(child).collect()
    }

    fn individual(&self, context: &StageContext, id: u64, birth: Birth, weights: Genome) -> Individual {
        let (stage, generation) = (context.stage, self.generation);
        Individual { id, stage, generation, birth, weights, fitness: 0.0, success: 0.0, merit: 0.0, games: 0 }
    }

    /// The final: the parents share what is left of the games, and the fittest in those alone is the champion.
    fn choose_champion(&mut self, context: &StageContext) -> Option<Generation> {
        let origin = self.origin.take().filter(|origin| self.parents.iter().all(|parent| parent.id != origin.id));
        self.parents.splice(..0, origin);
        self.parents.iter_mut().for_each(|parent| parent.games = 0);
        let mut rounds = Rounds::new(context);
        let scores = rounds.play(&mut self.parents, context.left());
        self.parents.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
        let cohort = Cohort { births: context.births, members: self.parents.clone() };
        (!scores.is_empty()).then(|| report(&scores, &rounds, cohort))
    }
}

fn report(scores: &[TankScore], rounds: &Rounds, cohort: Cohort) -> Generation {
    let champion = &cohort.members[0];
    let generation = Generation::new(scores, champion.fitness, Some(champion.weights.clone()));
    Generation { games: rounds.games, steps: rounds.steps, cohort, ..generation }
}

/// Keeps the best `count`, best first, and returns the others. Ties keep their order.
fn select(members: &mut Vec<Individual>, count: usize) -> Vec<Individual> {
    members.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    members.split_off(count.min(members.len()))
}
