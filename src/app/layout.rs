//! Where each panel goes.

use std::collections::BTreeSet;

use bevy::ecs::system::IntoSystem;
use bevy::prelude::*;
use egui::{CentralPanel, Frame, Margin, Ui};

use super::lessons::{self, Teaching};
use super::opening::Opened;
use super::playback::Playback;
use super::settings::Settings;
use super::{Hidden, editing};
use super::{animats, controls, dialogues, driving, experiment, exporting, maze, menu, shelf, tanks, view, what_if};
use crate::app::panels::toolbar::Tab;
use crate::app::panels::{desks, hierarchy, theme};
use crate::draw::Colour;
use crate::draw::palette::{BACKDROP, PANEL};
use crate::format::Scene;
use crate::format::lesson::Panel;

/// The height of the bars above and below the world, which a square world leaves to the side panel's width.
const BARS: f32 = 125.0;

/// What the side panel shows.
#[derive(Default, Resource)]
pub struct Side(pub Tab);

/// The panels that are on.
#[derive(Resource, Deref, DerefMut)]
pub struct Shown(BTreeSet<Panel>);

impl Default for Shown {
    fn default() -> Self {
        Self::of([Panel::Hierarchy, Panel::Timeline, Panel::Evolution])
    }
}

impl Shown {
    pub fn of(panels: impl IntoIterator<Item = Panel>) -> Self {
        Self(panels.into_iter().collect())
    }

    pub fn has(&self, panel: Panel) -> bool {
        self.contains(&panel)
    }

    pub fn toggle(&mut self, panel: Panel) {
        if !self.remove(&panel) {
            self.insert(panel);
        }
    }

    /// The panel under the hierarchy.
    pub fn desk(&self) -> Option<Panel> {
        self.iter().copied().find(|panel| panel.is_desk())
    }

    pub fn set_desk(&mut self, desk: Option<Panel>) {
        self.retain(|panel| !panel.is_desk());
        self.extend(desk);
    }

    /// For a scene that has just opened. A desk that asks the same of any scene stays.
    pub fn suggest_desk(&mut self, desk: Panel) {
        if !matches!(self.desk(), Some(Panel::WhatIf | Panel::Lesions)) {
            self.set_desk(Some(desk));
        }
    }
}

fn frame(fill: Colour, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill.into()).inner_margin(Margin::symmetric(x, y))
}

pub fn draw(world: &mut World, ui: &mut Ui) {
    if !theme::apply(ui.ctx(), world.resource::<Settings>().theme) {
        return;
    }
    run(world, driving::steer, ui);
    menu::keys(world, ui);
    if !world.resource::<Settings>().is_presenting {
        egui::Panel::top("toolbar").frame(frame(PANEL, 12, 7)).show(ui, |ui| menu::toolbar(world, ui));
    }
    if world.contains_resource::<Teaching>() {
        egui::Panel::top("lesson").frame(frame(PANEL, 14, 7)).show(ui, |ui| lessons::bar(world, ui));
    }
    let (tab, room, shown) = (world.resource::<Side>().0, ui.available_size(), world.resource::<Shown>());
    if tab != Tab::Agent || shown.has(Panel::Hierarchy) || shown.desk().is_some() {
        let width = (room.x - room.y + BARS).clamp(0.42 * room.x, 0.55 * room.x);
        let panel = egui::Panel::right("side").exact_size(width).resizable(false);
        panel.frame(frame(PANEL, 14, 10)).show(ui, |ui| side(world, ui, tab));
    }
    egui::Panel::bottom("transport").show_separator_line(false).frame(frame(BACKDROP, 10, 6)).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
        run(world, controls::below, ui);
    });
    CentralPanel::default().frame(frame(BACKDROP, 10, 3)).show(ui, |ui| centre(world, ui, tab));
    exporting::show(world, ui.ctx());
    dialogues::show(world, ui.ctx());
    let is_moving = world.resource::<Playback>().transport.playing && !world.resource::<Hidden>().0;
    // What a click or a key has changed is seen only in the next frame.
    if is_moving || ui.input(|input| !input.raw.events.is_empty()) {
        ui.ctx().request_repaint();
    }
}

fn centre(world: &mut World, ui: &mut Ui, tab: Tab) {
    let area = ui.max_rect();
    ui.spacing_mut().item_spacing.y = 2.0;
    run(world, controls::above, ui);
    run(world, view::show, ui);
    editing::canvas(world, ui, tab == Tab::Edit);
    if tab != Tab::Edit {
        editing::mistake(world, ui.ctx(), area);
    }
}

fn side(world: &mut World, ui: &mut Ui, tab: Tab) {
    match (tab, world.resource::<Opened>()) {
        (Tab::Shelf, _) => shelf::panel(world, ui),
        (Tab::Experiment, _) => experiment::panel(world, ui),
        (Tab::Edit, _) => editing::side(world, ui),
        (Tab::Agent, Opened::Maze(..)) => run(world, maze::side, ui),
        (Tab::Agent, Opened::Scene(scene)) => agent(world, ui, matches!(scene, Scene::Tanks(_))),
    }
}

fn agent(world: &mut World, ui: &mut Ui, has_tanks: bool) {
    let shown = world.resource::<Shown>();
    let (has_hierarchy, desk) = (shown.has(Panel::Hierarchy), shown.desk());
    // A lesson shows no more than it asks for, unless its author may be at work. The keys work all the same.
    let is_authored =
        |teaching: &Teaching| teaching.lesson.source.path.is_some() && !world.resource::<Settings>().is_presenting;
    let has_tabs = world.get_resource().is_none_or(is_authored) && desk.is_some();
    if !has_tanks && (has_hierarchy || desk == Some(Panel::Inside)) {
        run(world, animats::game::vitals, ui);
    }
    if has_hierarchy {
        let (decision, room) = (&world.resource::<view::View>().decision, ui.available_height());
        let table = 25.0 * decision.layers.len() as f32 + if has_tabs { 132.0 } else { 100.0 };
        let height = match desk {
            None => room,
            Some(Panel::WhatIf | Panel::Lesions) => (room - table).max(0.5 * room),
            Some(_) => 0.5 * room,
        };
        hierarchy::show(ui, decision, height, desk.is_none());
    }
    if has_hierarchy && desk.is_some() {
        ui.separator();
    }
    if let Some(chosen) = desks::show(ui, has_tanks, desk, has_tabs) {
        world.resource_mut::<Shown>().set_desk(Some(chosen));
    }
    if !has_hierarchy && !matches!(desk, Some(Panel::Evolution | Panel::Learning)) {
        theme::enlarge(ui);
    }
    match (world.resource::<Shown>().desk(), has_tanks) {
        (Some(Panel::Inside), true) => run(world, tanks::game::look_inside, ui),
        (Some(Panel::Inside), false) => run(world, animats::game::knowledge, ui),
        (Some(Panel::Evolution), true) => run(world, tanks::evolution::panel, ui),
        (Some(Panel::Evolution), false) => run(world, animats::evolution::panel, ui),
        (Some(Panel::Learning), false) => run(world, animats::learning::panel, ui),
        (Some(Panel::Genes), false) => run(world, animats::genes::panel, ui),
        (Some(Panel::WhatIf), _) => run(world, what_if::panel, ui),
        (Some(Panel::Lesions), _) => run(world, what_if::lesion_table, ui),
        _ => {}
    }
}

/// Runs a system that draws into `ui`.
pub fn run<M>(world: &mut World, system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static, ui: &mut Ui) {
    world.run_system_cached_with(system, ui).expect("a panel's resources are there while it is shown");
}
