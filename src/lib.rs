//! Watch, edit and teach evolved subsumption agents. `docs/architecture.md` is the map.

#[cfg(feature = "gui")]
pub mod app;
pub mod cli;
pub mod draw;
pub mod format;
pub mod jobs;
pub mod sim;
pub mod store;
