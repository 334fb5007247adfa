//! One animal's state.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::sim::animat::rules::Timers;
use crate::sim::animat::{Heading, Life, Mind, Object, Objects, Place};
use crate::sim::math::Random;

/// What an animal died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Death {
    /// Its energy ran out.
    Hunger,
    /// Its water ran out.
    Thirst,
    /// A collision or a trap took its last energy.
    Injury,
    /// A hunter caught it.
    Eaten,
}

impl Death {
    /// Every cause, in the order in which tables list them.
    pub const ALL: [Self; 4] = [Self::Hunger, Self::Thirst, Self::Injury, Self::Eaten];

    /// The word for it in tables and plots.
    pub fn name(self) -> &'static str {
        ["hunger", "thirst", "injury", "eaten"][self as usize]
    }
}

/// What an animal has done in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Its lifetime so far.
    pub steps: u32,
    /// The steps in which it went to another cell.
    pub moves: u32,
    /// The steps in which a wall, a tree or a trap hurt it.
    pub collisions: u32,
    /// The steps in which it ate.
    pub meals: u32,
    /// Steps in which its rules contradicted each other.
    pub contradictions: u32,
}

/// One animat in a game, living or dead.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Animal {
    /// Its number among the world's species.
    pub species: usize,
    /// The cell that it stands on, or died on.
    pub place: Place,
    /// The way that it faces.
    pub heading: Heading,
    /// The energy that it has left. At zero it dies.
    pub energy: u16,
    /// The water that it has left. At zero it dies.
    pub water: u16,
    /// Steps of rest left after a kill.
    pub resting: u16,
    /// What it died of, if it has.
    pub death: Option<Death>,
    /// The layer that won its last step.
    pub running: Option<usize>,
    /// What it has done so far.
    pub tally: Tally,
    /// Its own copy of its species' mind, with what it has learned in this life.
    pub mind: Mind,
    pub(super) timers: Timers,
    /// All the randomness in its next proposals, drawn beforehand so that proposing changes nothing.
    pub(super) random_bits: u64,
    pub(super) random: Random,
}

impl Animal {
    pub(super) fn new(
        species: usize,
        (place, heading): (Place, Heading),
        life: &Life,
        mind: Mind,
        mut random: Random,
    ) -> Self {
        Self {
            species,
            place,
            heading,
            energy: life.full,
            water: life.full,
            resting: 0,
            death: None,
            running: None,
            tally: Tally::default(),
            mind,
            timers: Timers::default(),
            random_bits: random.next_u64(),
            random,
        }
    }

    /// Whether it still takes its turns.
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// Hunger and thirst, if it feels them.
    pub fn felt(&self, life: &Life) -> Objects {
        let feeling = |store, object: Object| if store < life.low { object.into() } else { Objects::NONE };
        feeling(self.energy, Object::Hunger) | feeling(self.water, Object::Thirst)
    }
}
