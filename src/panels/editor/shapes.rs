//! Dragging the things of a tank scene about on its picture.

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, Painter, PointerButton, Pos2, Rect, Response, Ui, Vec2};
use egui_phosphor::fill as icon;

use super::shape::{Shape, Thing, corners, shapes};
use crate::files::outline::{Edit, Node};
use crate::panels::widgets::Control;

const SNAP: f32 = 10.0;
/// How near to a corner or a point the pointer has to be, in points of the screen.
const REACH: f32 = 9.0;

const SNAPPING: Control = Control::new("Snap", icon::MAGNET, Key::G, "Snap to every tenth pixel");
pub const DELETE: Control = Control::new("Delete", icon::TRASH, Key::Delete, "Delete what is selected");
pub const DUPLICATE: Control =
    Control::new("Duplicate", icon::COPY, Key::D, "Duplicate what is selected").with(egui::Modifiers::COMMAND);
const TOOLS: [(Option<Thing>, Control); 6] = [
    (None, Control::new("Select", icon::CURSOR, Key::V, "Select, move and resize")),
    (Some(Thing::Box), Control::new("Box", icon::SQUARE, Key::Q, "Drag out a box")),
    (Some(Thing::Disc), Control::new("Disc", icon::CIRCLE, Key::W, "Drag out a disc")),
    (Some(Thing::Enemy), Control::new("Enemy", icon::CROSSHAIR, Key::T, "Place an enemy, or drag out its region")),
    (Some(Thing::Start), Control::new("Start", icon::MAP_PIN, Key::Y, "Place the start, or drag out its region")),
    (Some(Thing::Flag), Control::new("Flag", icon::FLAG, Key::U, "Place the waypoint, or drag out its region")),
];

#[derive(Debug)]
pub struct Shapes {
    tool: Option<Thing>,
    snaps: bool,
    /// The path of the selected shape.
    pub selected: Option<String>,
    drag: Option<Drag>,
}

/// A shape as it was when the drag began. It is resized about `anchor`, or else moved.
#[derive(Debug)]
struct Drag {
    shape: Shape,
    from: Pos2,
    anchor: Option<Pos2>,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { tool: None, snaps: true, selected: None, drag: None }
    }
}

impl Shapes {
    pub fn toolbar(&mut self, ui: &mut Ui, scene: &Node) -> Vec<Edit> {
        for (tool, control) in TOOLS {
            if control.toggle(ui, self.tool == tool) {
                self.tool = tool;
            }
        }
        ui.separator();
        self.snaps ^= SNAPPING.toggle(ui, self.snaps);
        let shape = shapes(scene).into_iter().find(|shape| Some(&shape.path) == self.selected.as_ref());
        let item = shape.as_ref().and_then(|shape| Some((shape, shape.path.split_once('.')?.0)));
        let [copies, deletes] =
            [DUPLICATE, DELETE].map(|it| ui.add_enabled_ui(item.is_some(), |ui| it.icon_button(ui)).inner);
        match item {
            Some((shape, list)) if copies => {
                let (end, raw) = (scene.list(list).len(), scene.get(&shape.path).map(|item| item.raw.clone()));
                let copy = Shape {
                    path: format!("{list}.{end}"),
                    rect: shape.rect.translate(Vec2::splat(3.0 * SNAP)),
                    ..*shape
                };
                self.selected = Some(copy.path.clone());
                [vec![Edit::Insert(list.into(), end, raw.unwrap_or_default())], copy.edits()].concat()
            }
            Some(_) if deletes => self.selected.take().map(Edit::Remove).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Draws the handles over the picture, whose side is `size`, and answers the pointer.
    pub fn canvas(
        &mut self,
        painter: &Painter,
        response: &Response,
        to_screen: TSTransform,
        scene: &Node,
        size: f32,
    ) -> Vec<Edit> {
        let (shapes, reach) = (shapes(scene), REACH / to_screen.scaling);
        for shape in &shapes {
            shape.paint(painter, to_screen, Some(&shape.path) == self.selected.as_ref());
        }
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return Vec::new() };
        let (pointer, step) = (to_screen.inverse() * pointer, if self.snaps { SNAP } else { 1.0 });
        let snapped = |at: Pos2| ((at.to_vec2() / step).round() * step).clamp(Vec2::ZERO, Vec2::splat(size)).to_pos2();
        if self.tool.is_some() || self.grab(&shapes, pointer, reach).is_some() {
            response.ctx.set_cursor_icon(if self.tool.is_some() { CursorIcon::Crosshair } else { CursorIcon::Grab });
        }

        let mut edits = Vec::new();
        if response.clicked() || response.drag_started_by(PointerButton::Primary) {
            let from =
                response.ctx.input(|input| input.pointer.press_origin()).map_or(pointer, |at| to_screen.inverse() * at);
            self.drag = match self.tool.take() {
                Some(thing) => {
                    let shape = Shape::add(thing, snapped(from), scene, &mut edits);
                    Some(Drag { shape, from, anchor: Some(snapped(from)) })
                }
                None => self.grab(&shapes, from, reach),
            };
            self.selected = self.drag.as_ref().map(|drag| drag.shape.path.clone());
        }
        if let Some(Drag { shape, from, anchor }) =
            self.drag.as_ref().filter(|_| response.dragged_by(PointerButton::Primary))
        {
            let rect = match *anchor {
                Some(anchor) => Rect::from_two_pos(anchor, snapped(pointer)),
                None if shape.thing == Thing::Disc => {
                    Rect::from_center_size(snapped(shape.rect.center() + (pointer - *from)), shape.rect.size())
                }
                None => {
                    let last = (Vec2::splat(size) - shape.rect.size()).max(Vec2::ZERO).to_pos2();
                    Rect::from_min_size(snapped(shape.rect.min + (pointer - *from)).min(last), shape.rect.size())
                }
            };
            edits.extend(Shape { rect, ..shape.clone() }.edits());
        }
        edits
    }

    /// A corner of the selected shape, or else the smallest shape under the pointer.
    fn grab(&self, shapes: &[Shape], from: Pos2, reach: f32) -> Option<Drag> {
        let selected =
            shapes.iter().find(|shape| Some(&shape.path) == self.selected.as_ref() && shape.rect.area() > 0.0);
        let resize = selected.and_then(|shape| {
            let corners = corners(shape.rect);
            let corner = corners.iter().position(|corner| corner.distance(from) < reach)?;
            Some(Drag { shape: shape.clone(), from, anchor: Some(corners[(corner + 2) % 4]) })
        });
        let under = shapes.iter().filter(|shape| shape.rect.expand(reach).contains(from));
        let smallest = under.min_by(|a, b| a.rect.area().total_cmp(&b.rect.area()));
        resize.or(smallest.map(|shape| Drag { shape: shape.clone(), from, anchor: None }))
    }
}
