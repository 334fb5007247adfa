//! One layer of a tank's hierarchy.

use serde::{Deserialize, Serialize};

use super::{Condition, Reflex, Sense, Task};
use crate::sim::network::Topology;

/// A tank has at most this many layers, so that a set of them fits the bits of a `u32`.
pub const MAX_LAYERS: usize = u32::BITS as usize;

/// A part of a tank that takes one action in each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actuator {
    /// It drives the tank ahead or back.
    Move,
    /// It turns the tank, and its cannon with it, to the right or left.
    Turn,
    /// It fires the cannon, or holds fire.
    Fire,
}

impl Actuator {
    /// Every actuator, in the order in which diagrams show them.
    pub const ALL: [Self; 3] = [Self::Move, Self::Turn, Self::Fire];

    /// Its name in diagrams and tables.
    pub fn label(self) -> &'static str {
        ["move", "turn", "fire"][self as usize]
    }

    /// What a positive and a negative output ask for.
    pub fn actions(self) -> [&'static str; 2] {
        [["ahead", "back"], ["right", "left"], ["fire", "hold"]][self as usize]
    }
}

/// One layer of a tank's brain: a neural network, or else rules that are written by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", rename = "Network", deny_unknown_fields)]
pub struct TankLayer {
    /// The name by which stages, inhibit wires and users refer to it.
    pub name: String,
    /// The senses that it reads, in the order of the network's inputs.
    pub senses: Vec<Sense>,
    /// The actuators that it proposes actions for, in the order of the network's outputs.
    pub drives: Vec<Actuator>,
    /// The numbers of neurons in its two hidden layers.
    #[serde(default = "three_and_three")]
    pub hidden: (usize, usize),
    /// Whether training starts it with output weights at or near zero, so that it seldom overrules anything at first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starts_silent: bool,
    /// Whether training leaves it as it is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub frozen: bool,
    /// The brain that a scene takes its weights from. Brains hold the weights themselves.
    #[serde(default, skip_serializing)]
    pub from: Option<String>,
    /// Its weights, in the order of [`Topology`]. An untrained layer has none, and proposes nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<f32>,
    /// Its hand-written rules, of which a network has none. For each actuator, the first rule that asks for something
    /// wins.
    #[serde(skip)]
    pub rules: Vec<Reflex>,
    /// The names of the lower layers that it inhibits while any of its rules runs.
    #[serde(skip)]
    pub inhibits: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct HandWritten {
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    inhibits: Vec<String>,
    rules: Vec<Reflex>,
}

/// Every field, as a [message](crate::sim::message) holds them.
#[derive(Serialize, Deserialize)]
#[serde(remote = "TankLayer")]
struct Whole {
    name: String,
    senses: Vec<Sense>,
    drives: Vec<Actuator>,
    hidden: (usize, usize),
    starts_silent: bool,
    frozen: bool,
    from: Option<String>,
    weights: Vec<f32>,
    rules: Vec<Reflex>,
    inhibits: Vec<String>,
}

impl<'de> Deserialize<'de> for TankLayer {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Kind")]
        enum LayerForm {
            Network(#[serde(with = "TankLayer")] TankLayer),
            Rules(HandWritten),
        }
        if !deserializer.is_human_readable() {
            return Whole::deserialize(deserializer);
        }
        Ok(match LayerForm::deserialize(deserializer)? {
            LayerForm::Network(layer) => layer,
            LayerForm::Rules(HandWritten { name, inhibits, rules }) => Self { inhibits, ..Self::by_hand(&name, rules) },
        })
    }
}

/// As a named struct, which RON writes like a variant. A tag would change every job's fingerprint.
impl Serialize for TankLayer {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            Whole::serialize(self, serializer)
        } else if self.is_hand_written() {
            let Self { name, inhibits, rules, .. } = self.clone();
            HandWritten { name, inhibits, rules }.serialize(serializer)
        } else {
            Self::serialize(self, serializer)
        }
    }
}

fn three_and_three() -> (usize, usize) {
    (3, 3)
}

impl TankLayer {
    /// An untrained network with three neurons in each hidden layer.
    pub fn new(name: &str, senses: &[Sense], drives: &[Actuator]) -> Self {
        Self {
            name: name.into(),
            senses: senses.into(),
            drives: drives.into(),
            hidden: three_and_three(),
            starts_silent: false,
            frozen: false,
            from: None,
            weights: Vec::new(),
            rules: Vec::new(),
            inhibits: Vec::new(),
        }
    }

    /// A layer of hand-written rules. It reads the senses and drives the actuators that they name.
    pub fn by_hand(name: &str, rules: Vec<Reflex>) -> Self {
        let tested: Vec<_> = rules.iter().flat_map(|rule| rule.when.parts()).filter_map(Condition::sense).collect();
        let senses: Vec<_> = Sense::ALL.into_iter().filter(|sense| tested.contains(sense)).collect();
        let is_driven = |&actuator: &Actuator| rules.iter().any(|rule| rule.drives(actuator));
        let drives: Vec<_> = Actuator::ALL.into_iter().filter(is_driven).collect();
        Self { hidden: (0, 0), frozen: true, rules, ..Self::new(name, &senses, &drives) }
    }

    /// Whether it is made of rules, and has no network.
    pub fn is_hand_written(&self) -> bool {
        self.frozen && self.hidden == (0, 0)
    }

    /// Whether training may change it.
    pub fn learns(&self) -> bool {
        !self.frozen
    }

    /// A warning for the user, if the task has nothing that could ever wake this layer.
    pub fn never_wakes(&self, task: &Task) -> Option<String> {
        let absent: Vec<_> = self.senses.iter().copied().filter(|&sense| !task.offers(sense)).collect();
        let tests: Vec<_> = absent.iter().map(|&sense| Condition::Senses(sense)).collect();
        let could_fire = |rule: &Reflex| {
            let wanted: Vec<_> = [(&rule.when, true)].into_iter().chain(tests.iter().map(|it| (it, false))).collect();
            Condition::is_possible(&wanted, &task.rules)
        };
        let wakes = if self.is_hand_written() { self.rules.iter().any(could_fire) } else { absent != self.senses };
        let mut lacks: Vec<_> = absent.iter().filter_map(|sense| sense.object()).collect();
        lacks.sort_unstable();
        lacks.dedup();
        (!wakes && !lacks.is_empty())
            .then(|| format!("`{}` can never wake: the scene has no {}", self.name, lacks.join(" and no ")))
    }

    /// Makes it propose nothing.
    pub fn mute(&mut self) {
        self.weights.clear();
        self.rules.clear();
    }

    /// The size of its network.
    pub fn shape(&self) -> Topology {
        Topology { inputs: self.senses.len(), hidden: self.hidden, outputs: self.drives.len() }
    }

    /// Whether it can act, as a hand-written layer can from the start.
    pub fn is_trained(&self) -> bool {
        !self.weights.is_empty() || !self.rules.is_empty()
    }

    /// The names of the untrained among `layers`.
    pub fn untrained(layers: &[Self]) -> Vec<String> {
        layers.iter().filter(|layer| !layer.is_trained()).map(|layer| layer.name.clone()).collect()
    }

    /// Whether the two have the same senses, neurons and actuators, so that one's weights would suit the other.
    pub fn is_wired_like(&self, other: &Self) -> bool {
        (&self.senses, &self.drives, self.hidden) == (&other.senses, &other.drives, other.hidden)
    }
}
