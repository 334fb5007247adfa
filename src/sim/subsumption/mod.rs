//! The record of one step of a hierarchy, in either world: who proposed what, who won, and who overruled whom.
//!
//! Layers are numbered from the top down, as they are drawn. Only viewers ask for a [`Decision`]; training builds none.

mod explain;

pub use explain::list;
use serde::{Deserialize, Serialize};

use crate::sim::animat::Action;
use crate::sim::tank::{Actuator, Sense};

/// The name of the layer that the keyboard drives.
pub const YOU: &str = "you";

/// How one of a tank's proposals is chosen for each actuator. Only priority is subsumption, and the others are there to
/// compare it with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arbitration {
    /// The highest layer that proposes something wins.
    #[default]
    Priority,
    /// Each proposal is a vote, and a tie does nothing.
    Vote,
    /// The largest output wins, and a tie goes to the higher layer. A hand-written rule's output counts as 1.
    Strongest,
}

impl Arbitration {
    /// Every kind of arbitration, in the order in which menus list them.
    pub const ALL: [Self; 3] = [Self::Priority, Self::Vote, Self::Strongest];

    /// Whether the order of the layers decides, as it does in subsumption.
    pub fn is_priority(&self) -> bool {
        *self == Self::Priority
    }

    /// The words that complete "arbitration by".
    pub fn label(self) -> &'static str {
        ["priority", "a vote", "the strongest output"][self as usize]
    }
}

/// What one layer senses and asks for in one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LayerRecord {
    /// The name that the scene gives the layer.
    pub name: String,
    /// The senses that it reads, in the order of its inputs.
    pub readings: Vec<Reading>,
    /// Whether its senses gave it anything to act on.
    pub awake: bool,
    /// Whether it has learned nothing yet. An untrained network proposes nothing.
    pub untrained: bool,
    /// Whether it has been switched off, so that it proposes nothing.
    pub muted: bool,
    /// Whether a what-if makes it propose a fixed action, whatever it senses.
    pub forced: bool,
    /// How many layers are below it in the brain as it was built. Its colour follows from this.
    pub level: usize,
    /// What it sends towards each of the decision's [`actuators`](Decision::actuators).
    pub outputs: Vec<Output>,
}

impl LayerRecord {
    /// The value of one of a tank's senses, if this layer reads it.
    pub fn reading(&self, sense: Sense) -> Option<f32> {
        self.readings.iter().find(|reading| reading.sense == AnySense::Tank(sense)).map(|reading| reading.value)
    }

    /// Sums up its part in the step.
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
    /// It won at least one actuator.
    InControl,
    /// It proposed something, and lost every actuator.
    Overruled,
    /// It is awake, and proposes nothing.
    Silent,
    /// It senses nothing to act on.
    Asleep,
    /// It proposes nothing because it has not been trained.
    Untrained,
    /// It proposes nothing because it has been switched off.
    Muted,
}

impl Activity {
    /// The word that diagrams print in the layer's box.
    pub fn label(self) -> &'static str {
        ["in control", "overruled", "silent", "asleep", "untrained", "muted"][self as usize]
    }
}

/// What one layer read from one sense.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// The sense that was read.
    pub sense: AnySense,
    /// The value, from −1 to 1. It is zero when there is nothing to sense.
    pub value: f32,
}

/// A sense in either world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    /// The layer has no wire to this actuator.
    Unwired,
    /// The layer could drive this actuator, but proposes nothing for it now.
    Silent,
    /// The layer proposes an action, which is named as a user would say it.
    Proposes(#[serde(deserialize_with = "action_name")] ActionName, Fate),
}

/// The words for an action of either world.
pub type ActionName = &'static str;

fn action_name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<ActionName, D::Error> {
    let name = String::deserialize(deserializer)?;
    let mut known = Actuator::ALL.into_iter().flat_map(Actuator::actions).chain(Action::ALL.map(Action::name));
    known.find(|&it| it == name).ok_or_else(|| serde::de::Error::custom(format_args!("`{name}` is no action")))
}

/// What became of a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// The actuator carried it out.
    Won,
    /// Another layer's proposal took its place.
    Suppressed {
        /// The number of the layer that suppressed it.
        by: usize,
    },
    /// Another layer blocked it, and put nothing in its place.
    Inhibited {
        /// The number of the layer that inhibited it.
        by: usize,
    },
    /// As many layers voted against it as for it.
    Tied,
}

/// One step of one agent's hierarchy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    /// The actuators that any layer drives.
    pub actuators: Vec<AnyActuator>,
    /// Each layer's part, from the top down.
    pub layers: Vec<LayerRecord>,
    /// The ways in which rules let one layer overrule another, whatever their order.
    pub wires: Vec<Wire>,
    /// Whether every reading is either 0 or 1.
    pub senses_are_flags: bool,
    /// How the winners were chosen.
    pub arbitration: Arbitration,
}

/// A connection by which one layer can overrule another, apart from their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wire {
    /// The number of the layer that overrules.
    pub from: usize,
    /// The number of the layer that is overruled.
    pub to: usize,
    /// Whether it inhibits. Otherwise it suppresses.
    pub inhibits: bool,
    /// What it did in this step.
    pub state: WireState,
}

/// What a wire did in one step. Where several rules share a wire, the greatest state is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WireState {
    /// It overruled nothing.
    Idle,
    /// It overruled the layer that it leads to.
    Firing,
    /// Its rule held, but the layer that it leads to had already overruled the layer that it comes from.
    Contradicting,
}

impl Decision {
    /// Where a tank's actuator is among the [`actuators`](Self::actuators), if any layer drives it.
    pub fn index_of(&self, actuator: Actuator) -> Option<usize> {
        self.actuators.iter().position(|&wired| wired == AnyActuator::Tank(actuator))
    }

    /// The layer that won an actuator, and its action. `actuator` is an index into [`actuators`](Self::actuators).
    pub fn winner(&self, actuator: usize) -> Option<(usize, &'static str)> {
        self.layers.iter().enumerate().find_map(|(layer, record)| match record.outputs[actuator] {
            Output::Proposes(action, Fate::Won) => Some((layer, action)),
            _ => None,
        })
    }

    /// The highest layer that won any actuator.
    pub fn in_control(&self) -> Option<usize> {
        (0..self.actuators.len()).filter_map(|actuator| self.winner(actuator)).map(|(layer, _)| layer).min()
    }
}
