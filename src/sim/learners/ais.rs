//! An artificial immune network with reinforcement, after aiNet (de Castro and Von Zuben 2001).
//!
//! An input is an antigen. An antibody pairs a pattern with an action and a value, and each action is valued by its
//! nearest antibody. One that mispredicts an antigen which it does not fit exactly is cloned, and the clones mutate
//! towards the antigen. Near-duplicates suppress each other, so the network stays small.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::classifier_set::Classifier;
use super::condition::random_bits;
use super::{
    ActionIndex, Dimensions, Experience, Input, LearnerSettings, LearningAlgorithm, RuleSummary, TernaryCondition,
    Values,
};
use crate::sim::math::Random;

/// An antigen that differs from every antibody in more than this share of its bits is met by a newcomer.
const RECOGNITION: f32 = 0.3;
/// Rounds of cloning and selection in one response.
const ROUNDS: usize = 4;
/// Antibodies that differ in no more bits than this, and agree in value, are near-duplicates.
const SUPPRESSION_DISTANCE: u32 = 1;

type Antibody = Classifier<AntibodyStatistics>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
pub struct AntibodyStatistics {
    value: f32,
    /// How often it has answered an antigen. Until it has, it affects no choice.
    stimulation: u32,
}

#[derive(Clone, Debug)]
pub struct Ais {
    task: Dimensions,
    /// For each action.
    capacity: usize,
    learning_rate: f32,
    discount: f32,
    tolerance: f32,
    clones: u32,
    /// By action.
    antibodies: Vec<Vec<Antibody>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
pub struct AisMemory {
    antibodies: Vec<Antibody>,
}

impl LearningAlgorithm for Ais {
    type Memory = AisMemory;

    fn new(task: Dimensions, settings: &mut LearnerSettings, _: &mut Random) -> Self {
        let chained = task.is_multi_step();
        Self {
            task,
            capacity: settings.rules.take().unwrap_or((4 * task.niches()).max(16)) as usize / task.actions,
            learning_rate: settings.learning_rate.take().unwrap_or(if chained { 0.5 } else { 0.1 }),
            discount: settings.discount.take().unwrap_or(task.discount()),
            tolerance: settings.tolerance.take().unwrap_or(if chained { 0.001 } else { 0.02 }),
            clones: settings.clones.take().unwrap_or(10),
            antibodies: vec![Vec::new(); task.actions],
        }
    }

    fn values(&self, input: Input) -> Values {
        Values::from_fn(|action| {
            let antibodies = self.antibodies.get(action)?;
            nearest(antibodies, input, 1).map(|(_, place)| antibodies[place].record.value)
        })
    }

    fn learn(&mut self, experience: &Experience, random: &mut Random) {
        let payoff = experience.payoff(self.discount, |next| self.values(next));
        let newcomer = AntibodyStatistics { value: payoff, stimulation: 1 };
        let reach = (RECOGNITION * self.task.inputs as f32) as u32;
        let antibodies = &mut self.antibodies[experience.action];
        let Some((distance, place)) =
            nearest(antibodies, experience.input, 0).filter(|&(distance, _)| distance <= reach)
        else {
            return self.admit(experience.input, experience.action, newcomer);
        };
        let Classifier { when, record, .. } = &mut antibodies[place];
        if distance == 0 || record.stimulation == 0 || (payoff - record.value).abs() <= self.tolerance {
            record.stimulation = record.stimulation.saturating_add(1);
            record.value += self.learning_rate.max(1.0 / record.stimulation as f32) * (payoff - record.value);
        } else {
            let parent = when.bits;
            let clone = self.mature(parent, experience.input, random);
            if clone != parent {
                self.admit(clone, experience.action, newcomer);
            }
        }
    }

    fn rule_summaries(&self) -> Vec<RuleSummary> {
        let summary = |&Classifier { when, action, record }: &Antibody| RuleSummary {
            when,
            action,
            prediction: record.value,
            accurate: None,
            weight: record.stimulation as f32,
        };
        self.antibodies.iter().flatten().map(summary).collect()
    }

    fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        std::mem::swap(&mut self.antibodies[action], &mut other.antibodies[action]);
    }

    fn refill(&mut self, count: usize, random: &mut Random) {
        for _ in 0..count {
            let when = TernaryCondition::exactly(random.random(), self.task.inputs);
            let action = random.random_range(0..self.task.actions);
            let antibodies = &mut self.antibodies[action];
            if antibodies.len() < self.capacity && antibodies.iter().all(|antibody| antibody.when != when) {
                antibodies.push(Classifier { when, action, record: AntibodyStatistics { value: 0.0, stimulation: 0 } });
            }
        }
    }

    fn save(&self) -> AisMemory {
        AisMemory { antibodies: self.antibodies.concat() }
    }

    fn restore(&mut self, memory: AisMemory) -> Result<(), String> {
        self.antibodies.iter_mut().for_each(Vec::clear);
        for antibody in memory.antibodies {
            antibody.check(self.task, antibody.record.value.is_finite())?;
            self.antibodies[antibody.action].push(antibody);
        }
        Ok(())
    }
}

impl Ais {
    /// Clonal selection: the worse a pattern fits the antigen, the more its clones mutate. The best is kept.
    fn mature(&self, mut pattern: Input, antigen: Input, random: &mut Random) -> Input {
        for _ in 0..ROUNDS {
            let mutation = distance(pattern, antigen) as f32 / self.task.inputs as f32;
            let clones = (0..self.clones).map(|_| pattern ^ random_bits(self.task.inputs, mutation, random));
            pattern = [pattern].into_iter().chain(clones).min_by_key(|&it| distance(it, antigen)).unwrap_or(pattern);
        }
        pattern
    }

    /// Adds an antibody. It suppresses unproven near-duplicates and, when room is short, the least stimulated.
    fn admit(&mut self, pattern: Input, action: ActionIndex, record: AntibodyStatistics) {
        let antibodies = &mut self.antibodies[action];
        antibodies.retain(|other| {
            let near = distance(other.when.bits, pattern) <= SUPPRESSION_DISTANCE;
            !(near && other.record.stimulation <= 1 && (other.record.value - record.value).abs() <= self.tolerance)
        });
        if antibodies.len() >= self.capacity {
            let idlest = (0..antibodies.len()).min_by_key(|&place| antibodies[place].record.stimulation);
            antibodies.remove(idlest.unwrap_or(0));
        }
        antibodies.push(Classifier { when: TernaryCondition::exactly(pattern, self.task.inputs), action, record });
    }
}

fn distance(a: Input, b: Input) -> u32 {
    (a ^ b).count_ones()
}

/// The distance and place of the nearest antibody with at least this much stimulation.
fn nearest(antibodies: &[Antibody], antigen: Input, stimulation: u32) -> Option<(u32, usize)> {
    let mut able = antibodies.iter().enumerate().filter(|(_, antibody)| antibody.record.stimulation >= stimulation);
    // Most antigens have been met before, and equality is much cheaper to test than distance.
    let exact = able.clone().find(|(_, antibody)| antibody.when.bits == antigen).map(|(place, _)| (0, place));
    exact.or_else(|| able.by_ref().map(|(place, antibody)| (distance(antibody.when.bits, antigen), place)).min())
}
