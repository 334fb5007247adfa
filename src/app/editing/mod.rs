//! Editing the open scene: the tools, giving their changes to the game, and keeping what is not yet saved.

mod apply;
mod autosave;
mod keep_brain;
mod panel;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((apply::plugin, autosave::plugin, panel::plugin));
}
