//! Watch, edit and teach evolved subsumption agents.
//!
//! The top-level modules are called rooms, and their imports point one way:
//! `cli` → `app` → `jobs` → `store`, `draw` → `format` → `sim`.
//! `sim`, `format` and `draw` touch no disk, clock or terminal, and the first two also build for WebAssembly.
//! `docs/architecture.md` is the map.

#[cfg(feature = "gui")]
pub mod app;
#[cfg(not(any(target_family = "wasm", pure_rooms)))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
pub mod draw;
pub mod format;
#[cfg(not(any(target_family = "wasm", pure_rooms)))]
pub mod jobs;
pub mod sim;
#[cfg(not(any(target_family = "wasm", pure_rooms)))]
pub mod store;
