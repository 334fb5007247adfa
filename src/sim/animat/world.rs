//! The setting of an animat's game: its map, its species, and what living there costs.

use serde::{Deserialize, Serialize};

use super::{AnimatLayer, Object, Objects, Terrain};
use crate::sim::subsumption::YOU;

/// All that a game depends on, apart from the minds and the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// The map, or the recipe from which each game draws one.
    pub terrain: Terrain,
    /// What each action costs, and what food gives.
    pub life: Life,
    /// The most steps in a game.
    pub steps: u32,
    /// The species, in the order of their turns. A game scores the first, and ends when none of that is left.
    pub species: Vec<Species>,
}

/// A group of animats with the same diet and hierarchy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Species {
    /// What users call one of them, such as `rabbit`.
    pub name: String,
    /// Whether it is prey or a hunter.
    pub diet: Diet,
    /// How many of them a game starts with.
    pub count: usize,
    /// Whether it uses up energy and water. If not, both stay full, and behaviours that wait for a need do not wait.
    pub needs: bool,
}

/// What a species eats.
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

/// The costs and gains of living, as amounts of energy and water, and times in steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    /// The energy and the water that an animal starts with, and the most that it can hold.
    pub full: u16,
    /// Hunger and thirst are felt below this.
    pub low: u16,
    /// The energy that any action but a jump costs.
    pub energy_per_step: u16,
    /// The water that any action costs.
    pub water_per_step: u16,
    /// The energy that a jump costs in place of a step's.
    pub jump: u16,
    /// The energy that is lost by walking into a wall or a tree.
    pub collision: u16,
    /// The energy that is lost by stepping on a trap.
    pub trap: u16,
    /// The energy that food gives. A kill fills a hunter up.
    pub meal: u16,
    /// The time until eaten food is back.
    pub regrowth: u16,
    /// The time for which a hunter does nothing after a kill.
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
    /// The name by which users pick a layer: `food` in the first species, and `fox.hunt` in any other. The keyboard's
    /// layer has one name in all.
    pub fn layer_name(&self, species: usize, layer: &AnimatLayer) -> String {
        match &layer.behaviour.name {
            name if species == 0 || name == YOU => name.clone(),
            name => format!("{}.{name}", self.species[species].name),
        }
    }
}
