//! The tank arena of Thompson et al. (2009): its rules, senses, layers and scripted opponents.

pub mod arena;
mod enemy;
mod layer;
pub mod layout;
mod proposal;
mod rules;
mod sense;
mod shapes;
mod task;
pub mod trials;

pub use enemy::{Controller, Enemy, Script};
pub use layer::{Actuator, Layer};
pub use proposal::{Proposal, arbitrate, decision};
pub use rules::Rules;
pub use sense::{Sense, Senses};
pub use shapes::{Area, Interval, Obstacle};
pub use task::{Goal, Race, Task, Waypoint};
