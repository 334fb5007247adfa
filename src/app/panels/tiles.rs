//! Several games at once: a pair with their reasons, or a wall.

use egui::{Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{canvas, hierarchy, theme};
use crate::draw::fonts::in_visual_order;
use crate::draw::{Banner, Figure, Pen, Picture};
use crate::sim::subsumption::Decision;

/// The least room in which a pair's hierarchies can be read.
const HIERARCHY: Vec2 = vec2(330.0, 190.0);

pub struct Tile {
    pub title: String,
    pub picture: Picture,
    pub standing: String,
    /// The same, once the game has ended.
    pub banner: Option<Banner>,
    pub decision: Decision,
}

pub fn show(ui: &mut Ui, tiles: &[Tile]) {
    if let [_, _] = tiles {
        ui.columns(2, |columns| {
            for (side, (ui, tile)) in columns.iter_mut().zip(tiles).enumerate() {
                ui.push_id(side, |ui| half(ui, tile));
            }
        });
    } else {
        wall(ui, tiles);
    }
}

fn half(ui: &mut Ui, tile: &Tile) {
    let room = ui.available_size();
    let has_hierarchy = room.x >= HIERARCHY.x && room.y >= 2.8 * HIERARCHY.y;
    ui.vertical_centered(|ui| {
        let title = format!("{}: {}", tile.title, tile.standing);
        ui.add(Label::new(RichText::new(title).font(theme::bold(15.0))).truncate());
        let height = if has_hierarchy { 0.6 * ui.available_height() } else { ui.available_height() - 24.0 };
        let (response, painter) = ui.allocate_painter(vec2(room.x, height.clamp(0.0, room.x.max(0.0))), Sense::hover());
        canvas::paint(&painter, &tile.picture, canvas::fit(&tile.picture, response.rect));
        if !has_hierarchy {
            ui.add(Label::new(RichText::new(in_visual_order(&tile.decision.explain())).size(15.0)).wrap());
        }
    });
    if has_hierarchy {
        hierarchy::show(ui, &tile.decision, ui.available_height(), true);
    }
}

/// In as many columns as make the games largest.
fn wall(ui: &mut Ui, tiles: &[Tile]) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let (area, shape) = (response.rect, vec2(tiles[0].picture.size.x, tiles[0].picture.size.y));
    let grid = |columns: usize| vec2(columns as f32, tiles.len().div_ceil(columns) as f32);
    let scale = |columns: &usize| (area.size() / (grid(*columns) * shape)).min_elem();
    let columns = (1..=tiles.len()).rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = shape * scale(&columns);
    let corner = area.center() - grid(columns) * size / 2.0;
    for (index, Tile { picture, banner, .. }) in tiles.iter().enumerate() {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(corner + cell * size, size).shrink(2.5);
        let mut shown = Picture::new(picture.size);
        shown.figures.extend(picture.figures.iter().filter_map(miniature));
        canvas::paint(&painter.with_clip_rect(rect), &shown, canvas::fit(picture, rect));
        if let Some(banner) = banner {
            painter.rect_stroke(rect, 2.0, Stroke::new(2.5, banner.colour), StrokeKind::Inside);
            canvas::banner(&painter, banner, canvas::fit(picture, rect), rect, (rect.width() / 8.5).clamp(9.0, 17.0));
        }
    }
}

/// Lettering would be too small to read, and a trail too thin to see.
fn miniature(figure: &Figure) -> Option<Figure> {
    match figure.clone() {
        Figure::Text(_) => None,
        Figure::Line { points, pen } if pen.width > 2.0 => {
            Some(Figure::Line { points, pen: Pen { width: 2.5 * pen.width, ..pen } })
        }
        other => Some(other),
    }
}
