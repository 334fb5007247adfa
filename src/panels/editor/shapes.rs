//! Dragging the things of a tank scene about on its picture.

use egui::emath::TSTransform;
use egui::{
    Align2, CursorIcon, FontId, Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, pos2,
};
use egui_phosphor::fill as icon;

use crate::files::outline::{self, Edit, Node};

use crate::panels::widgets::Control;
use crate::picture::Colour;
use crate::picture::palette::{self, BAD, GOOD, INK};

const SNAP: f32 = 10.0;
/// How near to a corner or a point the pointer has to be, in points of the screen.
const REACH: f32 = 9.0;

const SNAPPING: Control = Control::new("Snap", icon::MAGNET, Key::G, "Snap to every tenth pixel");
const DELETE: Control = Control::new("Delete", icon::TRASH, Key::Delete, "Delete what is selected");
const DUPLICATE: Control =
    Control::new("Duplicate", icon::COPY, Key::D, "Duplicate what is selected").with(egui::Modifiers::COMMAND);
const TOOLS: [(Option<Thing>, Control); 6] = [
    (None, Control::new("Select", icon::CURSOR, Key::V, "Select, move and resize")),
    (Some(Thing::Box), Control::new("Box", icon::SQUARE, Key::Q, "Drag out a box")),
    (Some(Thing::Disc), Control::new("Disc", icon::CIRCLE, Key::W, "Drag out a disc")),
    (Some(Thing::Enemy), Control::new("Enemy", icon::CROSSHAIR, Key::T, "Place an enemy, or drag out its region")),
    (Some(Thing::Start), Control::new("Start", icon::MAP_PIN, Key::Y, "Place the start, or drag out its region")),
    (Some(Thing::Flag), Control::new("Flag", icon::FLAG, Key::U, "Place the waypoint, or drag out its region")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Thing {
    Box,
    Disc,
    Enemy,
    Start,
    Flag,
}

#[derive(Clone, Debug)]
struct Shape {
    thing: Thing,
    path: String,
    /// In the arena's pixels. A place with no range has no size.
    rect: Rect,
}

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

fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// Whatever has both an `x` and a `y`.
fn shapes(scene: &Node) -> Vec<Shape> {
    let items =
        |list: &'static str, thing| (0..scene.list(list).len()).map(move |index| (format!("{list}.{index}"), thing));
    let places = [("start".into(), Thing::Start), ("goal".into(), Thing::Flag)].into_iter();
    let shape = |(path, thing): (String, Thing)| {
        let node = scene.get(&path)?;
        let ([left, right], [top, bottom]) = (node.get("x")?.interval()?, node.get("y")?.interval()?);
        let (min, max) = (pos2(left as f32, top as f32), pos2(right as f32, bottom as f32));
        let length = |key| Some(node.get(key)?.number()? as f32);
        let (thing, rect) = match node.word.as_str() {
            "Box" => (Thing::Box, Rect::from_min_size(min, Vec2::new(length("width")?, length("height")?))),
            "Disc" => (Thing::Disc, Rect::from_center_size(min, Vec2::splat(2.0 * length("radius")?))),
            _ => (thing, Rect::from_two_pos(min, max)),
        };
        rect.is_finite().then_some(Shape { thing, path, rect })
    };
    items("obstacles", Thing::Box).chain(items("enemies", Thing::Enemy)).chain(places).filter_map(shape).collect()
}

impl Shape {
    /// A new thing at a place, at the size that a mere click leaves it.
    fn add(thing: Thing, at: Pos2, scene: &Node, edits: &mut Vec<Edit>) -> Self {
        let mut append = |list: &str, template: &str| {
            edits.push(Edit::Insert(list.into(), scene.list(list).len(), template.into()));
            format!("{list}.{}", scene.list(list).len())
        };
        let (path, side) = match thing {
            Thing::Box => (append("obstacles", "Box()"), 60.0),
            Thing::Disc => (append("obstacles", "Disc()"), 60.0),
            Thing::Enemy => (append("enemies", "(script: Hunter)"), 0.0),
            Thing::Start => ("start".into(), 0.0),
            Thing::Flag => ("goal".into(), 0.0),
        };
        if thing == Thing::Flag && !scene.get("goal").is_some_and(|goal| ["Waypoint", "Race"].contains(&&*goal.word)) {
            edits.push(Edit::Set("goal".into(), "Waypoint()".into()));
        }
        let shape =
            Self { thing, path, rect: Rect::from_center_size(at.max(Pos2::new(side, side) / 2.0), Vec2::splat(side)) };
        edits.extend(shape.edits());
        shape
    }

    /// What makes the scene's text say where it is.
    fn edits(&self) -> Vec<Edit> {
        let (rect, size) = (self.rect, self.rect.size().max(Vec2::splat(2.0)));
        let range = |low: f32, high: f32| outline::interval([low.round().into(), high.round().into()]);
        let values = match self.thing {
            Thing::Box => vec![("x", rect.min.x), ("y", rect.min.y), ("width", size.x), ("height", size.y)],
            Thing::Disc => vec![("x", rect.center().x), ("y", rect.center().y), ("radius", size.max_elem() / 2.0)],
            _ => Vec::new(),
        };
        let mut values: Vec<_> = values.into_iter().map(|(key, value)| (key, value.to_string())).collect();
        if values.is_empty() {
            values = vec![("x", range(rect.min.x, rect.max.x)), ("y", range(rect.min.y, rect.max.y))];
        }
        values.into_iter().map(|(key, value)| Edit::Set(format!("{}.{key}", self.path), value)).collect()
    }

    fn paint(&self, painter: &Painter, to_screen: TSTransform, is_selected: bool) {
        let (colour, label): (Colour, _) = match self.thing {
            Thing::Box | Thing::Disc => (INK.faded(0.7), ""),
            Thing::Enemy => (BAD, "enemy"),
            Thing::Start => (palette::series(0), "start"),
            Thing::Flag => (GOOD, "flag"),
        };
        let (rect, stroke) = (to_screen * self.rect, Stroke::new(if is_selected { 2.0 } else { 1.0 }, colour));
        match self.thing {
            Thing::Disc => painter.circle_stroke(rect.center(), rect.width() / 2.0, stroke),
            Thing::Box => painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle),
            _ => painter.rect(rect.expand(4.0), 4.0, colour.faded(0.16), stroke, StrokeKind::Middle),
        };
        painter.text(
            rect.center_top() - Vec2::Y * if rect.height() > 0.0 { 6.0 } else { 22.0 },
            Align2::CENTER_BOTTOM,
            label,
            FontId::proportional(12.0),
            colour.into(),
        );
        for corner in corners(rect).into_iter().filter(|_| is_selected && rect.area() > 0.0) {
            painter.rect_filled(Rect::from_center_size(corner, Vec2::splat(8.0)), 1.0, INK);
        }
    }
}
