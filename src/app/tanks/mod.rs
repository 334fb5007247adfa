//! The tank arena in the window.

pub mod evolution;
pub mod game;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use self::evolution::Evolution;
use super::Machine;
use super::playback::Playback;
use crate::files::Problem;
use crate::scene::{TankBrain, TankScene};
use crate::subsumption::list;
use crate::tank::{Layer, Task};

/// Who plays the next game, and on which task. It is there while a tank scene is open.
#[derive(Resource)]
pub struct Lineup {
    pub task: Arc<Task>,
    pub brain: TankBrain,
    pub title: String,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((game::plugin, evolution::plugin));
}

pub fn enter(world: &mut World, scene: &TankScene) {
    let title = match Layer::untrained(&scene.layers).as_slice() {
        [] => "The scene's own brain".into(),
        names => format!("Untrained: {}. Press Evolve to train.", list(names)),
    };
    let brain = TankBrain { version: default(), made: None, layers: scene.layers.clone() };
    world.insert_resource(Lineup { task: scene.task.clone(), brain, title });
    world.insert_resource(Evolution::new(scene.clone(), world.resource::<Machine>()));
    world.resource_mut::<Playback>().set_pace(60.0, 1);
}

pub fn leave(world: &mut World) {
    world.remove_resource::<Lineup>();
    world.remove_resource::<Evolution>();
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    let brain = TankBrain::open(path)?;
    let task = world.resource_mut::<Evolution>().leave_arena();
    let title = format!("The brain {}", path.file_name().unwrap_or_default().display());
    world.insert_resource(Lineup { task, brain, title });
    world.resource_mut::<Playback>().restart();
    Ok(())
}
