//! One layer of an animat: a behaviour, and the policy that chooses its actions.
//!
//! A layer learns as in a contextual bandit. Each action is judged by its own reward alone, so the discount γ is in
//! effect 0. It explores ε-greedily.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Behaviour, InputCode, Learning, Percept, Wakes};
use crate::sim::learners::{Dimensions, Experience, Learner, LearnerKind, LearnerSettings};
use crate::sim::math::Random;
use crate::sim::message;

/// ε, the share of steps that explore, falls from the first to the second over this many updates.
const EXPLORATION: (f32, f32, u64) = (0.5, 0.05, 3000);
/// A step's reward under this is hardly better than nothing.
const WORTHWHILE: f32 = 0.15;

/// What maps a layer's input to an action.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Policy {
    /// A learner chooses. It is shared until it learns, so that copying a mind or a game is cheap.
    Learner(#[serde(with = "message::shared")] Arc<Learner>),
    /// A hand-written policy chooses. It is the baseline for full [skill](super::Nursery::skill).
    Script,
    /// Every action is equally likely. This is the baseline for no skill.
    Random,
    /// A table holds a learner's best action for every input. It neither explores nor learns.
    Frozen(Arc<[Option<Action>]>),
}

impl Policy {
    /// A policy that acts as this one does with learning off, and faster.
    pub fn frozen(&self) -> Self {
        let Self::Learner(learner) = self else { return self.clone() };
        Self::Frozen(
            (0..1 << learner.task().inputs).map(|input| learner.best(input).map(|it| Action::ALL[it])).collect(),
        )
    }

    /// Its learner, if it is one.
    pub fn into_learner(self) -> Option<Arc<Learner>> {
        if let Self::Learner(learner) = self { Some(learner) } else { None }
    }
}

/// What a layer has earned in one life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RewardTotals {
    /// The steps in which it was in control.
    pub steps: u32,
    /// The sum of their rewards, each from −1 to 1.
    pub reward: f32,
    /// How many of them ended at the distance from its target that it aims for.
    pub arrivals: u32,
}

/// One layer of an animat's hierarchy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnimatLayer {
    /// When it wakes, what it senses and what it is rewarded for.
    #[serde(with = "message::shared")]
    pub behaviour: Arc<Behaviour>,
    /// What chooses its action while it is awake.
    pub policy: Policy,
    /// Whether it has been switched off, so that it never wakes.
    pub muted: bool,
    /// What it has earned so far.
    pub rewards: RewardTotals,
}

impl AnimatLayer {
    /// A layer that is not muted, and has earned nothing.
    pub fn new(behaviour: Arc<Behaviour>, policy: Policy) -> Self {
        Self { behaviour, policy, muted: false, rewards: RewardTotals::default() }
    }

    /// A layer that is always awake and always proposes `action`. Rules know it by the names of `like`.
    pub fn stuck(like: &Behaviour, action: Action) -> Self {
        let (name, also) = (like.name.clone(), like.also.clone());
        let behaviour =
            Behaviour { name, also, wakes: Wakes::Always, reads: InputCode::Nothing, ..Behaviour::default() };
        Self::new(behaviour.into(), Policy::Frozen([Some(action); 2].into()))
    }

    /// A layer with a new learner of this kind, whose settings suit the behaviour.
    pub fn untrained(behaviour: Arc<Behaviour>, kind: LearnerKind, random: &mut Random) -> Self {
        let task = behaviour.reads.task();
        let learner = Learner::new(kind, task, settings(kind, task), random).expect("the settings suit it");
        Self::new(behaviour, Policy::Learner(learner.into()))
    }

    /// Its learner, unless its policy is of another sort.
    pub fn learner(&self) -> Option<&Learner> {
        if let Policy::Learner(learner) = &self.policy { Some(learner) } else { None }
    }

    /// Whether it has a learner that has learned from at least one step.
    pub fn is_trained(&self) -> bool {
        self.learner().is_some_and(|learner| learner.updates() > 0)
    }

    /// All randomness comes from `random_bits`, so asking a layer for its proposal changes nothing.
    pub(super) fn propose(&self, percept: Percept, learning: Learning, random_bits: u64) -> Action {
        let fraction = |bits: u64| f32::from(bits as u16) / 65536.0;
        let any = Action::ALL[usize::from((random_bits >> 48) as u16) % Action::ALL.len()];
        if fraction(random_bits) < self.behaviour.whim {
            return if random_bits >> 32 & 1 == 0 { Action::Left } else { Action::Right };
        }
        match &self.policy {
            Policy::Learner(learner) => {
                let explores =
                    |value| learning == Learning::On && fraction(random_bits >> 16) < exploration(learner, value);
                // It would explore whatever its values are, so they are not worked out.
                if explores(f32::MAX) {
                    return any;
                }
                let best = learner.values(percept.input.into()).best().filter(|&(_, value)| !explores(value));
                best.map_or(any, |(action, _)| Action::ALL[action])
            }
            Policy::Script => self.behaviour.script(percept),
            Policy::Random => any,
            Policy::Frozen(actions) => actions[usize::from(percept.input)].unwrap_or(any),
        }
    }

    pub(super) fn learn(&mut self, percept: Percept, action: Action, reward: f32, random: &mut Random) {
        if let Policy::Learner(learner) = &mut self.policy {
            let (input, action) = (percept.input.into(), action as usize);
            let experience = Experience { input, action, reward: payoff(reward), next: None, test: false };
            Arc::make_mut(learner).learn(&experience, random);
        }
    }
}

/// Where a layer needs other settings than the classic problems do.
fn settings(kind: LearnerKind, task: Dimensions) -> LearnerSettings {
    match kind {
        // A broad rule lends the strength that it earned in one situation to its action in others. Wilson's
        // roulette gets past that, and a layer that follows its strongest action does not.
        LearnerKind::Lcs => LearnerSettings {
            rules: Some((4 * task.niches()).clamp(30, 1000)),
            dont_care: Some(0.025),
            breeding_period: Some(100),
            ..LearnerSettings::default()
        },
        // Rare situations would be left to broad rules for longer than a nursery lasts.
        LearnerKind::Xcs => LearnerSettings { dont_care: Some(0.2), mutation: Some(0.1), ..LearnerSettings::default() },
        _ => LearnerSettings::default(),
    }
}

/// Maps a reward within ±1 to what a learner is paid, from 0 to 1. A useless step pays little, and a bad one nothing:
/// if the middle paid half, a good action would be hardly stronger than any other.
fn payoff(reward: f32) -> f32 {
    (0.2 + 0.8 * reward).max(0.0)
}

/// Where even its best action has stopped paying, a layer explores as it did when young. Otherwise it would take
/// hundreds of visits to find what pays after the world has changed.
fn exploration(learner: &Learner, best_value: f32) -> f32 {
    let (first, last, updates) = EXPLORATION;
    let youth = updates.saturating_sub(learner.updates()) as f32 / updates as f32;
    if best_value < payoff(WORTHWHILE) { first } else { last + (first - last) * youth }
}
