//! Watch, edit and teach evolved subsumption agents. `docs/architecture.md` is the map.

pub mod animat;
#[cfg(feature = "gui")]
pub mod app;
pub mod cli;
pub mod evolve;
pub mod experiment;
pub mod export;
pub mod files;
pub mod gep;
pub mod learners;
pub mod marking;
pub mod math;
pub mod neural;
#[cfg(feature = "gui")]
pub mod panels;
pub mod picture;
pub mod scene;
pub mod study;
pub mod subsumption;
pub mod tank;
