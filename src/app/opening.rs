//! Opening scenes and other files.

use std::path::Path;

use bevy::prelude::*;

use super::layout::Side;
use super::playback::Playback;
use super::view::Lens;
use super::{animats, experiment, maze, tanks};
use crate::files::{Problem, Source};
use crate::learners::problems::{MAZES, Maze};
use crate::panels::toolbar::Tab;
use crate::scene::{self, BUILT_INS, Document, Scene};

/// What the window shows.
#[derive(Clone, Resource)]
pub enum Opened {
    Scene(Scene),
    Maze(String, Maze),
}

const ABOUT_A_MAZE: &str = "One learner finds its way to food in a classic maze.";

impl Opened {
    /// `name` is a path, or a built-in's name.
    pub fn open(name: &Path) -> Result<Self, Problem> {
        match MAZES.iter().find(|maze| name == Path::new(maze.0) && !name.is_file()) {
            Some((name, text)) => Self::from_source(&Source::built_in(name, text)),
            None => Self::from_source(&Scene::find(name, Some(Path::new("")))?),
        }
    }

    fn from_source(source: &Source) -> Result<Self, Problem> {
        if scene::is_maze(source) {
            Ok(Self::Maze(source.stem(), scene::read_maze(source)?))
        } else {
            Scene::from_source(source).map(Self::Scene)
        }
    }

    pub fn name_and_about(&self) -> (&str, &str) {
        match self {
            Self::Scene(scene) => (scene.name(), scene.about()),
            Self::Maze(name, _) => (name, ABOUT_A_MAZE),
        }
    }
}

/// Each built-in scene's and maze's name and description.
#[derive(Resource)]
pub struct BuiltIns(pub Vec<(&'static str, String)>);

impl Default for BuiltIns {
    fn default() -> Self {
        let scenes = BUILT_INS.iter().map(|built_in| (built_in.name, built_in.open().about().to_owned()));
        Self(scenes.chain(MAZES.map(|(name, _)| (name, ABOUT_A_MAZE.into()))).collect())
    }
}

pub fn enter(world: &mut World, opened: Opened) {
    tanks::leave(world);
    animats::leave(world);
    world.remove_resource::<maze::Lesson>();
    match &opened {
        Opened::Scene(Scene::Tanks(scene)) => tanks::enter(world, scene),
        Opened::Scene(Scene::Animats(scene)) => animats::enter(world, scene),
        Opened::Maze(_, maze) => maze::enter(world, maze),
    }
    world.insert_resource(opened);
    world.insert_resource(Lens::default());
    world.resource_mut::<Playback>().begin(0);
    // The panels may be drawn before the next frame's systems have run.
    super::playback::begin_if_due(world);
}

pub fn open(world: &mut World, name: &str) -> Result<(), Problem> {
    Opened::open(Path::new(name)).map(|opened| enter(world, opened))
}

/// Opens a file as whatever it is. A broken one leaves everything as it was.
pub fn open_file(world: &mut World, path: &Path) -> Result<(), Problem> {
    let source = Source::read(path)?;
    match source.parse() {
        Ok(Document::TankBrain(_) | Document::AnimatBrain(_)) => open_brain(world, path),
        Ok(Document::Experiment(_)) => {
            experiment::open(world, &source).map(|()| world.insert_resource(Side(Tab::Experiment)))
        }
        _ => Opened::from_source(&source).map(|opened| enter(world, opened)),
    }
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    match world.resource::<Opened>() {
        Opened::Scene(Scene::Tanks(_)) => tanks::open_brain(world, path),
        Opened::Scene(Scene::Animats(_)) => animats::open_brain(world, path),
        Opened::Maze(..) => Err(Problem::with(path.display(), "a maze takes no brain; open a scene first")),
    }
}
