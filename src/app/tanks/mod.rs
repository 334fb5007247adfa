//! The tank arena in the window.

pub mod evolution;
pub mod game;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use self::evolution::Evolution;
use super::Machine;
use super::layout::Shown;
use super::live::Live;
use crate::files::Problem;
use crate::scene::lesson::Panel;
use crate::scene::{TankBrain, TankScene};
use crate::study::Take;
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

const OWN: &str = "The scene's own brain";

fn title(layers: &[Layer], if_trained: &str) -> String {
    match Layer::untrained(layers).as_slice() {
        [] => if_trained.into(),
        names => format!("Untrained: {}. Evolve it in the Agent tab.", list(names)),
    }
}

/// Takes an edited scene, and says whether the game can go on in it. The layers that the edit left alone keep the
/// weights that they have in the arena.
pub fn rescene(world: &mut World, old: &TankScene, new: &TankScene, only_obstacles: bool) -> bool {
    world.resource_mut::<Evolution>().rescene(new.clone());
    let lineup = world.resource::<Lineup>();
    let plays_on = only_obstacles && lineup.task == old.task && old.layers == new.layers;
    let (mut brain, mut words) = (lineup.brain.clone(), lineup.title.clone());
    if !plays_on {
        let own = |scene: &TankScene, name: &str| scene.layers.iter().find(|layer| layer.name == name).cloned();
        brain.layers.retain(|layer| own(old, &layer.name) == own(new, &layer.name));
        brain.layers = new.fitted(&brain.layers);
        brain.made.take_if(|_| brain.layers != lineup.brain.layers);
        words = title(&brain.layers, if brain.layers == new.layers { OWN } else { "The brain from before the edit" });
    }
    world.insert_resource(Lineup { task: new.task.clone(), brain, title: words });
    if plays_on {
        let mut live = world.resource_mut::<Live>();
        live.change(|take| {
            if let Take::Tanks(take) = take {
                take.set_obstacles(&new.task.obstacles);
            }
        });
        live.forget();
    }
    plays_on
}

impl Lineup {
    fn own(scene: &TankScene) -> Self {
        let brain = TankBrain { version: default(), made: None, layers: scene.layers.clone() };
        Self { task: scene.task.clone(), brain, title: title(&scene.layers, OWN) }
    }
}

pub fn enter(world: &mut World, scene: &TankScene) {
    world.insert_resource(Lineup::own(scene));
    world.insert_resource(Evolution::new(scene.clone(), world.resource::<Machine>()));
    world.resource_mut::<Shown>().suggest_desk(Panel::Evolution);
}

pub fn leave(world: &mut World) {
    world.remove_resource::<Lineup>();
    world.remove_resource::<Evolution>();
}

/// `brain` is a path and a title.
pub fn open_brain(world: &mut World, scene: &TankScene, brain: Option<(&Path, String)>) -> Result<(), Problem> {
    world.insert_resource(match brain {
        Some((path, title)) => Lineup { task: scene.task.clone(), brain: TankBrain::open(path)?, title },
        None => Lineup::own(scene),
    });
    world.resource_mut::<Evolution>().leave_arena();
    Ok(())
}
