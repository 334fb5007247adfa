//! What a real window needs, whether that is on a desktop or in a web page.

mod drawing;
mod input;
mod rest;

use bevy::app::PluginGroupBuilder;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::RenderCreation;
use bevy::state::app::StatesPlugin;

#[cfg(not(target_family = "wasm"))]
pub use self::{drawing::SMALLEST, rest::MustPoll};

/// Bevy's own plugins. They come before [`plugin`].
pub fn engine(window: Window, render_creation: RenderCreation) -> PluginGroupBuilder {
    let window = Window { title: "overrule".into(), ..window };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        // A window that falls asleep must not be waiting for a shader.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .disable::<StatesPlugin>()
}

pub fn plugin(app: &mut App) {
    app.add_plugins((drawing::plugin, input::plugin, rest::plugin));
}
