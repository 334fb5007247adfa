//! Watch, edit and teach evolved subsumption agents.
//!
//! The top-level modules are called rooms, and their imports point one way:
//! `cli` → `app` → `jobs` → `store`, `draw` → `format` → `sim`.
//! `sim`, `format` and `draw` touch no disk, clock or terminal. All but `cli` also build for WebAssembly.
//! `docs/architecture.md` is the map.

#[cfg(feature = "gui")]
pub mod app;
#[cfg(not(any(target_family = "wasm", pure_rooms)))]
pub mod cli;
pub mod draw;
pub mod format;
#[cfg(not(pure_rooms))]
pub mod jobs;
pub mod sim;
#[cfg(not(pure_rooms))]
pub mod store;
