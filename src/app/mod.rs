//! The window, as a Bevy app with a plugin for each concern.
//!
//! [`Headless`] needs no display, so tests drive the same systems and panels that [`window::run`] shows.

mod adapter;
mod animats;
mod background;
mod controls;
mod dialogues;
mod driving;
mod editing;
mod experiment;
mod exporting;
mod following;
mod headless;
mod layout;
mod lessons;
mod live;
mod maze;
mod menu;
mod opening;
pub mod panels;
mod playback;
mod rest;
mod runs;
mod saving_views;
mod settings;
mod shelf;
mod tanks;
#[cfg(test)]
mod tests;
mod view;
mod what_if;
pub mod window;

use std::path::PathBuf;

use bevy::prelude::*;

pub use self::headless::Headless;
pub use self::opening::find;
use crate::sim::math::random::Seed;
use crate::sim::math::vectors::Vectors;

/// What the window starts with.
pub struct Start {
    /// Or a maze, a lesson, an experiment or a brain.
    pub scene: crate::format::text::Source,
    pub brain: Option<PathBuf>,
    /// What the side panel shows first.
    pub tab: panels::toolbar::Tab,
    pub seed: Seed,
    pub machine: Machine,
}

/// What this computer lends to the app. Nothing in it changes a result.
#[derive(Clone, Resource)]
pub struct Machine {
    vectors: Vectors,
    /// Where every run that the window starts is kept.
    runs: PathBuf,
    /// The file that remembers how the window looks.
    settings: PathBuf,
    leavers: runs::Leavers,
}

impl Machine {
    pub fn new(vectors: Vectors, runs: PathBuf, settings: PathBuf) -> Self {
        Self { vectors, runs, settings, leavers: default() }
    }

    /// A lesson's runs are kept apart, since one could be the very job that the user has left half done.
    fn for_lessons(&self) -> Self {
        Self { runs: self.runs.join("lessons"), ..self.clone() }
    }

    /// The files among the runs whose names are wanted, newest first.
    fn kept(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = self.runs.read_dir().into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy())).collect();
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
        entries.iter().rev().map(|entry| entry.path()).collect()
    }
}

/// Set in each frame by whatever waits for a background thread, so that the window stays awake to hear from it.
#[derive(Default, Resource)]
struct Unfinished(bool);

/// Nobody can see the window, so its game waits. Runs and experiments go on.
#[derive(Default, Resource)]
struct Hidden(bool);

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

fn build(start: Start) -> Result<App, crate::format::text::Problem> {
    let mut app = App::new();
    app.configure_sets(Update, (Frame::Listen, Frame::Play, Frame::Show).chain())
        .insert_resource(start.machine)
        .insert_resource(playback::Playback::new(start.seed))
        .init_resource::<Unfinished>()
        .init_resource::<Hidden>()
        .init_resource::<view::View>()
        .insert_resource(layout::Side(start.tab))
        .init_resource::<layout::Shown>()
        .init_resource::<what_if::Measurement>()
        .init_resource::<dialogues::Dialogues>()
        .init_resource::<opening::BuiltIns>()
        .init_resource::<editing::recovery::Shelter>()
        .add_plugins((
            playback::plugin,
            live::plugin,
            menu::plugin,
            editing::plugin,
            following::plugin,
            experiment::plugin,
            tanks::plugin,
            animats::plugin,
            maze::plugin,
        ));
    settings::load(app.world_mut());
    opening::begin(app.world_mut(), start.scene)?;
    if let Some(brain) = start.brain {
        opening::open_brain(app.world_mut(), &brain)?;
    }
    following::list(app.world_mut());
    editing::recovery::offer(app.world_mut());
    Ok(app)
}
