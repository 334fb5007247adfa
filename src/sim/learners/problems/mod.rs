//! The classic tests of a classifier system, and practice on them that can be watched step by step.

mod maze;
mod multiplexer;
mod optimum;
mod practice;

pub use maze::{COMPASS, Cell, DIRECTIONS, MAZES, Maze, MazeError};
pub use multiplexer::Multiplexer;
pub use practice::{Practice, Trial};

use super::{ActionIndex, Dimensions, Input};
use crate::sim::math::Random;

/// A situation within a problem: a multiplexer's bits, or the number of a maze's cell.
pub type ProblemState = u64;

/// A test problem for a learner, which is played in trials. It holds no state, so one serves any number of learners.
pub trait Environment: Clone {
    /// The size of the problem, from which a learner takes its defaults.
    fn task(&self) -> Dimensions;

    /// The steps after which a trial is given up.
    fn max_steps(&self) -> u32;

    /// Draws the first state of a trial.
    fn start(&self, random: &mut Random) -> ProblemState;

    /// What the learner senses in a state. Different states may look the same.
    fn input(&self, state: ProblemState) -> Input;

    /// The reward for an action, and the next state unless the trial is over.
    fn act(&self, state: ProblemState, action: ActionIndex) -> (f32, Option<ProblemState>);

    /// One trial's score, from its steps and its last reward.
    fn trial_score(&self, steps: u32, reward: f32) -> f32;

    /// The first states of the trials that test a learner.
    fn test_starts(&self, random: &mut Random) -> Vec<ProblemState>;

    /// The best score that there is, if it is known.
    fn optimum(&self) -> Option<f32>;
}
