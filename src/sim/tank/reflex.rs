//! The rules of a layer that is written by hand. They are typed in degrees, pixels and steps.

use serde::{Deserialize, Serialize};

use super::{Actuator, Condition};

/// When its condition holds, it acts for `steps` steps and then goes through `then`, whatever happens meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
pub struct Reflex {
    #[serde(default)]
    pub when: Condition,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Drive>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Steer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<Trigger>,
    #[serde(default = "one")]
    pub steps: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Phase>,
}

/// One part of a timed sequence. With no action, it is a pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Drive>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Steer>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<Trigger>,
    #[serde(default = "one")]
    pub steps: u32,
}

fn one() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drive {
    Ahead,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Steer {
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    Fire,
    Hold,
}

impl Reflex {
    /// Its own actions, and then the rest.
    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        let &Self { r#move, turn, fire, steps, .. } = self;
        std::iter::once(Phase { r#move, turn, fire, steps }).chain(self.then.iter().copied())
    }

    /// How many steps it lasts.
    pub fn length(&self) -> u32 {
        self.phases().map(|phase| phase.steps).sum()
    }

    pub fn drives(&self, actuator: Actuator) -> bool {
        self.phases().any(|phase| phase.push(actuator).is_some())
    }
}

impl Phase {
    /// Whether it pushes an actuator the positive way, if it pushes it at all.
    pub fn push(self, actuator: Actuator) -> Option<bool> {
        match actuator {
            Actuator::Move => self.r#move.map(|way| way == Drive::Ahead),
            Actuator::Turn => self.turn.map(|way| way == Steer::Right),
            Actuator::Fire => self.fire.map(|way| way == Trigger::Fire),
        }
    }
}
