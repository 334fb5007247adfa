//! Where on the screen each game is, which part of its world is in sight, and the pictures to render there.

use std::sync::Arc;

use bevy::prelude::*;
use egui::emath::TSTransform;
use egui::{Pos2, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::layout::WindowUi;
use super::panels::canvas;
use super::panels::tiles::{self, Tile};
use super::schedule::{Area, Mode, Panels};
use crate::draw::world::{ControlMap, DrawWorld, Foreground, Viewpoint};
use crate::draw::{Banner, Picture};
use crate::format::lesson::MAX_ZOOM;
use crate::sim::math::Point;
use crate::sim::subsumption::Decision;

/// What the open world shows in this frame. Each mode fills it in, and one set of panels shows it.
#[derive(Default, Resource)]
pub struct View {
    /// The world's width and height.
    pub size: Point,
    /// The decision and the place of the agent that is being watched.
    pub decision: Decision,
    pub focus: Point,
    /// Who is playing.
    pub title: String,
    /// Which game and step this is.
    pub status: String,
    /// One for each game, if there are several.
    pub tiles: Vec<Tile>,
}

/// How the user has zoomed and panned, and what the pointer is doing on the world.
#[derive(Resource)]
pub struct Lens {
    pub zoom: f32,
    /// The point in the middle of the screen, once the user has panned. Until then it is the agent.
    centre: Option<Pos2>,
    pub to_screen: TSTransform,
    /// A click on the world, for its mode to take.
    pub clicked: Option<Point>,
    /// The world's, for the editor to take.
    pub response: Option<Response>,
    /// The main button is the editor's, and only the others pan.
    pub is_editing: bool,
}

/// One for each game on show.
#[derive(Default, Resource, Deref, DerefMut)]
pub struct Viewports(Vec<Viewport>);

#[derive(Default)]
pub struct Viewport {
    /// The part of the screen that the world covers, in points.
    pub rect: Option<Rect>,
    pub to_screen: TSTransform,
    /// It is laid out again only when it may have changed.
    pub ground: Arc<Picture>,
    ground_version: Option<GroundVersion>,
    pub bodies: Arc<Picture>,
}

/// Numbers that differ between any two moments at which a world's ground could.
pub type GroundVersion = [u64; 4];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<Lens>()
        .init_resource::<Viewports>()
        .add_systems(Panels, lay_out.in_set(Area::Viewports));
    for mode in Mode::WORLDS {
        app.add_systems(OnEnter(mode), |mut lens: ResMut<Lens>| *lens = default());
    }
}

impl Default for Lens {
    fn default() -> Self {
        let (centre, to_screen, clicked, response, is_editing) = default();
        Self { zoom: 1.0, centre, to_screen, clicked, response, is_editing }
    }
}

impl Lens {
    pub fn follow(&mut self) {
        self.centre = None;
    }

    fn steer(&mut self, response: &Response) {
        let to_world = self.to_screen.inverse();
        let centre = to_world * response.rect.center();
        if response.dragged() && !(self.is_editing && response.dragged_by(egui::PointerButton::Primary)) {
            self.centre = Some(centre - response.drag_delta() * to_world.scaling);
        }
        let factor = response.ctx.input(|input| input.zoom_delta() * libm::expf(input.smooth_scroll_delta.y / 300.0));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            // What is under the pointer stays there.
            self.centre = Some((to_world * pointer).lerp(centre, self.zoom / zoom));
            self.zoom = zoom;
        }
        if response.double_clicked() && !self.is_editing {
            self.zoom = 1.0;
        }
        let click = response.interact_pointer_pos().filter(|_| response.clicked() && !self.is_editing);
        self.clicked = click.map(|click| to_world * click).map(|at| Point::new(at.x, at.y));
    }

    /// Never shows what lies outside the world while there is more of it to see.
    fn aim(&mut self, view: &View, screen: Rect) {
        let (size, focus) = (vec2(view.size.x, view.size.y), view.focus);
        let scale = canvas::fit(view.size, screen).scaling * self.zoom;
        let margin = (screen.size().max(Vec2::ZERO) / scale).min(size) / 2.0;
        // A world that is being edited holds still.
        if self.is_editing {
            self.centre.get_or_insert(self.to_screen.inverse() * screen.center());
        }
        let centre = self.centre.unwrap_or(pos2(focus.x, focus.y)).to_vec2().max(margin).min(size - margin);
        self.to_screen = TSTransform::new(screen.center().to_vec2() - centre * scale, scale);
    }
}

fn lay_out(mut ui: ResMut<WindowUi>, view: Res<View>, mut lens: ResMut<Lens>, mut viewports: ResMut<Viewports>) {
    let size = vec2(view.size.x, view.size.y);
    // The renderer has drawn under it, so it has no fill.
    let panel = egui::CentralPanel::default().frame(egui::Frame::new().inner_margin(egui::Margin::symmetric(10, 2)));
    let places = panel.show(&mut ui, |ui| {
        if !view.tiles.is_empty() {
            return Vec::from_iter(
                tiles::show(ui, &view.tiles, size).into_iter().map(|it| (it, canvas::fit(view.size, it))),
            );
        }
        let response = ui.allocate_response(ui.available_size(), Sense::click_and_drag());
        lens.steer(&response);
        lens.aim(&view, response.rect.shrink(3.0));
        vec![(lens.response.insert(response).rect, lens.to_screen)]
    });
    viewports.resize_with(places.inner.len(), default);
    for (viewport, (room, to_screen)) in viewports.iter_mut().zip(places.inner) {
        let rect = (to_screen * Rect::from_min_size(Pos2::ZERO, size)).expand(2.0).intersect(room);
        (viewport.rect, viewport.to_screen) =
            (Some(rect.intersect(ui.clip_rect())).filter(Rect::is_positive), to_screen);
    }
}

impl Viewport {
    pub fn set_ground(&mut self, world: &dyn DrawWorld, control_map: Option<&ControlMap>, version: GroundVersion) {
        if self.ground_version.replace(version) != Some(version) {
            self.ground = world.ground(control_map).into();
        }
    }

    /// A foreground with a world's agents in it, to which more can be added.
    pub fn foreground(&self, world: &dyn DrawWorld, progress: f32, has_labels: bool) -> Foreground {
        let seen = self.to_screen.inverse() * self.rect.unwrap_or(Rect::ZERO);
        let size = world.size();
        let seen = [seen.min, seen.max].map(|at| Point::new(at.x.clamp(0.0, size.x), at.y.clamp(0.0, size.y)));
        let mut foreground =
            Foreground::new(Viewpoint { progress, seen, point: 1.0 / self.to_screen.scaling, has_labels });
        world.agents(&mut foreground);
        foreground
    }

    /// Gives the renderer the bodies. The labels are text, and so egui paints them.
    pub fn show(&mut self, ui: &Ui, mut foreground: Foreground, banner: Option<&Banner>) {
        let Some(rect) = self.rect else { return };
        banner.iter().for_each(|banner| foreground.banner(banner));
        canvas::paint(&ui.painter().with_clip_rect(rect), &foreground.labels, self.to_screen);
        if *self.bodies != foreground.bodies {
            self.bodies = foreground.bodies.into();
        }
    }
}
