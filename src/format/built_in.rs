//! The scenes and brains that are embedded in the program.

use std::path::Path;

use super::{Folder, Scene};
use crate::format::text::{Problem, Source};
use crate::sim::learners::problems::MAZES;

/// A scene that comes with the program, and its trained brain.
pub struct BuiltIn {
    /// What a user types in the place of a path, for the scene or for its brain.
    pub name: &'static str,
    /// The text of the scene's file.
    pub scene: &'static str,
    /// The text of the brain's file.
    pub brain: &'static str,
}

impl BuiltIn {
    /// Validates the scene, which cannot fail.
    pub fn open(&self) -> Scene {
        Scene::from_source(&Source::built_in(self.name, self.scene)).expect("built-in scenes are valid")
    }
}

macro_rules! built_ins {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn {
            name: $name,
            scene: include_str!(concat!("../../scenes/", $name, ".ron")),
            brain: include_str!(concat!("../../scenes/brains/", $name, ".ron")),
        }),*]
    };
}

/// The built-in scenes, in the order in which they are listed.
pub const BUILT_INS: &[BuiltIn] = built_ins![
    "waypoint",
    "waypoint-split",
    "gauntlet",
    "trap",
    "duel",
    "duel-no-aim",
    "duel-split",
    "duel-champion",
    "race",
    "race-one-layer",
    "race-unarmed",
    "brooks",
    "food-path",
    "meadow",
    "arms-race",
];

/// Gives the name and the text of each of a folder's files.
macro_rules! embed {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name, ".ron")))),*]
    };
}

/// The brains that belong to no scene, and are on the shelf.
const SHELVED: &[(&str, &str)] = embed!["scenes/brains":
    "gauntlet-paper",
    "gauntlet-lucky",
    "gauntlet-clingy",
    "trap-paper",
    "waypoint-novice",
    "duel-novice",
    "meadow-young",
    "meadow-evolved",
];

/// The name and the text of each built-in lesson.
pub const LESSONS: &[(&str, &str)] =
    embed!["lessons": "brooks-layers", "evolving-a-tank", "when-layering-fails", "evolving-hierarchy"];

/// The name and the text of each built-in experiment.
pub const BUILT_IN_EXPERIMENTS: &[(&str, &str)] = embed!["scenes/experiments":
    "table-1",
    "table-2",
    "table-3",
    "table-4",
    "animat-a",
    "animat-b",
    "animat-c",
    "animat-d",
    "animat-e",
    "animat-race",
    "arbitration",
];

/// The name and the text of each built-in scene.
pub(super) fn scenes() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    BUILT_INS.iter().map(|built_in| (built_in.name, built_in.scene))
}

fn brains() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    BUILT_INS.iter().map(|built_in| (built_in.name, built_in.brain)).chain(SHELVED.iter().copied())
}

/// Reads a scene, an experiment or a lesson, from a path or by a built-in's name, without validating it.
pub fn find_original(name: &Path, folder: Folder) -> Result<Source, Problem> {
    folder.find(name, "scene", scenes().chain(BUILT_IN_EXPERIMENTS.iter().chain(LESSONS).copied()))
}

/// The same for a scene, a maze or a lesson, which are what the window and a link can open by name.
pub fn find_openable(name: &Path, folder: Folder) -> Result<Source, Problem> {
    folder.find(name, "scene", scenes().chain(MAZES).chain(LESSONS.iter().copied()))
}

/// The same for a scene or a maze.
pub(super) fn find_world(name: &Path, folder: Folder) -> Result<Source, Problem> {
    folder.find(name, "scene", scenes().chain(MAZES))
}

pub(super) fn find_lesson(name: &Path, folder: Folder) -> Result<Source, Problem> {
    folder.find(name, "lesson", LESSONS.iter().copied())
}

/// Reads a brain of either world, from a path or by a built-in's name, without validating it.
pub fn find_brain(name: &Path, folder: Folder) -> Result<Source, Problem> {
    folder.find(name, "brain", brains())
}

/// Whether it is a built-in scene, maze, lesson or brain, and has not been edited.
pub(super) fn is_original(source: &Source) -> bool {
    let mut all = scenes().chain(MAZES).chain(LESSONS.iter().copied()).chain(brains());
    source.store.is_none() && all.any(|original| original == (&source.name, &source.text))
}
