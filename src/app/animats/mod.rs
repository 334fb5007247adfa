//! The animat world in the window.

mod game;
mod genes;
pub mod learning;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((game::plugin, learning::plugin, genes::plugin));
}
