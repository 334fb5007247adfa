//! ZCS, the zeroth-level classifier system (Wilson 1994), which users choose as `lcs`. Classifiers share payoff as
//! strength, by an implicit bucket brigade, and the strong breed.

mod breed;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::classifier_set::{Classifier, ClassifierSet};
use super::condition::{happens, roulette};
use super::{
    ActionIndex, Dimensions, Experience, Input, LearnerSettings, LearningAlgorithm, MAX_ACTIONS, RuleSummary,
    TernaryCondition, Values,
};
use crate::sim::math::Random;

/// S0: Wilson's 20, where food paid 1,000.
const INITIAL_STRENGTH: f32 = 0.02;
/// φ: a match set weaker than this share of a mean rule gets a new rule.
const COVERING_THRESHOLD: f32 = 0.5;
/// Tax never takes a tried rule below this, which keeps the odds of deletion finite.
const LEAST_STRENGTH: f32 = 1e-9;

#[derive(Clone, Debug)]
pub struct Zcs {
    task: Dimensions,
    capacity: usize,
    learning_rate: f32,
    discount: f32,
    dont_care: f32,
    breeding_chance: f32,
    crossover: f32,
    mutation: f32,
    tax: f32,
    /// Each rule's record is its strength.
    rules: ClassifierSet<f32>,
    total_strength: f64,
    /// The step whose rules are paid from the next step's bucket.
    previous: Option<Experience>,
    /// Kept to spare an allocation.
    places: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
pub struct ZcsMemory {
    rules: Vec<Classifier<f32>>,
}

impl LearningAlgorithm for Zcs {
    type Memory = ZcsMemory;

    fn new(task: Dimensions, settings: &mut LearnerSettings, random: &mut Random) -> Self {
        let mut zcs = Self {
            task,
            capacity: settings.rules.take().unwrap_or((25 * task.inputs as u32).max(400)) as usize,
            learning_rate: settings.learning_rate.take().unwrap_or(0.2),
            discount: settings.discount.take().unwrap_or(0.71),
            dont_care: settings.dont_care.take().unwrap_or(0.33),
            // ρ = 0.25 new rules a step, and each breeding makes two.
            breeding_chance: 1.0 / settings.breeding_period.take().unwrap_or(8) as f32,
            crossover: settings.crossover.take().unwrap_or(0.5),
            mutation: settings.mutation.take().unwrap_or(0.002),
            tax: settings.tax.take().unwrap_or(0.1),
            rules: ClassifierSet::new(task),
            total_strength: 0.0,
            previous: None,
            places: Vec::new(),
        };
        (0..zcs.capacity).for_each(|_| zcs.add_random_rule(INITIAL_STRENGTH, random));
        zcs
    }

    fn values(&self, input: Input) -> Values {
        let mut sums = [0.0; MAX_ACTIONS];
        self.rules.matching(input).for_each(|place| sums[self.rules[place].action] += self.rules[place].record);
        Values::from_fn(|action| Some(sums[action]).filter(|&sum| sum > 0.0))
    }

    fn explore(&self, input: Input, random: &mut Random) -> Option<ActionIndex> {
        let values = self.values(input);
        roulette((0..self.task.actions).map(|action| values.get(action).unwrap_or(0.0)), random)
    }

    fn learn(&mut self, experience: &Experience, random: &mut Random) {
        // Strength is only meaningful under the roulette that earned it.
        if experience.test {
            return;
        }
        let advocates = self.form_match_set(experience, random);
        let bucket = self.settle(experience, advocates);
        if let Some(previous) =
            self.previous.replace(*experience).filter(|previous| previous.next == Some(experience.input))
        {
            self.pay(&previous, self.discount * bucket);
        }
        if happens(self.breeding_chance, random) {
            self.breed(random);
        }
    }

    fn rule_summaries(&self) -> Vec<RuleSummary> {
        let summary = |&Classifier { when, action, record }| RuleSummary {
            when,
            action,
            prediction: record,
            accurate: None,
            weight: record,
        };
        self.rules.iter().map(summary).collect()
    }

    fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        self.rules.swap(&mut other.rules, action);
        for zcs in [self, other] {
            zcs.total_strength = zcs.rules.iter().map(|rule| f64::from(rule.record)).sum();
        }
    }

    fn refill(&mut self, count: usize, random: &mut Random) {
        (0..count.min(self.capacity.saturating_sub(self.rules.len()))).for_each(|_| self.add_random_rule(0.0, random));
    }

    fn save(&self) -> ZcsMemory {
        ZcsMemory { rules: self.rules.to_vec() }
    }

    fn restore(&mut self, memory: ZcsMemory) -> Result<(), String> {
        (self.rules, self.total_strength) = (ClassifierSet::new(self.task), 0.0);
        for rule in memory.rules {
            rule.check(self.task, (0.0..1e6).contains(&rule.record))?;
            self.add(rule);
        }
        Ok(())
    }
}

impl Zcs {
    fn add(&mut self, rule: Classifier<f32>) {
        self.total_strength += f64::from(rule.record);
        self.rules.push(rule);
    }

    fn add_random_rule(&mut self, strength: f32, random: &mut Random) {
        let when = TernaryCondition::covering(random.random(), self.task.inputs, self.dont_care, random);
        self.add(Classifier { when, action: random.random_range(0..self.task.actions), record: strength });
    }

    fn set_strength(&mut self, place: usize, strength: f32) {
        let strength = strength.max(LEAST_STRENGTH);
        let old = std::mem::replace(self.rules.record_mut(place), strength);
        self.total_strength += f64::from(strength) - f64::from(old);
    }

    /// Finds the match set and counts the classifiers that advocate the action taken. If there are none, or the set is
    /// weak, a new one covers the input first.
    fn form_match_set(&mut self, experience: &Experience, random: &mut Random) -> usize {
        let (advocates, strength) = self.gather(experience);
        let mean = (self.total_strength as f32 / self.rules.len().max(1) as f32).max(LEAST_STRENGTH);
        let action = match advocates {
            0 => experience.action,
            _ if strength < COVERING_THRESHOLD * mean => random.random_range(0..self.task.actions),
            _ => return advocates,
        };
        self.make_room(1, random);
        let when = TernaryCondition::covering(experience.input, self.task.inputs, self.dont_care, random);
        self.add(Classifier { when, action, record: mean });
        self.gather(experience).0
    }

    fn gather(&mut self, experience: &Experience) -> (usize, f32) {
        self.places.clear();
        self.rules.matching(experience.input).fold((0, 0.0), |(advocates, strength), place| {
            self.places.push(place);
            let rule = &self.rules[place];
            (advocates + usize::from(rule.action == experience.action), strength + rule.record)
        })
    }

    /// The advocates fill the bucket, which is returned, and share the reward. The rest of the match set is taxed.
    fn settle(&mut self, experience: &Experience, advocates: usize) -> f32 {
        let share = self.learning_rate * experience.reward / advocates as f32;
        let (mut bucket, mut gain) = (0.0, 0.0);
        for &place in &self.places {
            let Classifier { action, record: old, .. } = self.rules[place];
            let (rate, income, paid_in) =
                [(self.tax, 0.0, 0.0), (self.learning_rate, share, 1.0)][usize::from(action == experience.action)];
            let new = (old - rate * old + income).max(LEAST_STRENGTH);
            *self.rules.record_mut(place) = new;
            (bucket, gain) = (bucket + paid_in * rate * old, gain + (f64::from(new) - f64::from(old)));
        }
        self.total_strength += gain;
        bucket
    }

    /// Shares a payment equally among the rules that advocated a step.
    fn pay(&mut self, step: &Experience, payment: f32) {
        self.rules.gather(step.input, step.action, &mut self.places);
        let share = payment / self.places.len() as f32;
        for member in 0..self.places.len() {
            self.set_strength(self.places[member], self.rules[self.places[member]].record + share);
        }
    }
}
