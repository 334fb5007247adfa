//! The app's modes, and the order of a frame.
//!
//! 1. `PreUpdate` does what the user asked for in the last frame, which may open another scene.
//! 2. `StateTransition` enters that scene's [`Mode`].
//! 3. `Update` hears from background work, plays the steps that are due, and says what there is to see.
//! 4. [`Panels`] draws the panels, lays out the worlds, and hands those to the renderer.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;

/// The kind of world that is open. Opening a scene enters its mode anew, even from the same mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, States, SystemSet)]
pub enum Mode {
    /// Only until the first frame.
    #[default]
    Empty,
    Tanks,
    Animats,
    Maze,
}

impl Mode {
    pub const WORLDS: [Self; 3] = [Self::Tanks, Self::Animats, Self::Maze];
}

/// The parts of `PreUpdate`, and then of `Update`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
pub enum AppSystems {
    /// Read open files that have changed.
    Reload,
    /// Give the game the scene as it has been edited.
    ApplyEdits,
    /// Do what the user has asked for.
    Actions,
    /// Take in what background work has sent.
    Listen,
    /// Begin a game if one is due, and play the steps that are due.
    Play,
    /// Say what there is to see.
    Show,
}

/// The parts of a game. It rests between `Think` and `Act`, so that the decision on show belongs to the picture.
/// Each world puts its systems in the set of its [`Mode`], which runs only in that mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
pub enum GameSchedule {
    /// Lay out the world.
    Begin,
    /// Make its agents entities, as they now are. A seek or a what-if may have changed their layers.
    Spawn,
    /// Sense, propose and arbitrate.
    Think,
    /// Act and judge.
    Act,
}

/// The systems that draw, which run within egui's pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
pub struct Panels;

/// The parts of [`Panels`], in order. Each takes its room, and its keys, before the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SystemSet)]
pub enum Area {
    /// Keys that no control may take first.
    Keys,
    Toolbar,
    LessonBar,
    /// The start of the side panel, above the hierarchy.
    SideTop,
    Hierarchy,
    /// The rest of the side panel.
    Side,
    /// The timeline and the play controls.
    Transport,
    /// The line above the world.
    Title,
    /// Finds the room for each game on show.
    Viewports,
    Worlds,
    /// What lies over the worlds.
    Overlay,
    Dialogs,
    Render,
}

/// Nobody can see the window, so its game waits. Runs and experiments go on.
#[derive(Default, Resource)]
pub struct Hidden(pub bool);

pub(super) fn plugin(app: &mut App) {
    use {AppSystems::*, Area::*};
    app.add_plugins(StatesPlugin)
        .init_state::<Mode>()
        .init_resource::<Hidden>()
        .configure_sets(PreUpdate, (Reload, ApplyEdits, Actions).chain())
        .configure_sets(Update, (Listen, Play, Show).chain());
    for label in [GameSchedule::Begin, GameSchedule::Spawn, GameSchedule::Think, GameSchedule::Act] {
        let mut schedule = Schedule::new(label);
        // An order left to chance could change a result.
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        schedule.set_executor(SingleThreadedExecutor::new());
        let [tanks, animats, maze] = Mode::WORLDS.map(|mode| mode.run_if(in_state(mode)));
        schedule.configure_sets((tanks, animats, maze).chain());
        app.add_schedule(schedule);
    }
    let mut panels = Schedule::new(Panels);
    // The theme is known only to the thread that draws.
    panels.set_executor(SingleThreadedExecutor::new());
    panels.configure_sets(
        (
            Keys, Toolbar, LessonBar, SideTop, Hierarchy, Side, Transport, Title, Viewports, Worlds, Overlay, Dialogs,
            Render,
        )
            .chain(),
    );
    app.add_schedule(panels);
}
