//! The grid world of Romero (2007), whose animats are simulated animals. Each layer of an animat is one behaviour, such
//! as finding food, and has its own learner.
//!
//! A [`World`] says what there is, a [`Mind`] is the brain of one animat, and a [`Game`] plays them.

mod behaviour;
mod course;
mod describe;
mod fingerprint;
mod game;
mod geometry;
mod grid;
mod input_code;
mod layer;
mod mind;
mod nursery;
mod object;
pub mod rules;
mod score;
mod sight;
mod terrain;
mod world;

pub use behaviour::{Behaviour, Need, Reward, Wakes};
pub use course::{Course, Period, Severity, WorldChange};
pub use game::{ActionOutcome, Animal, AnimatSenses, Death, Game, Learning, Tally, Verdict};
pub use geometry::{Action, Heading, Offset, Place};
pub use grid::{Grid, MAX_SIDE};
pub use input_code::{InputCode, Percept};
pub use layer::{AnimatLayer, Policy, RewardTotals};
pub use mind::{MAX_LAYERS, Mind};
pub use nursery::Nursery;
pub use object::{Object, Objects};
pub use score::{AnimatOutcome, AnimatScore};
pub use sight::{RANGE, SECTORS, SENSORS};
pub use terrain::{Map, MapError, Scatter, Terrain};
pub use world::{Diet, Life, Species, World};

#[cfg(test)]
mod tests;
