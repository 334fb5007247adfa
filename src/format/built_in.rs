//! The scenes and brains that are embedded in the program.

use std::path::Path;

use super::{Folder, Scene};
use crate::format::text::{Problem, Source};

pub struct BuiltIn {
    pub name: &'static str,
    pub scene: &'static str,
    pub brain: &'static str,
}

impl BuiltIn {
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

/// Names and texts.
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

pub const LESSONS: &[(&str, &str)] =
    embed!["lessons": "brooks-layers", "evolving-a-tank", "when-layering-fails", "evolving-hierarchy"];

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

/// A scene, an experiment or a lesson to copy.
pub fn find_original(name: &Path, folder: Folder) -> Result<Source, Problem> {
    let scenes = BUILT_INS.iter().map(|built_in| (built_in.name, built_in.scene));
    folder.find(name, "scene", scenes.chain(BUILT_IN_EXPERIMENTS.iter().chain(LESSONS).copied()))
}

pub(super) fn find_brain(name: &Path, folder: Folder) -> Result<Source, Problem> {
    let own = BUILT_INS.iter().map(|built_in| (built_in.name, built_in.brain));
    folder.find(name, "brain", own.chain(SHELVED.iter().copied()))
}
