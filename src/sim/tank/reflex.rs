//! The rules of a layer that is written by hand. They are typed in degrees, pixels and steps.

use serde::{Deserialize, Serialize};

use super::{Actuator, Condition};

/// One hand-written rule. When its condition holds, it acts for `steps` steps and then goes through `then`, whatever
/// happens meanwhile. The default always holds, and asks for nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
pub struct Reflex {
    /// The condition that starts it, unless it is running already.
    #[serde(default)]
    pub when: Condition,
    /// What it asks of the move actuator, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Drive>,
    /// What it asks of the turn actuator, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Steer>,
    /// What it asks of the cannon, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<Trigger>,
    /// For how many steps it asks for these.
    #[serde(default = "one")]
    pub steps: u32,
    /// The phases that follow, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub then: Vec<Phase>,
}

/// One part of a timed sequence. With no action, it is a pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// What it asks of the move actuator, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#move: Option<Drive>,
    /// What it asks of the turn actuator, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<Steer>,
    /// What it asks of the cannon, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<Trigger>,
    /// How many steps the phase lasts.
    #[serde(default = "one")]
    pub steps: u32,
}

fn one() -> u32 {
    1
}

/// An action of the move actuator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drive {
    /// Moves the way that the tank faces.
    Ahead,
    /// Moves the opposite way, at the same speed.
    Back,
}

/// An action of the turn actuator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Steer {
    /// Turns clockwise.
    Right,
    /// Turns anticlockwise.
    Left,
}

/// An action of the fire actuator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    /// Fires, if the cannon has reloaded.
    Fire,
    /// Does not fire, and so keeps lower layers from firing.
    Hold,
}

impl Default for Reflex {
    fn default() -> Self {
        Self { when: Condition::Always, r#move: None, turn: None, fire: None, steps: one(), then: Vec::new() }
    }
}

impl Reflex {
    /// Its own actions as a first phase, and then the phases that follow.
    pub fn phases(&self) -> impl Iterator<Item = Phase> {
        let &Self { r#move, turn, fire, steps, .. } = self;
        std::iter::once(Phase { r#move, turn, fire, steps }).chain(self.then.iter().copied())
    }

    /// How many steps it lasts.
    pub fn length(&self) -> u32 {
        self.phases().map(|phase| phase.steps).sum()
    }

    /// Whether any of its phases asks something of this actuator.
    pub fn drives(&self, actuator: Actuator) -> bool {
        self.phases().any(|phase| phase.push(actuator).is_some())
    }
}

impl Phase {
    /// What it asks of an actuator, if anything: `true` for ahead, right or fire, and `false` for their opposites.
    pub fn push(self, actuator: Actuator) -> Option<bool> {
        match actuator {
            Actuator::Move => self.r#move.map(|way| way == Drive::Ahead),
            Actuator::Turn => self.turn.map(|way| way == Steer::Right),
            Actuator::Fire => self.fire.map(|way| way == Trigger::Fire),
        }
    }
}
