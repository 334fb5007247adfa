//! Which panels are on, and where they go.

use std::collections::BTreeSet;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use egui::{Frame, Margin, Ui, UiBuilder};

use super::panels::theme;
use super::panels::toolbar::Tab;
use super::playback::Playback;
use super::schedule::{Area, Hidden, Panels};
use super::settings::Settings;
use crate::draw::Colour;
use crate::draw::palette::PANEL;
use crate::format::lesson::Panel;

/// The height of the bars above and below the world, which a square world leaves to the side panel's width.
const BARS: f32 = 125.0;

/// What the side panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, States)]
pub struct SideTab(pub Tab);

/// What is left of the window, for the next system to draw in. It is there only during egui's pass.
#[derive(Resource, Deref, DerefMut)]
pub struct WindowUi(Ui);

/// The same for the side panel, if that is on.
#[derive(Resource, Deref, DerefMut)]
pub struct SideUi(Ui);

/// The panels that are on.
#[derive(Resource, Deref, DerefMut)]
pub struct Shown(BTreeSet<Panel>);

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
    pub fn lower(&self) -> Option<Panel> {
        self.iter().copied().find(|panel| panel.is_lower())
    }

    pub fn set_lower(&mut self, lower: Option<Panel>) {
        self.retain(|panel| !panel.is_lower());
        self.extend(lower);
    }

    /// For a scene that has just opened. A panel that asks the same of any scene stays.
    pub fn suggest_lower(&mut self, lower: Panel) {
        if !matches!(self.lower(), Some(Panel::WhatIf | Panel::Lesions)) {
            self.set_lower(Some(lower));
        }
    }
}

/// A run condition: the Agent tab is open, with this panel in it.
pub fn shows(panel: Panel) -> impl Fn(Res<State<SideTab>>, Res<Shown>) -> bool + Clone {
    move |tab, shown| tab.0 == Tab::Agent && shown.has(panel)
}

pub fn frame(fill: Colour, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill.into()).inner_margin(Margin::symmetric(x, y))
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Shown::of([Panel::Hierarchy, Panel::Timeline, Panel::Evolution]))
        .configure_sets(Panels, (Area::SideTop, Area::Hierarchy, Area::Side).run_if(resource_exists::<SideUi>))
        .add_systems(Panels, (|settings: Res<Settings>| theme::set(settings.theme)).before(Area::Keys))
        .add_systems(Panels, side.after(Area::LessonBar).before(Area::SideTop))
        .add_systems(Panels, ask_for_frames.in_set(Area::Render));
}

/// Draws a frame's panels.
#[derive(SystemParam)]
pub struct DrawPanels<'w, 's> {
    settings: Res<'w, Settings>,
    commands: Commands<'w, 's>,
}

impl DrawPanels<'_, '_> {
    pub fn draw(&mut self, ui: Ui) {
        if theme::apply(ui.ctx(), self.settings.theme) {
            self.commands.insert_resource(WindowUi(ui));
            self.commands.run_schedule(Panels);
            self.commands.remove_resource::<SideUi>();
            self.commands.remove_resource::<WindowUi>();
        }
    }
}

fn side(mut ui: ResMut<WindowUi>, tab: Res<State<SideTab>>, shown: Res<Shown>, mut commands: Commands) {
    if tab.0 != Tab::Agent || shown.has(Panel::Hierarchy) || shown.lower().is_some() {
        let room = ui.available_size();
        let width = (room.x - room.y + BARS).clamp(0.42 * room.x, 0.55 * room.x);
        // A tablet that is held upright has its room below the world.
        let panel = match room.y > room.x {
            true => egui::Panel::bottom("below").exact_size(0.45 * room.y),
            false => egui::Panel::right("side").exact_size(width),
        };
        let panel = panel.resizable(false).frame(frame(PANEL, 14, 10));
        let side = panel.show(&mut ui, |ui| {
            let side = ui.new_child(UiBuilder::new());
            ui.take_available_space();
            side
        });
        commands.insert_resource(SideUi(side.inner));
    }
}

/// What a click or a key has changed is seen only in the next frame.
fn ask_for_frames(ui: Res<WindowUi>, playback: Res<Playback>, hidden: Res<Hidden>) {
    if playback.transport.playing && !hidden.0 || ui.input(|input| !input.raw.events.is_empty()) {
        ui.ctx().request_repaint();
    }
}
