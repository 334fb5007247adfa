//! The window, as a Bevy app with a plugin for each concern.
//!
//! Bevy renders the worlds and egui draws the [`panels`]. The plugins meet through a few shared resources, and
//! `schedule` gives the order of a frame. [`Headless`] needs no display, so tests drive the same systems and panels that
//! [`desktop::run`] shows.

mod actions;
mod animats;
mod background;
#[cfg(target_family = "wasm")]
mod browser;
mod controls;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;
mod dialogs;
mod draft;
mod driving;
mod editing;
mod embedding;
mod evolution;
mod experiment;
mod exporting;
mod following;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod layout;
mod lessons;
mod machine;
mod maze;
mod menu;
mod opened;
mod opening;
pub mod panels;
mod picker;
mod playback;
mod prelude;
mod present_view;
mod render;
mod replay;
mod saving;
mod saving_views;
mod schedule;
mod settings;
mod sharing;
mod shelf;
mod start;
mod stepping;
mod tanks;
#[cfg(test)]
mod tests;
mod viewports;
mod watching;
mod what_if;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use self::headless::Headless;
pub use self::machine::Machine;
pub use self::opening::find;
pub use self::start::StartOptions;
