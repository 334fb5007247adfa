//! One game that is being watched. It rests between thinking and acting, so its decision belongs to its picture.

mod animats;
mod tanks;

use std::ops::{Deref, DerefMut};

pub use self::animats::WatchedAnimats;
pub use self::tanks::WatchedTanks;
use super::{Agents, WhatIf};
use crate::draw::{Banner, Colour, Figure, Picture, palette};
use crate::sim::math::plane::Point;
use crate::sim::subsumption::{Decision, YOU};

#[derive(Clone)]
pub enum WatchedGame {
    Tanks(Box<WatchedTanks>),
    Animats(Box<WatchedAnimats>),
}

/// One of the watched agent's layers, as it was built.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltLayer {
    /// As a [`WhatIf`] names it.
    pub name: String,
    pub colour: Colour,
}

impl BuiltLayer {
    fn you() -> Self {
        Self { name: YOU.into(), colour: palette::behaviour(YOU) }
    }
}

/// What either world's game offers a watcher.
pub trait Watched {
    fn step(&mut self);

    /// Steps played.
    fn steps(&self) -> u32;

    /// The most steps that the game can last.
    fn length(&self) -> u32;

    fn is_over(&self) -> bool;

    /// Whether it ended well, or for animats whether any of the first species outlived it.
    fn is_success(&self) -> bool;

    /// The world's natural pace.
    fn steps_a_second(&self) -> f32;

    fn state_hash(&self) -> u64;

    /// The world and the brain as they were built.
    fn agents(&self) -> Agents;

    fn what_if(&self) -> &WhatIf;

    /// Changes the hierarchy from this step on, in place of any earlier change.
    fn alter(&mut self, what_if: &WhatIf);

    /// The watched agent's number. Tanks have only one.
    fn agent(&self) -> usize {
        0
    }

    fn watch(&mut self, _agent: usize) {}

    /// The watched agent's, for the step to come.
    fn decision(&self) -> Decision;

    /// The watched agent's layers from the top down, as they were built, and then the keyboard's.
    fn roles(&self) -> Vec<BuiltLayer>;

    /// The names of the watched agent's own layers, as they were built.
    fn layer_names(&self) -> Vec<String> {
        self.roles().into_iter().rev().skip(1).rev().map(|role| role.name).collect()
    }

    /// The watched agent's actuators, and where each is among the [`winners`](Self::winners).
    fn channels(&self) -> Vec<(&'static str, usize)>;

    /// For each actuator of every agent, the role that won it in the last step.
    fn winners(&self) -> Vec<Option<u8>>;

    /// `progress` is how far the last step is done, in a world that moves in jumps. `wash` lies on the ground.
    fn picture_over(&self, progress: f32, wash: &[Figure]) -> Picture;

    fn picture(&self, progress: f32) -> Picture {
        self.picture_over(progress, &[])
    }

    /// The ground, coloured by the layer that would steer the watched agent at each place.
    fn control_map(&self) -> Vec<Figure>;

    /// Lays this game's agents, faintly, over the picture of another future.
    fn ghost(&self, picture: &mut Picture, progress: f32, name: &str);

    /// Where the watched agent is in the picture.
    fn focus(&self, progress: f32) -> Point;

    /// How the game stands, in a few words.
    fn standing(&self) -> String;

    /// How the game ended, once it has.
    fn banner(&self) -> Option<Banner>;

    /// Roughly the bytes that a copy takes.
    fn bulk(&self) -> usize;
}

impl Deref for WatchedGame {
    type Target = dyn Watched;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Tanks(watched) => &**watched,
            Self::Animats(watched) => &**watched,
        }
    }
}

impl DerefMut for WatchedGame {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Tanks(watched) => &mut **watched,
            Self::Animats(watched) => &mut **watched,
        }
    }
}
