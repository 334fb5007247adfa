//! Watch, edit and teach evolved subsumption agents. `docs/architecture.md` is the map.

pub mod cli;
pub mod evolve;
pub mod files;
pub mod math;
pub mod neural;
pub mod scene;
pub mod subsumption;
pub mod tank;
