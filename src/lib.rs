//! Watch, edit and teach evolved subsumption agents.

pub mod math;
pub mod subsumption;
