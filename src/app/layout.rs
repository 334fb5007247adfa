//! Where each panel goes.

use bevy::ecs::system::IntoSystem;
use bevy::prelude::*;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::dialogues::{self, Dialogues};
use super::opening::{self, BuiltIns, Opened};
use super::playback::{self, Playback};
use super::{animats, experiment, maze, tanks, view};
use crate::panels::toolbar::{Request, Tab, Toolbar};
use crate::panels::{hierarchy, theme};
use crate::picture::palette::{BACKDROP, PANEL};
use crate::scene::Scene;

/// The height of the bars above and below the world, which a square world leaves to the side panel's width.
const BARS: f32 = 130.0;

/// What the side panel shows.
#[derive(Default, Resource)]
pub struct Side(pub Tab);

pub fn draw(world: &mut World, ui: &mut Ui) {
    if !theme::is_ready(ui.ctx()) {
        return;
    }
    let room = ui.available_size();
    let frame = |fill, x, y| Frame::new().fill(egui::Color32::from(fill)).inner_margin(Margin::symmetric(x, y));
    Panel::top("toolbar").frame(frame(PANEL, 12, 7)).show(ui, |ui| toolbar(world, ui));
    let width = (room.x - room.y + BARS - 30.0).clamp(0.42 * room.x, 0.55 * room.x);
    Panel::right("side").exact_size(width).resizable(false).frame(frame(PANEL, 14, 10)).show(ui, |ui| {
        if world.resource::<Side>().0 == Tab::Experiment {
            return experiment::panel(world, ui);
        }
        match world.resource::<Opened>() {
            Opened::Scene(Scene::Tanks(_)) => {
                hierarchy(world, ui, 0.5);
                run(world, tanks::evolution::panel, ui);
            }
            Opened::Scene(Scene::Animats(_)) => animats::side(world, ui),
            Opened::Maze(..) => run(world, maze::side, ui),
        }
    });
    Panel::bottom("transport").show_separator_line(false).frame(frame(BACKDROP, 14, 8)).show(ui, |ui| {
        run(world, playback::controls, ui);
    });
    CentralPanel::default().frame(frame(BACKDROP, 10, 5)).show(ui, |ui| run(world, view::show, ui));
    dialogues::show(world, ui.ctx());
    if world.resource::<Playback>().transport.playing {
        ui.ctx().request_repaint();
    }
}

/// In at most this `share` of the height that is left.
pub fn hierarchy(world: &World, ui: &mut Ui, share: f32) {
    hierarchy::show(ui, &world.resource::<view::View>().decision, ui.available_height() * share);
    ui.separator();
}

/// Runs a system that draws into `ui`.
pub fn run<M>(world: &mut World, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static, ui: &mut Ui) {
    world.run_system_cached_with(system, ui).expect("a panel's resources are there while it is shown");
}

fn toolbar(world: &mut World, ui: &mut Ui) {
    let (scene, about) = world.resource::<Opened>().name_and_about();
    let built_ins = &world.resource::<BuiltIns>().0;
    let toolbar =
        Toolbar { scene, about, built_ins, tab: world.resource::<Side>().0, seed: world.resource::<Playback>().seed };
    match toolbar.show(ui) {
        Some(Request::BuiltIn(name)) => dialogues::attempt(world, |world| opening::open(world, name)),
        Some(Request::OpenFile) => world.resource_mut::<Dialogues>().pick_file(Box::new(opening::open_file)),
        Some(Request::Seed(seed)) => {
            let mut playback = world.resource_mut::<Playback>();
            playback.seed = seed;
            playback.begin(0);
        }
        Some(Request::Tab(tab)) => world.insert_resource(Side(tab)),
        Some(Request::Help) => world.resource_mut::<Dialogues>().shows_keys = true,
        Some(Request::Quit) => _ = world.write_message(AppExit::Success),
        None => {}
    }
}
