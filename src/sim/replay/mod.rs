//! Asking "why?" and "what if?" of a brain, in either world and with no window.

mod agents;
mod changes;
mod difference;
mod history;
#[cfg(test)]
mod tests;
mod watched;
mod what_if;

pub use self::agents::{Agents, Evaluation};
pub use self::changes::Changes;
pub use self::difference::{Comparison, Difference};
pub use self::history::{OtherGames, Replay};
pub use self::watched::{
    BuiltLayer, Footprint, Impact, TankHistory, Watched, WatchedAnimats, WatchedGame, WatchedTanks,
};
pub use self::what_if::{ForcedAction, WhatIf};
