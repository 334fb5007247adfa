//! Opening scenes and other files.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::editing::{Editing, saving};
use super::layout::Side;
use super::live::Live;
use super::playback::Playback;
use super::view::Lens;
use super::what_if::Measurement;
use super::{animats, experiment, lessons, maze, tanks};
use crate::app::panels::timeline::Alarm;
use crate::app::panels::toolbar::Tab;
use crate::format::lesson::Lesson;
use crate::format::text::{Problem, Source};
use crate::format::{self, BUILT_INS, Document, Draft, LESSONS, Scene};
use crate::sim::learners::problems::{MAZES, Maze};
use crate::store::here;

/// What the window shows.
#[derive(Clone, Resource)]
pub enum Opened {
    Scene(Scene),
    Maze(String, Maze),
}

/// The file of the brain that was last opened in place of the scene's own.
#[derive(Resource)]
pub struct OpenBrain(pub PathBuf);

const ABOUT_A_MAZE: &str = "One learner finds its way to food in a classic maze.";

impl Opened {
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

/// The text of a scene, a maze or a lesson. `name` is a path, or a built-in's name.
pub fn find(name: &Path) -> Result<Source, Problem> {
    match MAZES.iter().chain(LESSONS).find(|known| name == Path::new(known.0) && !name.is_file()) {
        Some((name, text)) => Ok(Source::built_in(name, text)),
        None => Scene::find(name, here()),
    }
}

/// What a new scene starts as.
pub fn template(has_animats: bool) -> Source {
    let (tanks, animats) =
        (include_str!("../../assets/templates/tanks.ron"), include_str!("../../assets/templates/animats.ron"));
    Source::built_in("untitled", if has_animats { animats } else { tanks })
}

/// Opens the file that the window starts with. One that is not a scene opens beside a built-in one.
pub fn begin(world: &mut World, source: Source) -> Result<(), Problem> {
    let (scene, path) = match (source.parse(), &source.path) {
        (Ok(Document::TankBrain(_) | Document::Experiment(_)), Some(path)) => ("gauntlet", path),
        (Ok(Document::AnimatBrain(_)), Some(path)) => ("meadow", path),
        _ => return open(world, source),
    };
    open(world, Scene::find(Path::new(scene), crate::format::Folder::NONE)?)?;
    open_file(world, path)
}

/// Opens a scene, a maze or a lesson. A broken one leaves everything as it was.
pub fn open(world: &mut World, source: Source) -> Result<(), Problem> {
    let path = source.path.clone();
    if format::is_maze(&source) {
        watch(world, Opened::Maze(source.stem(), format::read_maze(&source)?));
    } else if let Ok(Document::Lesson(_)) = source.parse() {
        lessons::show(world, Lesson::from_source(source)?, 0)?;
    } else {
        edit(world, Draft::new(source))?;
    }
    path.iter().for_each(|path| saving::remember(world, path));
    Ok(())
}

pub fn edit(world: &mut World, draft: Draft) -> Result<(), Problem> {
    let scene =
        draft.scene().cloned().ok_or_else(|| draft.problem().cloned().expect("a draft has a scene or a problem"))?;
    show(world, Opened::Scene(scene));
    world.insert_resource(Editing::new(draft));
    Ok(())
}

/// Shows something that has no text to edit.
pub fn watch(world: &mut World, opened: Opened) {
    world.remove_resource::<Editing>();
    show(world, opened);
}

pub fn show(world: &mut World, opened: Opened) {
    tanks::leave(world);
    animats::leave(world);
    world.remove_resource::<maze::Pupil>();
    world.remove_resource::<Live>();
    world.remove_resource::<OpenBrain>();
    world.insert_resource(Measurement::default());
    match &opened {
        Opened::Scene(Scene::Tanks(scene)) => tanks::enter(world, scene),
        Opened::Scene(Scene::Animats(scene)) => animats::enter(world, scene),
        Opened::Maze(_, maze) => maze::enter(world, maze),
    }
    world.insert_resource(opened);
    world.insert_resource(Lens::default());
    let mut playback = world.resource_mut::<Playback>();
    playback.alarm = Alarm::Off;
    playback.begin(0);
    // The panels may be drawn before the next frame's systems have run.
    super::playback::settle(world);
}

/// Opens a scene or a maze, once any unsaved edits are seen to.
pub fn switch(world: &mut World, source: Source) -> Result<(), Problem> {
    saving::unless_unsaved(world, move |world| open(world, source.clone()))
}

/// Opens a file as whatever it is.
pub fn open_file(world: &mut World, path: &Path) -> Result<(), Problem> {
    let source = Source::read(path, here())?;
    match source.parse() {
        Ok(Document::TankBrain(_) | Document::AnimatBrain(_)) => open_brain(world, path),
        Ok(Document::Experiment(_)) => {
            experiment::open(world, &source).map(|()| world.insert_resource(Side(Tab::Experiment)))
        }
        // It is read again afterwards, since the edits may be saved to this very file.
        _ => {
            let path = path.to_owned();
            saving::unless_unsaved(world, move |world| open(world, Source::read(&path, here())?))
        }
    }
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    agents(world, Some(path))
}

/// Plays a brain in the open scene. With none, it is the scene's own.
pub fn agents(world: &mut World, brain: Option<&Path>) -> Result<(), Problem> {
    let title = brain.map(|path| format!("The brain {}", path.file_name().unwrap_or_default().display()));
    match world.resource::<Opened>().clone() {
        Opened::Scene(Scene::Tanks(scene)) => tanks::open_brain(world, &scene, brain.zip(title))?,
        Opened::Scene(Scene::Animats(scene)) => animats::open_brain(world, &scene, brain.zip(title))?,
        Opened::Maze(name, _) => return Err(Problem::with(name, "a maze takes no brain; open a scene first")),
    }
    match brain {
        Some(path) => world.insert_resource(OpenBrain(path.into())),
        None => _ = world.remove_resource::<OpenBrain>(),
    }
    world.resource_mut::<Playback>().restart();
    Ok(())
}
