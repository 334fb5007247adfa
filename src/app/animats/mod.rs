//! The animat world in the window.

pub mod game;
pub mod learning;

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use egui::{Key, Ui};

use self::learning::School;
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
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Resource)]
enum Tab {
    #[default]
    Knowledge,
    Learning,
}

const TABS: [(Tab, Control); 2] = [
    (Tab::Knowledge, Control::new("Knowledge", "", Key::Num3, "What the chosen animal's layers have learned")),
    (Tab::Learning, Control::new("Learning", "", Key::Num4, "Learn while you watch, with the curves")),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Tab>().add_plugins((game::plugin, learning::plugin));
}

pub fn enter(world: &mut World, scene: &AnimatScene) {
    let title = match scene.untrained(&scene.minds).as_slice() {
        [] => "The scene's own brain".into(),
        names => format!("Untrained: {}", list(names)),
    };
    world.insert_resource(Herd { scene: scene.clone(), world: scene.world.clone(), minds: scene.minds.clone(), title });
    world.insert_resource(School::default());
    world.insert_resource(if scene.changes.is_empty() { Tab::Knowledge } else { Tab::Learning });
    world.insert_resource(game::Chosen::default());
    world.resource_mut::<Playback>().set_pace(STEPS_A_SECOND, scene.world.species.len());
}

pub fn leave(world: &mut World) {
    world.remove_resource::<Herd>();
    world.remove_resource::<School>();
}

pub fn open_brain(world: &mut World, path: &Path) -> Result<(), Problem> {
    let mut herd = world.resource_mut::<Herd>();
    herd.minds =
        AnimatBrain::open(path)?.minds_in(&herd.scene).map_err(|cause| Problem::with(path.display(), cause))?;
    herd.title = format!("The brain {}", path.file_name().unwrap_or_default().display());
    world.insert_resource(School::default());
    world.resource_mut::<Playback>().restart();
    Ok(())
}

pub fn side(world: &mut World, ui: &mut Ui) {
    run(world, game::vitals, ui);
    layout::hierarchy(world, ui);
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
    }
}
