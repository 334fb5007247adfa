//! One game that is being watched. It rests between thinking and acting, so its decision belongs to its picture.

mod animats;
mod tank_history;
mod tanks;

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub use self::animats::{Footprint, WatchedAnimats};
pub use self::tank_history::{Impact, TankHistory};
pub use self::tanks::WatchedTanks;
use super::{Agents, WhatIf};
use crate::sim::subsumption::{Decision, YOU};

/// A game of either world. It dereferences to [`Watched`].
#[derive(Clone, Serialize, Deserialize)]
pub enum WatchedGame {
    /// A game in the arena.
    Tanks(Box<WatchedTanks>),
    /// A game on the grid.
    Animats(Box<WatchedAnimats>),
}

/// One of the watched agent's layers, as it was built.
#[derive(Clone, Debug, PartialEq)]
pub struct BuiltLayer {
    /// As a [`WhatIf`] names it.
    pub name: String,
    /// How many layers lie under it.
    pub level: usize,
    /// The name of an animat layer's behaviour. The keyboard's layer has one in both worlds.
    pub behaviour: Option<String>,
}

impl BuiltLayer {
    fn you() -> Self {
        Self { name: YOU.into(), level: 0, behaviour: Some(YOU.into()) }
    }
}

/// What either world's game offers a watcher.
pub trait Watched {
    /// Plays one step, unless the game is over.
    fn step(&mut self);

    /// Steps played.
    fn steps(&self) -> u32;

    /// The most steps that the game can last.
    fn length(&self) -> u32;

    /// Whether no step is left to play.
    fn is_over(&self) -> bool;

    /// Whether it ended well, or for animats whether any of the first species outlived it.
    fn is_success(&self) -> bool;

    /// How many steps a second of watching plays, at normal speed.
    fn steps_a_second(&self) -> f32;

    /// A hash of all that decides the rest of the game.
    fn state_hash(&self) -> u64;

    /// The world and the brain as they were built.
    fn agents(&self) -> Agents;

    /// The change to the hierarchy that holds now.
    fn what_if(&self) -> &WhatIf;

    /// Changes the hierarchy from this step on, in place of any earlier change.
    fn alter(&mut self, what_if: &WhatIf);

    /// The watched agent's number. Tanks have only one.
    fn agent(&self) -> usize {
        0
    }

    /// Follows another agent.
    fn watch(&mut self, _agent: usize) {}

    /// What the watched agent has decided for the step to come.
    fn decision(&self) -> Decision;

    /// The watched agent's layers from the top down, as they were built, and then the keyboard's.
    fn built_layers(&self) -> Vec<BuiltLayer>;

    /// The names of the watched agent's own layers, as they were built.
    fn layer_names(&self) -> Vec<String> {
        self.built_layers().into_iter().rev().skip(1).rev().map(|built_layer| built_layer.name).collect()
    }

    /// The watched agent's actuators, and where each is among the [`winners`](Self::winners).
    fn channels(&self) -> Vec<(&'static str, usize)>;

    /// For each actuator of every agent, the [built layer](Self::built_layers) that won it in the last step.
    fn winners(&self) -> Vec<Option<u8>>;

    /// How the game stands, in a few words.
    fn standing(&self) -> String;

    /// How the game ended, once it has.
    fn result(&self) -> Option<String>;

    /// Roughly the bytes that a copy takes.
    fn approximate_size(&self) -> usize;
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
