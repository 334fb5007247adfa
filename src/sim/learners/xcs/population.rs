//! XCS's population of classifiers, with their deletion votes kept up to date so that a deletion need not visit them
//! all.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::sim::learners::classifier_set::{Classifier, ClassifierSet};
use crate::sim::learners::{ActionIndex, Dimensions};
use crate::sim::math::Random;

/// θdel: the experience after which low fitness counts against a rule.
const JUDGED_AFTER: u32 = 20;
/// δ: fitness under this share of the mean is low.
const LOW_FITNESS: f32 = 0.1;
/// The mean fitness drifts slowly, and every vote depends on it, so it is measured once in this many steps.
const RECOUNT_PERIOD: u64 = 256;
/// Votes are whole numbers, so that their sums never drift. This many make one.
const VOTE_SCALE: f32 = 16.0;
/// Votes are summed in blocks of this many classifiers.
const BLOCK: usize = 32;

pub type XcsClassifier = Classifier<ClassifierStatistics>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
pub struct ClassifierStatistics {
    pub prediction: f32,
    pub error: f32,
    /// The fitness of all its copies together.
    pub fitness: f32,
    /// How many identical copies this macroclassifier stands for.
    #[serde(rename = "copies")]
    pub numerosity: u32,
    pub experience: u32,
    /// The mean size of its action sets.
    #[serde(rename = "niche")]
    pub action_set_size: f32,
    /// When the genetic algorithm last ran in its action set.
    #[serde(rename = "bred")]
    pub time_stamp: u64,
}

impl ClassifierStatistics {
    pub fn is_sound(&self, most_numerosity: u32) -> bool {
        let sizes = [self.prediction.abs(), self.error, self.fitness, self.action_set_size];
        sizes.iter().all(|size| (0.0..1e6).contains(size)) && (1..=most_numerosity).contains(&self.numerosity)
    }

    fn vote(&self, mean_fitness: f32) -> u32 {
        let numerosity = self.numerosity as f32;
        let unfitness = mean_fitness * numerosity / self.fitness;
        let weak = (self.experience > JUDGED_AFTER) & (unfitness > 1.0 / LOW_FITNESS);
        ((VOTE_SCALE * self.action_set_size * numerosity * if weak { unfitness } else { 1.0 }) as u32).max(1)
    }
}

#[derive(Clone, Debug)]
pub struct Population {
    rules: ClassifierSet<ClassifierStatistics>,
    numerosity: u32,
    mean_fitness: f32,
    votes: Vec<u32>,
    block_votes: Vec<u64>,
}

impl Population {
    pub fn new(task: Dimensions, mean_fitness: f32) -> Self {
        Self {
            rules: ClassifierSet::new(task),
            numerosity: 0,
            mean_fitness,
            votes: Vec::new(),
            block_votes: Vec::new(),
        }
    }

    pub fn numerosity(&self) -> u32 {
        self.numerosity
    }

    pub fn mean_fitness(&self) -> f32 {
        self.mean_fitness
    }

    pub fn push(&mut self, rule: XcsClassifier) {
        self.numerosity += rule.record.numerosity;
        self.rules.push(rule);
        self.votes.push(0);
        self.block_votes.resize(self.len().div_ceil(BLOCK), 0);
        self.set_vote(self.len() - 1, rule.record.vote(self.mean_fitness));
    }

    /// Removes every copy of a rule, and moves the last rule into its place.
    pub fn remove(&mut self, place: usize) {
        let last = self.len() - 1;
        self.set_vote(place, self.votes[last]);
        self.set_vote(last, 0);
        self.votes.pop();
        self.numerosity -= self.rules.swap_remove(place).record.numerosity;
    }

    pub fn edit(&mut self, place: usize, change: impl FnOnce(&mut ClassifierStatistics)) {
        let record = self.rules.record_mut(place);
        self.numerosity -= record.numerosity;
        change(record);
        self.numerosity += record.numerosity;
        let vote = record.vote(self.mean_fitness);
        self.set_vote(place, vote);
    }

    /// For changes that leave the copies alone. The vote stands until the next [`edit`](Self::edit).
    pub fn estimates_mut(&mut self, place: usize) -> &mut ClassifierStatistics {
        self.rules.record_mut(place)
    }

    /// Deletes by roulette until no more than `limit` copies are left.
    pub fn trim(&mut self, limit: u32, random: &mut Random) {
        while self.numerosity > limit {
            let mut ticket = random.random_range(0..self.block_votes.iter().sum::<u64>());
            let first = BLOCK * holder(self.block_votes.iter().copied(), &mut ticket);
            let place = first + holder(self.votes[first..].iter().map(|&vote| vote.into()), &mut ticket);
            match self[place].record.numerosity {
                1 => self.remove(place),
                _ => self.edit(place, |record| record.numerosity -= 1),
            }
        }
    }

    pub fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        self.rules.swap(&mut other.rules, action);
        self.recount();
        other.recount();
    }

    pub fn tick(&mut self, time: u64) {
        if time.is_multiple_of(RECOUNT_PERIOD) {
            self.recount();
        }
    }

    fn recount(&mut self) {
        self.numerosity = self.iter().map(|rule| rule.record.numerosity).sum();
        self.mean_fitness = self.iter().map(|rule| rule.record.fitness).sum::<f32>() / self.numerosity.max(1) as f32;
        self.votes.clear();
        self.votes.extend(self.rules.iter().map(|rule| rule.record.vote(self.mean_fitness)));
        self.block_votes.clear();
        self.block_votes
            .extend(self.votes.chunks(BLOCK).map(|block| block.iter().map(|&vote| u64::from(vote)).sum::<u64>()));
    }

    fn set_vote(&mut self, place: usize, vote: u32) {
        let old = std::mem::replace(&mut self.votes[place], vote);
        self.block_votes[place / BLOCK] = self.block_votes[place / BLOCK] + u64::from(vote) - u64::from(old);
    }
}

/// The place whose votes include the ticket, which is left counting from that place's first vote.
fn holder(votes: impl Iterator<Item = u64>, ticket: &mut u64) -> usize {
    votes.map_while(|vote| ticket.checked_sub(vote).map(|rest| *ticket = rest)).count()
}

impl std::ops::Deref for Population {
    type Target = ClassifierSet<ClassifierStatistics>;

    fn deref(&self) -> &ClassifierSet<ClassifierStatistics> {
        &self.rules
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::learners::TernaryCondition;
    use crate::sim::math::Seed;

    #[test]
    fn deletion_falls_on_crowded_niches_and_unfit_rules_in_proportion() {
        let mut population = Population::new(Dimensions::single_step(7, 2), 0.5);
        for input in 0..100 {
            // Votes: 50 for the crowded rule, 0.5 / 0.01 for the unfit one, and 1 for each of the other 98.
            let (action_set_size, fitness) =
                (if input == 40 { 50.0 } else { 1.0 }, if input == 70 { 0.01 } else { 0.5 });
            let record = ClassifierStatistics {
                prediction: 0.0,
                error: 0.0,
                fitness,
                numerosity: 1,
                experience: 30,
                action_set_size,
                time_stamp: 0,
            };
            population.push(Classifier { when: TernaryCondition::exactly(input, 7), action: 0, record });
        }
        let random = &mut Seed(1).stream();
        for input in [40, 70] {
            let deleted = (0..2000).filter(|_| {
                let mut trimmed = population.clone();
                trimmed.trim(99, random);
                trimmed.matching(input).count() == 0
            });
            assert!((deleted.count() as f32 / 2000.0 - 50.0 / 198.0).abs() < 0.03);
        }
    }
}
