//! Opening scenes and other files.

use std::path::Path;

use bevy::prelude::*;

use super::layout::Side;
use super::playback::Playback;
use super::{experiment, tanks};
use crate::files::{Problem, Source};
use crate::panels::toolbar::Tab;
use crate::scene::{BUILT_INS, Document, Scene};

#[derive(Resource)]
pub struct Opened(pub Scene);

/// Each built-in scene's name and description.
#[derive(Resource)]
pub struct BuiltIns(pub Vec<(&'static str, String)>);

impl Default for BuiltIns {
    fn default() -> Self {
        Self(BUILT_INS.iter().map(|built_in| (built_in.name, built_in.open().about().to_owned())).collect())
    }
}

pub fn enter(world: &mut World, scene: Scene) {
    tanks::leave(world);
    match &scene {
        Scene::Tanks(scene) => tanks::enter(world, scene),
    }
    world.insert_resource(Opened(scene));
    world.resource_mut::<Playback>().begin(0);
}

pub fn open_built_in(world: &mut World, name: &str) -> Result<(), Problem> {
    Scene::from_source(&Scene::find(Path::new(name), None)?).map(|scene| enter(world, scene))
}

/// Opens a file as whatever it is. A broken one leaves everything as it was.
pub fn open_file(world: &mut World, path: &Path) -> Result<(), Problem> {
    let source = Source::read(path)?;
    match source.parse()? {
        Document::TankBrain(_) => open_brain(world, path),
        Document::Experiment(_) => {
            experiment::open(world, &source).map(|()| world.insert_resource(Side(Tab::Experiment)))
        }
        _ => Scene::from_source(&source).map(|scene| enter(world, scene)),
    }
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    match &world.resource::<Opened>().0 {
        Scene::Tanks(_) => tanks::open_brain(world, path),
    }
}
