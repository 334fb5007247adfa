//! The animat world in the window.

mod evolution;
pub mod game;
mod genes;
pub mod learning;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use egui::{Key, Ui};

use self::evolution::Evolution;
use self::learning::School;
use super::Machine;
use super::layout::{self, run};
use super::playback::Playback;
use crate::animat::{self, Mind};
use crate::files::Problem;
use crate::panels::widgets::Control;
use crate::scene::{AnimatBrain, AnimatScene};
use crate::subsumption::list;

pub const STEPS_A_SECOND: f32 = 6.0;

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
    fn recast(&mut self, world: Arc<animat::World>, minds: Vec<Mind>, title: String) {
        (self.world, self.minds, self.title) = (world, minds, title);
        (self.generation, self.beside, self.casting) = (None, None, self.casting + 1);
    }

    pub fn brain(&self) -> AnimatBrain {
        AnimatBrain::new(&self.world.species, &self.minds, None)
    }

    /// Another world's minds, by the species of the scene as it is now.
    fn adapted(&self, world: &animat::World, minds: &[Mind]) -> Vec<Mind> {
        AnimatBrain::new(&world.species, minds, None).minds_in(&self.scene).unwrap_or_else(|_| self.scene.minds.clone())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Resource)]
enum Tab {
    #[default]
    Knowledge,
    Learning,
    Evolution,
    Genes,
}

const TABS: [(Tab, Control); 4] = [
    (Tab::Knowledge, Control::new("Knowledge", "", Key::Num4, "What the chosen animal's layers have learned")),
    (Tab::Learning, Control::new("Learning", "", Key::Num5, "Learn while you watch, with the curves")),
    (Tab::Evolution, Control::new("Evolution", "", Key::Num6, "Evolve the hierarchy itself")),
    (Tab::Genes, Control::new("Genes", "", Key::Num7, "The chosen animal's rules, and which of them matter")),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Tab>().add_plugins((game::plugin, learning::plugin, evolution::plugin));
}

fn title(scene: &AnimatScene, minds: &[Mind]) -> String {
    match scene.untrained(minds).as_slice() {
        [] => "The scene's own brain".into(),
        names => format!("Untrained: {}", list(names)),
    }
}

/// Takes an edited scene, and says whether the game can go on in it.
pub fn rescene(world: &mut World, scene: &AnimatScene, only_terrain: bool) -> bool {
    let learned = world.resource::<School>().minds().map(<[Mind]>::to_vec);
    let herd = world.resource_mut::<Herd>().into_inner();
    let is_same_world = herd.scene.world == scene.world;
    herd.scene = scene.clone();
    if only_terrain && is_same_world {
        return true;
    }
    let only_terrain = only_terrain && herd.world.species == scene.world.species;
    let was_learning = learned.is_some();
    let minds = learned.unwrap_or_else(|| herd.minds.clone());
    let (minds, words) = if only_terrain {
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
    herd.recast(scene.world.clone(), minds, words);
    world.resource_mut::<School>().dismiss();
    world.resource_mut::<Evolution>().outdate();
    world.resource_mut::<Playback>().set_pace(STEPS_A_SECOND, scene.world.species.len());
    only_terrain && world.resource_mut::<game::Physics>().game.set_terrain(&scene.world)
}

/// The brain file of the minds on show.
pub fn brain(world: &World) -> String {
    let herd = world.resource::<Herd>();
    AnimatBrain::new(&herd.world.species, world.resource::<School>().minds().unwrap_or(&herd.minds), None).to_text()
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
    world.insert_resource(if scene.changes.is_empty() { Tab::Knowledge } else { Tab::Learning });
    world.insert_resource(game::Chosen::default());
    world.resource_mut::<Playback>().set_pace(STEPS_A_SECOND, scene.world.species.len());
}

pub fn leave(world: &mut World) {
    world.remove_resource::<Herd>();
    world.remove_resource::<School>();
    world.remove_resource::<Evolution>();
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    let mut herd = world.resource_mut::<Herd>();
    let minds = herd.scene.minds_of(path)?;
    let scene_world = herd.scene.world.clone();
    herd.recast(scene_world, minds, format!("The brain {}", path.file_name().unwrap_or_default().display()));
    world.resource_mut::<School>().dismiss();
    world.resource_mut::<Evolution>().leave_world();
    world.resource_mut::<Playback>().restart();
    Ok(())
}

pub fn side(world: &mut World, ui: &mut Ui) {
    run(world, game::vitals, ui);
    let is_evolving = matches!(world.resource(), Tab::Evolution | Tab::Genes);
    layout::hierarchy(world, ui, if is_evolving { 0.45 } else { 0.5 });
    let mut tab = world.resource_mut::<Tab>();
    ui.horizontal(|ui| {
        for (option, control) in TABS {
            if control.tab(ui, *tab == option) {
                *tab = option;
            }
        }
    });
    match *tab {
        Tab::Knowledge => run(world, game::knowledge, ui),
        Tab::Learning => run(world, learning::panel, ui),
        Tab::Evolution => run(world, evolution::panel, ui),
        Tab::Genes => run(world, genes::panel, ui),
    }
}
