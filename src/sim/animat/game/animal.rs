//! One animal's state.

use rand::Rng;

use crate::sim::animat::rules::Timers;
use crate::sim::animat::{Heading, Life, Mind, Object, Objects, Place};
use crate::sim::math::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Hunger,
    Thirst,
    /// A collision or a trap took its last energy.
    Injury,
    Eaten,
}

impl Death {
    pub const ALL: [Self; 4] = [Self::Hunger, Self::Thirst, Self::Injury, Self::Eaten];

    pub fn name(self) -> &'static str {
        ["hunger", "thirst", "injury", "eaten"][self as usize]
    }
}

/// What an animal has done in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Its lifetime so far.
    pub steps: u32,
    pub moves: u32,
    /// With walls, trees and traps.
    pub collisions: u32,
    pub meals: u32,
    /// Steps in which its rules contradicted each other.
    pub contradictions: u32,
}

#[derive(Clone, Debug)]
pub struct Animal {
    /// Its place in the world's list.
    pub species: usize,
    pub place: Place,
    pub heading: Heading,
    pub energy: u16,
    pub water: u16,
    /// Steps of rest left after a kill.
    pub resting: u16,
    pub death: Option<Death>,
    /// The layer that won its last step.
    pub running: Option<usize>,
    pub tally: Tally,
    pub mind: Mind,
    pub(super) timers: Timers,
    /// All the chance in its next proposals.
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

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// Hunger and thirst, if it feels them.
    pub fn felt(&self, life: &Life) -> Objects {
        let feeling = |store, object: Object| if store < life.low { object.into() } else { Objects::NONE };
        feeling(self.energy, Object::Hunger) | feeling(self.water, Object::Thirst)
    }
}
