//! The record that every world explains itself with: who proposed what, who won, and who was overruled by whom.
//!
//! Layers are numbered from the top down, as they are drawn. Training builds none of this.

mod explain;

pub use explain::list;
use serde::{Deserialize, Serialize};

use crate::sim::tank::{Actuator, Sense};

/// The name of the layer that the keyboard drives.
pub const YOU: &str = "you";

/// How a tank's layers share an actuator. Only the first is subsumption, and the others show what it buys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arbitration {
    /// The highest layer that proposes something wins.
    #[default]
    Priority,
    /// Each proposal is a vote, and a tie does nothing.
    Vote,
    /// The largest output wins, and the higher of equals. A hand-written rule's output is 1.
    Strongest,
}

impl Arbitration {
    pub const ALL: [Self; 3] = [Self::Priority, Self::Vote, Self::Strongest];

    pub fn is_priority(&self) -> bool {
        *self == Self::Priority
    }

    pub fn label(self) -> &'static str {
        ["priority", "a vote", "the strongest output"][self as usize]
    }
}

/// What one layer senses and asks for in one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerRecord {
    pub name: String,
    pub readings: Vec<Reading>,
    /// Whether its senses gave it anything to act on.
    pub awake: bool,
    pub untrained: bool,
    pub muted: bool,
    /// It proposes what it was told to, whatever it senses.
    pub forced: bool,
    /// How many layers are below it in the brain as it was built. Its colour follows from this.
    pub level: usize,
    /// One for each of the decision's actuators.
    pub outputs: Vec<Output>,
}

impl LayerRecord {
    /// The value of one of a tank's senses, if this layer reads it.
    pub fn reading(&self, sense: Sense) -> Option<f32> {
        self.readings.iter().find(|reading| reading.sense == AnySense::Tank(sense)).map(|reading| reading.value)
    }

    pub fn activity(&self) -> Activity {
        let fates = || {
            self.outputs
                .iter()
                .filter_map(|output| if let Output::Proposes(_, fate) = output { Some(fate) } else { None })
        };
        match fates().next() {
            Some(_) if fates().any(|&fate| fate == Fate::Won) => Activity::InControl,
            Some(_) => Activity::Overruled,
            None if self.muted => Activity::Muted,
            None if self.untrained => Activity::Untrained,
            None if self.awake => Activity::Silent,
            None => Activity::Asleep,
        }
    }
}

/// A layer's part in a step, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It drives at least one actuator.
    InControl,
    Overruled,
    /// It is awake, and proposes nothing.
    Silent,
    Asleep,
    Untrained,
    Muted,
}

impl Activity {
    pub fn label(self) -> &'static str {
        ["in control", "overruled", "silent", "asleep", "untrained", "muted"][self as usize]
    }
}

/// The value of one sense, within ±1.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub sense: AnySense,
    pub value: f32,
}

/// A sense in either world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnySense {
    /// One of a tank's senses, which all its layers share.
    Tank(Sense),
    /// One input bit of an animat's layer, in the words of that layer's behaviour.
    Animat(String),
}

impl AnySense {
    /// Its name in diagrams and tables.
    pub fn label(&self) -> &str {
        match self {
            Self::Tank(sense) => sense.label(),
            Self::Animat(words) => words,
        }
    }
}

/// An actuator in either world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyActuator {
    /// One of a tank's three.
    Tank(Actuator),
    /// An animat's only actuator, which takes any of its six actions.
    Animat,
}

impl AnyActuator {
    /// Its name in diagrams and tables.
    pub fn label(self) -> &'static str {
        if let Self::Tank(actuator) = self { actuator.label() } else { "action" }
    }
}

/// What a layer sends towards one actuator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    /// The layer has no wire to this actuator.
    Unwired,
    Silent,
    /// Proposes an action, named as a user would say it.
    Proposes(&'static str, Fate),
}

/// What became of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    /// This layer's proposal took its place.
    Suppressed {
        by: usize,
    },
    /// This layer silenced it.
    Inhibited {
        by: usize,
    },
    /// As many layers voted against it as for it.
    Tied,
}

/// One step of one agent's hierarchy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    pub actuators: Vec<AnyActuator>,
    pub layers: Vec<LayerRecord>,
    /// The ways in which rules let one layer overrule another, whatever their order.
    pub wires: Vec<Wire>,
    /// Whether every reading is either 0 or 1.
    pub senses_are_flags: bool,
    pub arbitration: Arbitration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    pub from: usize,
    pub to: usize,
    /// It inhibits, and does not suppress.
    pub inhibits: bool,
    pub state: WireState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WireState {
    Idle,
    Firing,
    /// It would overrule the layer that has overruled its own.
    Contradicting,
}

impl Decision {
    /// Where a tank's actuator is among the [`actuators`](Self::actuators), if any layer drives it.
    pub fn index_of(&self, actuator: Actuator) -> Option<usize> {
        self.actuators.iter().position(|&wired| wired == AnyActuator::Tank(actuator))
    }

    /// The layer that drives an actuator, and its action.
    pub fn winner(&self, actuator: usize) -> Option<(usize, &'static str)> {
        self.layers.iter().enumerate().find_map(|(layer, record)| match record.outputs[actuator] {
            Output::Proposes(action, Fate::Won) => Some((layer, action)),
            _ => None,
        })
    }

    /// The highest layer that drives any actuator.
    pub fn in_control(&self) -> Option<usize> {
        (0..self.actuators.len()).filter_map(|actuator| self.winner(actuator)).map(|(layer, _)| layer).min()
    }
}
