//! A learner of any kind, with what is common to them all: choosing, checking, saving and loading.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{
    ActionIndex, BadSetting, Dimensions, Engine, Experience, Input, LearnerKind, LearnerSettings, Memory, RuleSummary,
    Values,
};
use super::{MAX_ACTIONS, MAX_INPUTS};
use crate::sim::math::{Random, Seed};

/// A reinforcement learner of any [kind](LearnerKind), with all that it has learned.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Learner {
    task: Dimensions,
    settings: Arc<LearnerSettings>,
    updates: u64,
    engine: Engine,
}

impl Learner {
    /// A learner that knows nothing. It refuses a setting that is out of range, or that its kind does not use.
    pub fn new(
        kind: LearnerKind,
        task: Dimensions,
        settings: LearnerSettings,
        random: &mut Random,
    ) -> Result<Self, BadSetting> {
        settings.check()?;
        let mut unused = LearnerSettings { version: None, exploration: None, ..settings };
        let engine = Engine::new(kind, task, &mut unused, random);
        match unused.first_given() {
            Some(name) => Err(BadSetting { name, problem: format!("is not a setting of {kind}") }),
            None => Ok(Self { task, settings: Arc::new(settings), updates: 0, engine }),
        }
    }

    /// The algorithm that it runs.
    pub fn kind(&self) -> LearnerKind {
        self.engine.kind()
    }

    /// The size of the problem that it was made for.
    pub fn task(&self) -> Dimensions {
        self.task
    }

    /// How many experiences it has learned from.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    /// The payoff that it expects of each action for this input.
    pub fn values(&self, input: Input) -> Values {
        self.engine.values(input)
    }

    /// The action that it expects most of, unless it knows nothing about this input.
    pub fn best(&self, input: Input) -> Option<ActionIndex> {
        self.values(input).best().map(|(action, _)| action)
    }

    /// The best action, or any if it knows none.
    pub fn exploit(&self, input: Input, random: &mut Random) -> ActionIndex {
        self.best(input).unwrap_or_else(|| random.random_range(0..self.task.actions))
    }

    /// Chooses an action in an exploring trial: at random, unless its algorithm or its settings say otherwise.
    pub fn explore(&self, input: Input, random: &mut Random) -> ActionIndex {
        if self.settings.exploration.is_some_and(|share| random.random::<f32>() >= share) {
            return self.exploit(input, random);
        }
        self.engine.explore(input, random).unwrap_or_else(|| random.random_range(0..self.task.actions))
    }

    /// Updates its estimates from one action and what came of it.
    pub fn learn(&mut self, experience: &Experience, random: &mut Random) {
        self.updates = self.updates.saturating_add(1);
        self.engine.learn(experience, random);
    }

    /// Its classifiers, the weightiest first. Networks have none, so show their [`values`](Self::values).
    pub fn rule_summaries(&self) -> Vec<RuleSummary> {
        let mut rule_summaries = self.engine.rule_summaries();
        rule_summaries.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        rule_summaries
    }

    /// Exchanges all that the two know about these actions. False, and no change, unless they are alike in kind,
    /// task and settings.
    pub fn swap(&mut self, other: &mut Self, actions: &[ActionIndex]) -> bool {
        let alike = (self.kind(), self.task, &self.settings) == (other.kind(), other.task, &other.settings);
        if alike {
            actions.iter().for_each(|&action| self.engine.swap(&mut other.engine, action));
        }
        alike
    }

    /// Adds up to `count` random classifiers where there is room. They affect no choice until they have been tried.
    pub fn refill(&mut self, count: usize, random: &mut Random) {
        self.engine.refill(count, random);
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Learner", deny_unknown_fields)]
struct Saved {
    task: Dimensions,
    #[serde(default)]
    settings: LearnerSettings,
    #[serde(rename = "lessons")]
    updates: u64,
    knows: Memory,
}

impl From<Learner> for Saved {
    fn from(Learner { task, settings, updates, engine }: Learner) -> Self {
        Self { task, settings: Arc::unwrap_or_clone(settings), updates, knows: engine.save() }
    }
}

impl TryFrom<Saved> for Learner {
    type Error = String;

    fn try_from(Saved { task, settings, updates, knows }: Saved) -> Result<Self, String> {
        if !(1..=MAX_INPUTS).contains(&task.inputs) || !(2..=MAX_ACTIONS).contains(&task.actions) {
            return Err(format!("a task has 1 to {MAX_INPUTS} inputs and 2 to {MAX_ACTIONS} actions"));
        }
        let blank = Self::new(knows.kind(), task, settings, &mut Seed(0).stream());
        let mut learner = Self { updates, ..blank.map_err(|error| error.to_string())? };
        learner.engine.restore(knows)?;
        Ok(learner)
    }
}

impl std::fmt::Display for LearnerKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
