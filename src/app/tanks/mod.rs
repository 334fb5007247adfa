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
use crate::format::lesson::Panel;
use crate::format::text::Problem;
use crate::format::{TankBrain, TankScene};
use crate::sim::replay::WatchedGame;
use crate::sim::subsumption::list;
use crate::sim::tank::{TankLayer, Task};
use crate::store::here;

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

fn title(layers: &[TankLayer], if_trained: &str) -> String {
    match TankLayer::untrained(layers).as_slice() {
        [] => if_trained.into(),
        names => format!("Untrained: {}. Evolve it in the Agent tab.", list(names)),
    }
}

/// Takes an edited scene, and says whether the game can go on in it.
pub fn rescene(world: &mut World, old: &TankScene, new: &TankScene, only_obstacles: bool) -> bool {
    world.resource_mut::<Evolution>().rescene(new.clone());
    let lineup = world.resource::<Lineup>();
    let has_same_brain = old.layers == new.layers && old.brain_layers == new.brain_layers;
    let plays_on = only_obstacles && lineup.task == old.task && has_same_brain;
    let layers =
        if has_same_brain { lineup.brain.layers.clone() } else { carried_over(&lineup.brain.layers, old, new) };
    let words = title(&layers, if layers == new.layers { OWN } else { "The brain from before the edit" });
    let made = lineup.brain.made.clone().filter(|_| layers == lineup.brain.layers);
    let title = if plays_on { lineup.title.clone() } else { words };
    world.insert_resource(Lineup {
        task: new.task.clone(),
        brain: TankBrain::new(layers, &new.task.rules, made),
        title,
    });
    if plays_on {
        let mut live = world.resource_mut::<Live>();
        live.change(|watched| {
            if let WatchedGame::Tanks(watched) = watched {
                watched.set_obstacles(&new.task.obstacles);
            }
        });
        live.forget();
    }
    plays_on
}

/// The edited scene's layers. They keep the weights that they have in the arena, unless the edit gave or took those.
fn carried_over(shown: &[TankLayer], old: &TankScene, new: &TankScene) -> Vec<TankLayer> {
    if old.brain_layers != new.brain_layers {
        return new.layers.clone();
    }
    let has = |scene: &TankScene, layer: &TankLayer| {
        scene.layers.iter().any(|own| (&own.weights, &own.from) == (&layer.weights, &layer.from))
    };
    let kept: Vec<_> = shown.iter().filter(|layer| !has(old, layer) || has(new, layer)).cloned().collect();
    let pairs = new.layers.iter().zip(new.fitted(&kept));
    pairs.map(|(own, fitted)| if own.is_trained() && !has(old, own) { own.clone() } else { fitted }).collect()
}

impl Lineup {
    fn own(scene: &TankScene) -> Self {
        let brain = TankBrain::new(scene.layers.clone(), &scene.task.rules, None);
        Self { task: scene.task.clone(), title: title(&brain.layers, OWN), brain }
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
        Some((path, title)) => Lineup { task: scene.task.clone(), brain: TankBrain::open(path, here())?, title },
        None => Lineup::own(scene),
    });
    world.resource_mut::<Evolution>().leave_arena();
    Ok(())
}
