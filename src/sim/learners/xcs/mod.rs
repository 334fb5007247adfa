//! XCS: rules compete on how accurately they predict payoff (Wilson 1995, as specified by Butz and Wilson 2001).

mod breed;
mod parameters;
mod population;

use parameters::Parameters;
use population::{ClassifierStatistics, Population, XcsClassifier};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    ActionIndex, Dimensions, Experience, Input, LearnerSettings, LearningAlgorithm, MAX_ACTIONS, RuleSummary,
    TernaryCondition, Values,
};
use crate::sim::math::Random;

/// The prediction, error and fitness of a rule made by covering.
const INITIAL: f32 = 0.01;

#[derive(Clone, Debug)]
pub struct Xcs {
    task: Dimensions,
    parameters: Parameters,
    population: Population,
    /// Exploring steps so far.
    time: u64,
    /// The places of the rules that advocated the latest action. Kept to spare an allocation.
    action_set: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
pub struct XcsMemory {
    time: u64,
    mean_fitness: f32,
    rules: Vec<XcsClassifier>,
}

impl LearningAlgorithm for Xcs {
    type Memory = XcsMemory;

    fn new(task: Dimensions, settings: &mut LearnerSettings, _: &mut Random) -> Self {
        let parameters = Parameters::new(task, settings);
        Self { task, parameters, population: Population::new(task, INITIAL), time: 0, action_set: Vec::new() }
    }

    fn values(&self, input: Input) -> Values {
        let mut sums = [(0.0, 0.0); MAX_ACTIONS];
        self.population.matching(input).for_each(|place| {
            let XcsClassifier { action, record, .. } = &self.population[place];
            sums[*action].0 += record.prediction * record.fitness;
            sums[*action].1 += record.fitness;
        });
        Values::from_fn(|action| (sums[action].1 > 0.0).then(|| sums[action].0 / sums[action].1))
    }

    fn learn(&mut self, experience: &Experience, random: &mut Random) {
        let payoff = experience.payoff(self.parameters.discount, |next| self.values(next));
        self.form_action_set(experience, random);
        self.update(payoff);
        if self.parameters.set_subsumption {
            self.subsume_action_set(experience);
        }
        if !experience.test {
            self.time += 1;
            self.breed_if_due(experience, random);
            self.population.tick(self.time);
        }
        self.population.trim(self.parameters.rules, random);
    }

    fn rule_summaries(&self) -> Vec<RuleSummary> {
        let summary = |&XcsClassifier { when, action, record }: &XcsClassifier| RuleSummary {
            when,
            action,
            prediction: record.prediction,
            accurate: Some(record.experience > 0 && record.error < self.parameters.tolerance),
            weight: record.fitness,
        };
        self.population.iter().map(summary).collect()
    }

    fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        self.population.swap(&mut other.population, action);
    }

    fn refill(&mut self, count: usize, random: &mut Random) {
        for _ in 0..count.min(self.parameters.rules.saturating_sub(self.population.numerosity()) as usize) {
            self.cover(random.random(), random.random_range(0..self.task.actions), 0.0, random);
        }
    }

    fn save(&self) -> XcsMemory {
        XcsMemory { time: self.time, mean_fitness: self.population.mean_fitness(), rules: self.population.to_vec() }
    }

    fn restore(&mut self, memory: XcsMemory) -> Result<(), String> {
        // Swaps can leave each action with a whole population's rules, until the next update trims them.
        let numerosity: u64 = memory.rules.iter().map(|rule| u64::from(rule.record.numerosity)).sum();
        if numerosity > u64::from(self.parameters.rules) * self.task.actions as u64 || memory.time >= 1 << 40 {
            return Err("the time, or the number of copies, is too large".into());
        }
        self.time = memory.time;
        self.population = Population::new(self.task, memory.mean_fitness);
        for rule in memory.rules {
            rule.check(self.task, rule.record.is_sound(self.parameters.rules))?;
            self.population.push(rule);
        }
        Ok(())
    }
}

impl Xcs {
    /// Finds the classifiers that advocate the action taken, first covering every action that has none.
    fn form_action_set(&mut self, experience: &Experience, random: &mut Random) {
        let advocated = self.population.gather(experience.input, experience.action, &mut self.action_set);
        for action in (0..self.task.actions).filter(|&action| !advocated[action]) {
            if action == experience.action {
                self.action_set.push(self.population.len());
            }
            self.cover(experience.input, action, INITIAL, random);
        }
    }

    fn cover(&mut self, input: Input, action: ActionIndex, fitness: f32, random: &mut Random) {
        let when = TernaryCondition::covering(input, self.task.inputs, self.parameters.dont_care, random);
        let (prediction, error, time_stamp) = (INITIAL, INITIAL, self.time);
        let record = ClassifierStatistics {
            prediction,
            error,
            fitness,
            numerosity: 1,
            experience: 0,
            action_set_size: 1.0,
            time_stamp,
        };
        self.population.push(XcsClassifier { when, action, record });
    }

    fn update(&mut self, payoff: f32) {
        let parameters = &self.parameters;
        let (mut numerosity, mut fitness, mut accuracy) = (0, f32::MIN_POSITIVE, f32::MIN_POSITIVE);
        for &place in &self.action_set {
            numerosity += self.population[place].record.numerosity;
            fitness += self.population[place].record.fitness;
        }
        for &place in &self.action_set {
            let record = self.population.estimates_mut(place);
            record.experience = record.experience.saturating_add(1);
            // A young rule takes the plain mean of what it has seen.
            let rate = parameters.learning_rate.max(1.0 / record.experience as f32);
            let settled = parameters.gradient && rate == parameters.learning_rate;
            let pull = if settled { rate * record.fitness / fitness } else { rate };
            let miss = payoff - record.prediction;
            record.error = flushed(record.error + rate * (miss.abs() - record.error));
            record.prediction = flushed(record.prediction + pull * miss);
            record.action_set_size += rate * (numerosity as f32 - record.action_set_size);
            accuracy += parameters.accuracy(record);
        }
        for &place in &self.action_set {
            self.population.edit(place, |record| {
                record.fitness += parameters.learning_rate * (parameters.accuracy(record) / accuracy - record.fitness);
            });
        }
    }

    /// The most general accurate rule of the action set absorbs those that it includes.
    fn subsume_action_set(&mut self, experience: &Experience) {
        let able = self.action_set.iter().filter(|&&place| self.parameters.can_subsume(&self.population[place].record));
        let Some(&general) = able.min_by_key(|&&place| self.population[place].when.care.count_ones()) else { return };
        let when = self.population[general].when;
        self.action_set.retain(|&place| when.is_more_general(self.population[place].when));
        let absorbed: u32 = self.action_set.iter().map(|&place| self.population[place].record.numerosity).sum();
        self.population.edit(general, |record| record.numerosity += absorbed);
        self.action_set.iter().rev().for_each(|&place| self.population.remove(place));
        self.population.gather(experience.input, experience.action, &mut self.action_set);
    }
}

/// An estimate that decays towards zero would become subnormal, which many processors handle very slowly.
fn flushed(estimate: f32) -> f32 {
    if estimate.abs() < 1e-12 { 0.0 } else { estimate }
}
