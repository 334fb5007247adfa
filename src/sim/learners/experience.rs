//! The values that pass in and out of every learner.

use serde::{Deserialize, Serialize};

use super::TernaryCondition;

/// What a learner senses, one bit for each input, the first in the lowest place.
pub type Input = u64;
/// An action's number, from 0.
pub type ActionIndex = usize;

/// A problem has at most this many input bits.
pub const MAX_INPUTS: usize = Input::BITS as usize;
/// A problem has at most this many actions.
pub const MAX_ACTIONS: usize = 8;

/// The size of a problem: all that default settings may depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Task", deny_unknown_fields)]
pub struct Dimensions {
    /// How many bits an input has.
    pub inputs: usize,
    /// How many actions there are to choose from.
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

    /// Whether a reward may come some steps after the action that earned it.
    pub fn is_multi_step(self) -> bool {
        self.depth > 1
    }

    /// The default γ: the customary 0.7, or as much more as brings a tenth of a reward back to the farthest situation.
    pub(super) fn discount(self) -> f32 {
        libm::powf(0.1, 1.0 / self.depth as f32).max(0.7)
    }

    /// Pairs of a situation and an action, counted no further than a learner could hold rules for.
    pub fn niches(self) -> u32 {
        self.situations.min(500) as u32 * self.actions as u32
    }
}

/// One transition to learn from: a state, an action, its reward and the next state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Experience {
    /// What was sensed before the action.
    pub input: Input,
    /// The action that was taken.
    pub action: ActionIndex,
    /// The immediate reward, from 0 to 1.
    pub reward: f32,
    /// What was sensed next. It is `None` if later rewards do not count towards this action.
    pub next: Option<Input>,
    /// Whether the step belongs to a greedy test trial, in which no classifiers are bred.
    pub test: bool,
}

impl Experience {
    /// The Q-learning target: the reward, and the discounted value of the best next action.
    pub(super) fn payoff(&self, discount: f32, values: impl FnOnce(Input) -> Values) -> f32 {
        let future = self.next.and_then(|next| values(next).best());
        self.reward + future.map_or(0.0, |(_, value)| discount * value)
    }
}

/// The payoff that a learner expects of each action, where it has an estimate: its Q-values, or prediction array.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([f32; MAX_ACTIONS]);

impl Values {
    const UNKNOWN: f32 = f32::NEG_INFINITY;

    /// Asks for the value of each action below [`MAX_ACTIONS`].
    pub fn from_fn(mut value: impl FnMut(ActionIndex) -> Option<f32>) -> Self {
        Self(std::array::from_fn(|action| value(action).unwrap_or(Self::UNKNOWN)))
    }

    /// The value of one action, unless the learner has no estimate.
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

/// One classifier or antibody, in terms that all learners share, for an inspector to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleSummary {
    /// The inputs that it matches.
    pub when: TernaryCondition,
    /// The action that it advocates.
    pub action: ActionIndex,
    /// The payoff that it predicts. For a strength-based rule, its share of that payoff.
    pub prediction: f32,
    /// Whether its predictions come true, if the learner keeps count.
    pub accurate: Option<bool>,
    /// How much it counts against the same learner's other rules: its fitness, strength or stimulation.
    pub weight: f32,
}

impl RuleSummary {
    /// Describes its prediction, as in "expects 0.80, accurate".
    pub fn prediction_in_words(&self) -> String {
        let trust = self.accurate.map_or("", |accurate| if accurate { ", accurate" } else { ", rough" });
        format!("expects {:.2}{trust}", self.prediction)
    }
}
