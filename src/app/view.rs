//! What the open world shows in this frame. Each world fills it in, and one set of panels paints it.

use bevy::prelude::*;
use egui::emath::TSTransform;
use egui::{Pos2, Rect, Response, Sense, Ui, pos2, vec2};

use crate::app::panels::canvas;
use crate::app::panels::tiles::{self, Tile};
use crate::draw::{Banner, Picture};
use crate::format::lesson::MAX_ZOOM;
use crate::sim::math::plane::Point;
use crate::sim::subsumption::Decision;

#[derive(Default, Resource)]
pub struct View {
    pub picture: Picture,
    /// The decision and the place of the agent that is being watched.
    pub decision: Decision,
    pub focus: Option<Point>,
    /// Who is playing.
    pub title: String,
    /// Which game and step this is.
    pub status: String,
    /// How the game ended, once it has.
    pub banner: Option<Banner>,
    /// Several games to show, in place of the picture.
    pub tiles: Vec<Tile>,
}

/// Which part of the picture is on the screen.
#[derive(Resource)]
pub struct Lens {
    pub zoom: f32,
    /// The point in the middle of the screen, once the user has panned. Until then it is the agent.
    centre: Option<Pos2>,
    pub to_screen: TSTransform,
    /// A click on the picture, for the world to take.
    pub clicked: Option<Point>,
    /// The picture's, for the editor to take.
    pub response: Option<Response>,
    /// The main button is the editor's, and only the others pan.
    pub is_lent: bool,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            centre: None,
            to_screen: TSTransform::IDENTITY,
            clicked: None,
            response: None,
            is_lent: false,
        }
    }
}

impl Lens {
    pub fn follow(&mut self) {
        self.centre = None;
    }

    fn steer(&mut self, response: &Response) {
        let to_picture = self.to_screen.inverse();
        let centre = to_picture * response.rect.center();
        if response.dragged() && !(self.is_lent && response.dragged_by(egui::PointerButton::Primary)) {
            self.centre = Some(centre - response.drag_delta() * to_picture.scaling);
        }
        let factor = response.ctx.input(|input| input.zoom_delta() * libm::expf(input.smooth_scroll_delta.y / 300.0));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
            // What is under the pointer stays there.
            self.centre = Some((to_picture * pointer).lerp(centre, self.zoom / zoom));
            self.zoom = zoom;
        }
        if response.double_clicked() && !self.is_lent {
            self.zoom = 1.0;
        }
        let click = response.interact_pointer_pos().filter(|_| response.clicked() && !self.is_lent);
        self.clicked = click.map(|click| to_picture * click).map(|at| Point::new(at.x, at.y));
    }

    /// Never shows what lies outside the picture while there is more of it to see.
    fn frame(&mut self, view: &View, screen: Rect) {
        let size = vec2(view.picture.size.x, view.picture.size.y);
        let scale = canvas::fit(&view.picture, screen).scaling * self.zoom;
        let margin = (screen.size() / scale).min(size) / 2.0;
        // A picture that is being edited holds still.
        if self.is_lent {
            self.centre.get_or_insert(self.to_screen.inverse() * screen.center());
        }
        let wanted = self.centre.or(view.focus.map(|at| pos2(at.x, at.y))).unwrap_or(margin.to_pos2());
        let centre = wanted.to_vec2().max(margin).min(size - margin);
        self.to_screen = TSTransform::new(screen.center().to_vec2() - centre * scale, scale);
    }
}

pub fn show(InMut(ui): InMut<Ui>, view: Res<View>, mut lens: ResMut<Lens>) {
    if !view.tiles.is_empty() {
        return tiles::show(ui, &view.tiles);
    }
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
    lens.steer(&response);
    lens.frame(&view, response.rect.shrink(3.0));
    let bounds = Rect::from_min_max(Pos2::ZERO, pos2(view.picture.size.x, view.picture.size.y));
    canvas::paint(&painter.with_clip_rect((lens.to_screen * bounds).expand(2.0)), &view.picture, lens.to_screen);
    lens.response = Some(response.clone());
    if let Some(banner) = view.banner.as_ref().filter(|_| !lens.is_lent) {
        let (seen, letters) = ((lens.to_screen * bounds).intersect(response.rect), response.rect.width() / 28.0);
        canvas::banner(&painter, banner, lens.to_screen, seen, letters.clamp(14.0, 20.0));
    }
}
