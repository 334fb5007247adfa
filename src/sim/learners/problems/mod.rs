//! The classic tests of a classifier system, and practice on them that can be watched step by step.

mod maze;
mod multiplexer;
mod optimum;
mod practice;

pub use maze::{COMPASS, Cell, DIRECTIONS, MAZES, Maze, MazeError};
pub use multiplexer::Multiplexer;
pub use practice::{Practice, Trial};

use super::{ActionIndex, Dimensions, Input};
use crate::sim::math::random::Random;

/// A situation within a problem: a multiplexer's bits, or the number of a maze's cell.
pub type ProblemState = u64;

pub trait Environment: Clone {
    fn task(&self) -> Dimensions;

    /// The steps after which a trial is given up.
    fn max_steps(&self) -> u32;

    fn start(&self, random: &mut Random) -> ProblemState;

    fn input(&self, state: ProblemState) -> Input;

    /// The reward for an action, and the next state unless the trial is over.
    fn act(&self, state: ProblemState, action: ActionIndex) -> (f32, Option<ProblemState>);

    /// One trial's score, from its steps and its last reward.
    fn trial_score(&self, steps: u32, reward: f32) -> f32;

    /// The starts on which a learner is examined.
    fn test_starts(&self, random: &mut Random) -> Vec<ProblemState>;

    /// The best score that there is, if it is known.
    fn optimum(&self) -> Option<f32>;
}
