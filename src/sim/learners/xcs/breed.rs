//! XCS's genetic algorithm, which works within one action set.

use rand::RngExt;

use super::{ClassifierStatistics, Xcs, XcsClassifier};
use crate::sim::learners::Experience;
use crate::sim::learners::condition::{happens, random_bits, roulette};
use crate::sim::math::Random;

/// A child starts with this share of its parent's fitness.
const INHERITED_FITNESS: f32 = 0.1;

impl Xcs {
    pub(super) fn breed_if_due(&mut self, experience: &Experience, random: &mut Random) {
        let (mut waited, mut numerosity) = (0, 0);
        for record in self.records() {
            // A rule that came from another learner may carry a later time.
            waited += self.time.saturating_sub(record.time_stamp) * u64::from(record.numerosity);
            numerosity += u64::from(record.numerosity);
        }
        if waited <= numerosity * u64::from(self.parameters.breeding_period) {
            return;
        }
        for &place in &self.action_set {
            self.population.estimates_mut(place).time_stamp = self.time;
        }
        let parents = [self.select(random), self.select(random)];
        let mut children = parents.map(|parent| self.child_of(parent));
        if happens(self.parameters.crossover, random) {
            self.cross(&mut children, random);
        }
        for mut child in children {
            self.mutate(&mut child, experience, random);
            self.insert(child, parents, experience);
        }
    }

    fn records(&self) -> impl Iterator<Item = &ClassifierStatistics> + Clone {
        self.action_set.iter().map(|&place| &self.population[place].record)
    }

    fn select(&self, random: &mut Random) -> usize {
        let winner = match self.parameters.tournament {
            0.0 => None,
            share => self.tournament(share, random),
        };
        let member = winner.or_else(|| roulette(self.records().map(|record| record.fitness), random));
        self.action_set[member.unwrap_or(0)]
    }

    /// The fittest copy among a random share of them, unless none entered (Butz, Sastry and Goldberg 2003).
    fn tournament(&self, share: f32, random: &mut Random) -> Option<usize> {
        let (mut winner, mut best) = (None, 0.0);
        for (member, record) in self.records().enumerate() {
            let fitness = record.fitness / record.numerosity as f32;
            if fitness > best && (0..record.numerosity).any(|_| happens(share, random)) {
                (winner, best) = (Some(member), fitness);
            }
        }
        winner
    }

    fn child_of(&self, parent: usize) -> XcsClassifier {
        let parent = self.population[parent];
        let fitness = INHERITED_FITNESS * parent.record.fitness / parent.record.numerosity as f32;
        let record = ClassifierStatistics { fitness, numerosity: 1, experience: 0, ..parent.record };
        XcsClassifier { record, ..parent }
    }

    fn cross(&self, [a, b]: &mut [XcsClassifier; 2], random: &mut Random) {
        let [x, y] = [(); 2].map(|()| random.random_range(0..=self.task.inputs));
        a.when.cross(&mut b.when, x.min(y), x.max(y));
        let (a, b) = (&mut a.record, &mut b.record);
        for (a, b) in
            [(&mut a.prediction, &mut b.prediction), (&mut a.error, &mut b.error), (&mut a.fitness, &mut b.fitness)]
        {
            *a = (*a + *b) / 2.0;
            *b = *a;
        }
    }

    /// Niche mutation: the child still matches the present input.
    fn mutate(&self, child: &mut XcsClassifier, experience: &Experience, random: &mut Random) {
        child.when =
            child.when.toggled(random_bits(self.task.inputs, self.parameters.mutation, random), experience.input);
        if happens(self.parameters.mutation, random) {
            child.action = (child.action + random.random_range(1..self.task.actions)) % self.task.actions;
        }
    }

    /// Adds the child, as one more copy of a parent that subsumes it or of its twin if there is one.
    fn insert(&mut self, child: XcsClassifier, parents: [usize; 2], experience: &Experience) {
        let subsumes = |&parent: &usize| {
            let XcsClassifier { when, action, record } = &self.population[parent];
            *action == child.action && self.parameters.can_subsume(record) && when.is_more_general(child.when)
        };
        let is_twin = |&place: &usize| self.population[place].when == child.when;
        let subsumer = parents.into_iter().filter(|_| self.parameters.parent_subsumption).find(subsumes);
        let same_action = child.action == experience.action;
        let host = subsumer.or_else(|| match same_action {
            true => self.action_set.iter().copied().find(is_twin),
            false => self.population.advocates(experience.input, child.action).find(is_twin),
        });
        match host {
            Some(place) => self.population.edit(place, |record| record.numerosity += 1),
            None => {
                self.action_set.extend(same_action.then_some(self.population.len()));
                self.population.push(child);
            }
        }
    }
}
