//! What learners are told, and what they tell.

use serde::{Deserialize, Serialize};

use super::TernaryCondition;

/// What a learner senses, one bit for each input, the first in the lowest place.
pub type Input = u64;
/// An action's number, from 0.
pub type ActionIndex = usize;

pub const MAX_INPUTS: usize = Input::BITS as usize;
pub const MAX_ACTIONS: usize = 8;

/// The size of a problem: all that default settings may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Task", deny_unknown_fields)]
pub struct Dimensions {
    pub inputs: usize,
    pub actions: usize,
    /// How many different inputs can occur.
    pub situations: u64,
    /// The most steps that can lie between a good action and its reward; 1 when rewards are immediate.
    pub depth: u32,
}

impl Dimensions {
    /// A task in which any input can occur and each action is rewarded at once.
    pub fn single_step(inputs: usize, actions: usize) -> Self {
        Self { inputs, actions, situations: 2u64.saturating_pow(inputs as u32), depth: 1 }
    }

    pub fn is_multi_step(self) -> bool {
        self.depth > 1
    }

    /// The customary 0.7, or as much more as brings a tenth of a reward back to the farthest situation.
    pub(super) fn discount(self) -> f32 {
        libm::powf(0.1, 1.0 / self.depth as f32).max(0.7)
    }

    /// Pairs of a situation and an action, counted no further than a learner could hold rules for.
    pub fn niches(self) -> u32 {
        self.situations.min(500) as u32 * self.actions as u32
    }
}

/// One action and what came of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Experience {
    pub input: Input,
    pub action: ActionIndex,
    /// From 0 to 1.
    pub reward: f32,
    /// What was sensed next, if later rewards count towards this action.
    pub next: Option<Input>,
    /// Whether the step belongs to a test, from which no rules are bred.
    pub test: bool,
}

impl Experience {
    /// The Q-learning target: the reward, and the discounted value of the best next action.
    pub(super) fn payoff(&self, discount: f32, values: impl FnOnce(Input) -> Values) -> f32 {
        let future = self.next.and_then(|next| values(next).best());
        self.reward + future.map_or(0.0, |(_, value)| discount * value)
    }
}

/// The payoff that a learner expects of each action, where it has an opinion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([f32; MAX_ACTIONS]);

impl Values {
    const UNKNOWN: f32 = f32::NEG_INFINITY;

    pub fn from_fn(mut value: impl FnMut(ActionIndex) -> Option<f32>) -> Self {
        Self(std::array::from_fn(|action| value(action).unwrap_or(Self::UNKNOWN)))
    }

    pub fn get(&self, action: ActionIndex) -> Option<f32> {
        Some(self.0[action]).filter(|&value| value > Self::UNKNOWN)
    }

    /// The first of the actions with the highest value.
    pub fn best(&self) -> Option<(ActionIndex, f32)> {
        let higher = |best: (ActionIndex, f32), next: (ActionIndex, f32)| if next.1 > best.1 { next } else { best };
        let (action, value) = self.0.into_iter().enumerate().fold((0, Self::UNKNOWN), higher);
        (value > Self::UNKNOWN).then_some((action, value))
    }
}

/// One rule, as an inspector shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleSummary {
    pub when: TernaryCondition,
    pub action: ActionIndex,
    /// The payoff that it predicts. For a strength-based rule, its share of that payoff.
    pub prediction: f32,
    /// Whether its predictions come true, if the learner keeps count.
    pub accurate: Option<bool>,
    /// How much say it has, against the same learner's other rules. Untried rules have none.
    pub weight: f32,
}

impl RuleSummary {
    /// "expects 0.80, accurate".
    pub fn prediction_in_words(&self) -> String {
        let trust = self.accurate.map_or("", |accurate| if accurate { ", accurate" } else { ", rough" });
        format!("expects {:.2}{trust}", self.prediction)
    }
}
