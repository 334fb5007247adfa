//! What a game is played in: the land, the numbers of life, and who lives there.

use serde::{Deserialize, Serialize};

use super::{AnimatLayer, Object, Objects, Terrain};
use crate::sim::subsumption::YOU;

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub terrain: Terrain,
    pub life: Life,
    /// The most steps in a game.
    pub steps: u32,
    /// In the order of their turns. A game is about the first, and ends when none of it is left.
    pub species: Vec<Species>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Species {
    pub name: String,
    pub diet: Diet,
    pub count: usize,
    /// Without needs, energy and water stay full, and behaviours that wait for a need do not wait.
    pub needs: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Diet {
    /// Eats food, and is prey.
    #[default]
    Food,
    /// Hunts. It can neither jump nor enter a bush.
    Prey,
}

impl Diet {
    /// What others see it as.
    pub fn body(self) -> Object {
        match self {
            Self::Food => Object::Prey,
            Self::Prey => Object::Hunter,
        }
    }

    /// What it can neither enter nor slip between.
    pub fn blocks(self) -> Objects {
        match self {
            Self::Food => Objects::SOLID,
            Self::Prey => Objects::SOLID | Object::Bush.into(),
        }
    }
}

/// Amounts of energy and water, and times in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    /// What each store starts with, and can hold.
    pub full: u16,
    /// Hunger and thirst are felt below this.
    pub low: u16,
    pub energy_per_step: u16,
    pub water_per_step: u16,
    /// The energy that a jump costs in place of a step's.
    pub jump: u16,
    pub collision: u16,
    pub trap: u16,
    pub meal: u16,
    /// Until eaten food is back.
    pub regrowth: u16,
    /// A hunter's, after a kill.
    pub rest: u16,
}

impl Default for Life {
    fn default() -> Self {
        Self {
            full: 200,
            low: 100,
            energy_per_step: 1,
            water_per_step: 1,
            jump: 2,
            collision: 10,
            trap: 20,
            meal: 40,
            regrowth: 100,
            rest: 40,
        }
    }
}

impl World {
    /// `food` in the first species, and `fox.hunt` in any other. The keyboard's layer has one name in all.
    pub fn layer_name(&self, species: usize, layer: &AnimatLayer) -> String {
        match &layer.behaviour.name {
            name if species == 0 || name == YOU => name.clone(),
            name => format!("{}.{name}", self.species[species].name),
        }
    }
}
