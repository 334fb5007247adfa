//! The animat world in the window.

pub mod evolution;
pub mod game;
pub mod genes;
pub mod learning;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;

use self::evolution::Evolution;
use self::learning::School;
use super::Machine;
use super::layout::Shown;
use super::live::Live;
use crate::format::lesson::Panel;
use crate::format::text::Problem;
use crate::format::{AnimatBrain, AnimatScene};
use crate::sim::animat::{self, Mind};
use crate::sim::replay::WatchedGame;
use crate::sim::subsumption::list;
use crate::store::here;

/// Who plays the next game, while no course is under way. It is there while an animat scene is open.
#[derive(Resource)]
pub struct Herd {
    pub scene: AnimatScene,
    pub world: Arc<animat::World>,
    /// By species.
    pub minds: Vec<Mind>,
    pub title: String,
    /// The generation of the window's run that the minds are the champions of.
    pub generation: Option<usize>,
    /// Other minds, and their title, that play the same game side by side.
    pub beside: Option<(Vec<Mind>, String)>,
    /// Grows whenever the minds are replaced.
    casting: u64,
}

impl Herd {
    fn replace_brain(&mut self, world: Arc<animat::World>, minds: Vec<Mind>, title: String) {
        (self.world, self.minds, self.title) = (world, minds, title);
        (self.generation, self.beside, self.casting) = (None, None, self.casting + 1);
    }

    pub fn brain(&self) -> AnimatBrain {
        AnimatBrain::new(&self.world.species, &self.minds, None).made_in(&self.scene)
    }

    /// Another world's minds, by the species of the scene as it is now.
    fn adapted(&self, world: &animat::World, minds: &[Mind]) -> Vec<Mind> {
        AnimatBrain::new(&world.species, minds, None).minds_in(&self.scene).unwrap_or_else(|_| self.scene.minds.clone())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((game::plugin, learning::plugin, evolution::plugin));
}

fn title(scene: &AnimatScene, minds: &[Mind]) -> String {
    match scene.untrained(minds).as_slice() {
        [] => "The scene's own brain".into(),
        names => format!("Untrained: {}", list(names)),
    }
}

/// Takes an edited scene, and says whether the game can go on in it. An edit that leaves the scene's minds alone
/// leaves those on show too.
pub fn rescene(world: &mut World, scene: &AnimatScene, only_terrain: bool, has_same_minds: bool) -> bool {
    let learned = world.resource::<School>().minds().map(<[Mind]>::to_vec);
    let herd = world.resource_mut::<Herd>().into_inner();
    let is_same_world = herd.scene.world == scene.world;
    herd.scene = scene.clone();
    if only_terrain && is_same_world {
        return true;
    }
    let has_same_minds = has_same_minds && herd.world.species == scene.world.species;
    let only_terrain = only_terrain && has_same_minds;
    let was_learning = learned.is_some();
    let minds = learned.unwrap_or_else(|| herd.minds.clone());
    let (minds, words) = if has_same_minds {
        (minds, if was_learning { "What it had learned before the edit".into() } else { herd.title.clone() })
    } else {
        // Layers that are still there keep what they have learned, unless the scene's own brain knows them.
        let mut known = scene.minds.clone();
        if !scene.untrained(&known).is_empty() {
            known = AnimatBrain::new(&herd.world.species, &minds, None).fitted_to(scene, known);
        }
        let words = title(scene, &known);
        (known, words)
    };
    herd.replace_brain(scene.world.clone(), minds, words);
    world.resource_mut::<School>().dismiss();
    world.resource_mut::<Evolution>().outdate();
    let (mut live, mut fits) = (world.resource_mut::<Live>(), only_terrain);
    if only_terrain {
        live.change(|watched| {
            if let WatchedGame::Animats(watched) = watched {
                fits &= watched.game.set_terrain(&scene.world);
            }
        });
        live.forget();
    }
    fits
}

/// The brain file of the minds on show.
pub fn brain(world: &World) -> String {
    let herd = world.resource::<Herd>();
    let minds = world.resource::<School>().minds().unwrap_or(&herd.minds);
    AnimatBrain::new(&herd.world.species, minds, None).made_in(&herd.scene).to_text()
}

pub fn enter(world: &mut World, scene: &AnimatScene) {
    let title = title(scene, &scene.minds);
    let (scene_world, minds) = (scene.world.clone(), scene.minds.clone());
    world.insert_resource(Herd {
        scene: scene.clone(),
        world: scene_world,
        minds,
        title,
        generation: None,
        beside: None,
        casting: 0,
    });
    world.insert_resource(Evolution::new(scene, world.resource::<Machine>()));
    world.insert_resource(genes::Scalpel::default());
    world.insert_resource(School::default());
    world.resource_mut::<Shown>().suggest_desk(if scene.changes.is_empty() { Panel::Inside } else { Panel::Learning });
}

pub fn leave(world: &mut World) {
    world.remove_resource::<Herd>();
    world.remove_resource::<School>();
    world.remove_resource::<Evolution>();
}

/// `brain` is a path and a title.
pub fn open_brain(world: &mut World, scene: &AnimatScene, brain: Option<(&Path, String)>) -> Result<(), Problem> {
    let (minds, title) = match brain {
        Some((path, title)) => (scene.minds_of(path, here())?, title),
        None => (scene.minds.clone(), title(scene, &scene.minds)),
    };
    world.resource_mut::<Herd>().replace_brain(scene.world.clone(), minds, title);
    world.resource_mut::<School>().dismiss();
    world.resource_mut::<Evolution>().leave_world();
    Ok(())
}
