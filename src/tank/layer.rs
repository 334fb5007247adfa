//! One layer of a tank's hierarchy.

use serde::{Deserialize, Serialize};

use super::Sense;
use crate::neural::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actuator {
    Move,
    Turn,
    Fire,
}

impl Actuator {
    pub const ALL: [Self; 3] = [Self::Move, Self::Turn, Self::Fire];

    pub fn label(self) -> &'static str {
        ["move", "turn", "fire"][self as usize]
    }

    /// What a positive and a negative output ask for.
    pub fn actions(self) -> [&'static str; 2] {
        [["ahead", "back"], ["right", "left"], ["fire", "hold"]][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Network", deny_unknown_fields)]
pub struct Layer {
    pub name: String,
    pub senses: Vec<Sense>,
    pub drives: Vec<Actuator>,
    #[serde(default = "three_and_three")]
    pub hidden: (usize, usize),
    /// Training starts it with zero output weights, so that it has to earn its say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starts_silent: bool,
    /// Empty until it is trained. An untrained layer proposes nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weights: Vec<f32>,
}

fn three_and_three() -> (usize, usize) {
    (3, 3)
}

impl Layer {
    pub fn new(name: &str, senses: &[Sense], drives: &[Actuator]) -> Self {
        Self {
            name: name.into(),
            senses: senses.into(),
            drives: drives.into(),
            hidden: three_and_three(),
            starts_silent: false,
            weights: Vec::new(),
        }
    }

    pub fn shape(&self) -> Shape {
        Shape { inputs: self.senses.len(), hidden: self.hidden, outputs: self.drives.len() }
    }

    pub fn is_trained(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The names of the untrained among `layers`.
    pub fn untrained(layers: &[Self]) -> Vec<String> {
        layers.iter().filter(|layer| !layer.is_trained()).map(|layer| layer.name.clone()).collect()
    }

    /// Whether one's weights would mean the same in the other.
    pub fn is_wired_like(&self, other: &Self) -> bool {
        (&self.senses, &self.drives, self.hidden) == (&other.senses, &other.drives, other.hidden)
    }
}
