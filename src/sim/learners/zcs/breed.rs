//! ZCS's genetic algorithm, which works on the whole population.

use rand::RngExt;

use super::{LEAST_STRENGTH, Zcs};
use crate::sim::learners::condition::{happens, random_bits, roulette};
use crate::sim::math::Random;

impl Zcs {
    /// Deletes rules, by roulette on the inverse of strength, until `count` more will fit.
    pub(super) fn make_room(&mut self, count: usize, random: &mut Random) {
        while self.rules.len() + count > self.capacity {
            let weakness = self.rules.iter().map(|rule| 1.0 / rule.record.max(LEAST_STRENGTH));
            let doomed = roulette(weakness, random).unwrap_or(0);
            self.total_strength -= f64::from(self.rules.swap_remove(doomed).record);
        }
    }

    /// Two parents from the whole population each give half their strength to a child.
    pub(super) fn breed(&mut self, random: &mut Random) {
        let [mut a, mut b] = [(); 2].map(|()| {
            let parent = roulette(self.rules.iter().map(|rule| rule.record), random).unwrap_or(0);
            self.set_strength(parent, self.rules[parent].record / 2.0);
            self.rules[parent]
        });
        if happens(self.crossover, random) {
            a.when.cross(&mut b.when, 0, random.random_range(0..=self.task.inputs));
            a.record = (a.record + b.record) / 2.0;
            b.record = a.record;
        }
        self.make_room(2, random);
        for mut child in [a, b] {
            child.when = child.when.toggled(random_bits(self.task.inputs, self.mutation, random), random.random());
            if happens(self.mutation, random) {
                child.action = random.random_range(0..self.task.actions);
            }
            self.add(child);
        }
    }
}
