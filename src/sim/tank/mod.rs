//! The tank world of Thompson et al. (2009), in which each layer is an evolved neural network or hand-written rules.
//!
//! A [`Task`] says what is in the arena and what the goal is, and a list of [`TankLayer`]s is the agent's brain. An
//! [`Arena`](arena::Arena) plays them step by step, and an [`Evaluator`] scores them over many
//! games.

mod area;
pub mod arena;
mod condition;
mod enemy;
mod evaluator;
mod layer;
mod layout;
mod obstacle;
mod proposal;
mod reflex;
mod regions;
mod rules;
mod sense;
mod task;
mod terms;
mod wavefront;

pub use area::{Area, Interval, Start};
pub use condition::Condition;
pub use enemy::{Controller, Enemy, Script};
pub use evaluator::{Candidate, Evaluator, TankScore};
pub use layer::{Actuator, MAX_LAYERS, TankLayer};
pub use layout::{Layout, LayoutError, Pose};
pub use obstacle::Obstacle;
pub use proposal::{Proposal, arbitrate, decision};
pub use reflex::{Drive, Phase, Reflex, Steer, Trigger};
pub use rules::Rules;
pub use sense::{Gauge, Sense, TankSenses};
pub use task::{Goal, Race, Task, Waypoint};
pub use terms::Terms;
