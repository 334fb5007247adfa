//! Where each panel goes.

use bevy::ecs::system::IntoSystem;
use bevy::prelude::*;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::editing::{self, Editing};
use super::opening::Opened;
use super::playback::{self, Playback};
use super::{animats, dialogues, experiment, maze, menu, tanks, view};
use crate::panels::toolbar::Tab;
use crate::panels::{help, hierarchy, theme};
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
    Panel::top("toolbar").frame(frame(PANEL, 12, 7)).show(ui, |ui| menu::toolbar(world, ui));
    let tab = world.resource::<Side>().0;
    let width = (room.x - room.y + BARS - 30.0).clamp(0.42 * room.x, 0.55 * room.x);
    Panel::right("side").exact_size(width).resizable(false).frame(frame(PANEL, 14, 10)).show(ui, |ui| {
        match world.resource::<Opened>() {
            _ if tab == Tab::Experiment => experiment::panel(world, ui),
            _ if tab == Tab::Edit => editing::side(world, ui),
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
    CentralPanel::default().frame(frame(BACKDROP, 10, 5)).show(ui, |ui| {
        let corner = ui.max_rect().left_bottom();
        let width = ui.available_width();
        run(world, view::show, ui);
        editing::canvas(world, ui, tab == Tab::Edit);
        // Over the picture, which must not move under a drag that has just made a mistake.
        if let Some(problem) = world.get_resource::<Editing>().and_then(|editing| editing.draft.problem()) {
            egui::Area::new("mistake".into()).pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(corner).show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(width - 14.0);
                    help::mistake(ui, &problem.to_string());
                });
            });
        }
    });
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
