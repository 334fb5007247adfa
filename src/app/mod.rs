//! The window, as a Bevy app with a plugin for each concern.
//!
//! [`build`] needs no display, so tests drive the same systems and panels that [`window::run`] shows.

mod animats;
mod dialogues;
mod editing;
mod experiment;
mod layout;
mod maze;
mod menu;
mod opening;
mod playback;
mod runs;
mod tanks;
#[cfg(test)]
mod tests;
mod view;
pub mod window;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::opening::find;
use crate::math::random::Seed;
use crate::math::vectors::Vectors;

/// What the window starts with.
pub struct Start {
    /// Or a maze.
    pub scene: crate::files::Source,
    pub brain: Option<PathBuf>,
    pub seed: Seed,
    pub machine: Machine,
}

/// What this computer lends to the app. Nothing in it changes a result.
#[derive(Clone, Resource)]
pub struct Machine {
    pub vectors: Vectors,
    /// Where every run that the window starts is kept.
    pub runs: PathBuf,
}

/// The order of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
enum Frame {
    /// Take in what background threads have sent.
    Listen,
    Play,
    /// Lay out the picture.
    Show,
}

/// Only the open world's systems run, but a schedule cannot know that, and wants an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
enum Worlds {
    Tanks,
    Animats,
    Maze,
}

fn build(start: Start) -> Result<App, crate::files::Problem> {
    let mut app = App::new();
    app.configure_sets(Update, (Frame::Listen, Frame::Play, Frame::Show).chain())
        .insert_resource(start.machine)
        .insert_resource(playback::Playback::new(start.seed))
        .init_resource::<view::View>()
        .init_resource::<layout::Side>()
        .init_resource::<dialogues::Dialogues>()
        .init_resource::<opening::BuiltIns>()
        .init_resource::<editing::recovery::Shelter>()
        .add_plugins((
            playback::plugin,
            menu::plugin,
            editing::plugin,
            experiment::plugin,
            tanks::plugin,
            animats::plugin,
            maze::plugin,
        ));
    opening::open(app.world_mut(), start.scene)?;
    if let Some(brain) = start.brain {
        opening::open_brain(app.world_mut(), &brain)?;
    }
    editing::recovery::offer(app.world_mut());
    Ok(app)
}
