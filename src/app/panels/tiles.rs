//! Room for several games at once: a pair with their reasons, or a wall.

use egui::{Label, Rect, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::{hierarchy, theme};
use crate::draw::fonts::in_visual_order;
use crate::draw::palette::{BAD, GOOD};
use crate::sim::subsumption::Decision;

/// The least room in which a pair's hierarchies can be read.
const HIERARCHY: Vec2 = vec2(330.0, 190.0);

/// One of several games on show.
pub struct Tile {
    /// Who plays, and how the game stands. A wall has no room for it.
    pub title: String,
    /// What its agent has decided.
    pub decision: Decision,
    /// Whether it ended well, once it has ended.
    pub success: Option<bool>,
}

/// Shows what goes around the games' worlds, which have this `shape`, and returns the room for each world.
pub fn show(ui: &mut Ui, tiles: &[Tile], shape: Vec2) -> Vec<Rect> {
    if tiles.len() != 2 {
        return wall(ui, tiles, shape);
    }
    let diagram = tiles.iter().map(|tile| hierarchy::least_height(&tile.decision)).fold(0.0, f32::max);
    ui.columns(2, |columns| {
        let halves = columns.iter_mut().zip(tiles).enumerate();
        halves.map(|(side, (ui, tile))| ui.push_id(side, |ui| half(ui, tile, diagram)).inner).collect()
    })
}

/// The world yields some of its height to a `diagram` that needs it.
fn half(ui: &mut Ui, tile: &Tile, diagram: f32) -> Rect {
    let room = ui.available_size();
    let has_hierarchy = room.x >= HIERARCHY.x && room.y >= 2.8 * HIERARCHY.y;
    let world = ui.vertical_centered(|ui| {
        ui.add(Label::new(RichText::new(&tile.title).font(theme::bold(15.0))).truncate());
        let left = ui.available_height().max(0.0);
        let height = if has_hierarchy { (left - diagram - 8.0).clamp(0.45 * left, 0.6 * left) } else { left - 24.0 };
        let (_, world) = ui.allocate_space(vec2(room.x, height.clamp(0.0, room.x.max(0.0))));
        if !has_hierarchy {
            ui.add(Label::new(RichText::new(in_visual_order(&tile.decision.explain())).size(15.0)).wrap());
        }
        world
    });
    if has_hierarchy {
        hierarchy::show(ui, &tile.decision, ui.available_height(), true);
    }
    world.inner
}

/// In as many columns as make the games largest.
fn wall(ui: &mut Ui, tiles: &[Tile], shape: Vec2) -> Vec<Rect> {
    let (_, area) = ui.allocate_space(ui.available_size());
    let grid = |columns: usize| vec2(columns as f32, tiles.len().div_ceil(columns) as f32);
    let scale = |columns: &usize| (area.size() / (grid(*columns) * shape)).min_elem();
    let columns = (1..=tiles.len()).rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = shape * scale(&columns);
    let corner = area.center() - grid(columns) * size / 2.0;
    let place = |(index, tile): (usize, &Tile)| {
        let cell = vec2((index % columns) as f32, (index / columns) as f32);
        let rect = Rect::from_min_size(corner + cell * size, size).shrink(2.5);
        if let Some(success) = tile.success {
            ui.painter().rect_stroke(rect, 2.0, Stroke::new(2.5, if success { GOOD } else { BAD }), StrokeKind::Inside);
        }
        rect
    };
    tiles.iter().enumerate().map(place).collect()
}
