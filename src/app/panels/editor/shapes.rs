//! Drawing the things of a tank scene on its picture, and dragging them about.

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, Painter, PointerButton, Pos2, Response, Ui, Vec2};
use egui_phosphor::fill as icon;

use super::controls::PUT_DOWN;
use super::shape::{Shape, Thing, shapes};
use crate::app::panels::widgets::Control;
use crate::format::text::outline::{Edit, Node};
use crate::sim::math::plane::Point;

/// In pixels, and in degrees.
const SNAP: f32 = 10.0;
const TURN_SNAP: f32 = 15.0;
/// How near to a corner or a point the pointer has to be, in points of the screen.
const REACH: f32 = 9.0;

const SNAPPING: Control = Control::new("Snap", icon::MAGNET, Key::G, "Snap to every tenth pixel, and turn by 15°");
pub const DELETE: Control = Control::new("Delete", icon::TRASH, Key::Delete, "Delete what is selected")
    .or(egui::Modifiers::NONE, Key::Backspace);
pub const DUPLICATE: Control =
    Control::new("Duplicate", icon::COPY, Key::D, "Duplicate what is selected").with(egui::Modifiers::COMMAND);
const WALL_HINT: &str = "Drag out a wall, or click from corner to corner. Shift keeps it level, upright or diagonal";
const TOOLS: [(Option<Thing>, Control); 7] = [
    (None, Control::new("Select", icon::CURSOR, Key::V, "Select, move, resize and turn")),
    (Some(Thing::Wall), Control::new("Wall", icon::LINE_SEGMENT, Key::A, WALL_HINT)),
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
    /// A shape as it was when the drag began.
    drag: Option<(Shape, Grip)>,
    /// Where the wall that is being drawn begins.
    corner: Option<Pos2>,
}

#[derive(Clone, Copy, Debug)]
enum Grip {
    /// At this place.
    Whole(Pos2),
    End(usize),
    Arrow,
}

/// Where the pointer's places come to rest.
struct Magnet {
    step: f32,
    size: f32,
    reach: f32,
    /// The ends of walls, which draw other ends to them so that no gap is left.
    joints: Vec<Pos2>,
    is_straight: bool,
}

impl Default for Shapes {
    fn default() -> Self {
        Self { tool: None, snaps: true, selected: None, drag: None, corner: None }
    }
}

impl Shapes {
    pub fn toolbar(&mut self, ui: &mut Ui, scene: &Node) -> Vec<Edit> {
        for (tool, control) in TOOLS {
            if control.toggle(ui, self.tool == tool) || tool.is_none() && self.tool.is_some() && PUT_DOWN.is_keyed(ui) {
                (self.tool, self.corner) = (tool, None);
            }
        }
        ui.separator();
        self.snaps ^= SNAPPING.toggle(ui, self.snaps);
        let shape = shapes(scene).into_iter().find(|shape| self.is_selected(shape));
        let item = shape.as_ref().and_then(|shape| Some((shape, shape.path.split_once('.')?.0)));
        let [copies, deletes] =
            [DUPLICATE, DELETE].map(|it| ui.add_enabled_ui(item.is_some(), |ui| it.icon_button(ui)).inner);
        match item {
            Some((shape, list)) if copies => {
                let (end, raw) = (scene.list(list).len(), scene.get(&shape.path).map(|item| item.raw.clone()));
                let copy = Shape { path: format!("{list}.{end}"), ..shape.moved(Vec2::splat(3.0 * SNAP)) };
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
        let (shapes, scale) = (shapes(scene), to_screen.scaling);
        shapes.iter().for_each(|shape| shape.paint(painter, to_screen, self.is_selected(shape)));
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return Vec::new() };
        let (origin, is_straight) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        let [from, pointer] = [origin.unwrap_or(pointer), pointer].map(|at| to_screen.inverse() * at);
        let is_still = |shape: &&Shape| self.tool.is_some() || !self.is_selected(shape);
        let walls = shapes.iter().filter(|shape| shape.thing == Thing::Wall).filter(is_still);
        let (step, joints) = (if self.snaps { SNAP } else { 1.0 }, walls.flat_map(|wall| wall.ends).collect());
        let magnet = Magnet { step, size, reach: REACH / scale, joints, is_straight };
        if self.tool.is_some() || self.grab(&shapes, pointer, scale).is_some() {
            response.ctx.set_cursor_icon(if self.tool.is_some() { CursorIcon::Crosshair } else { CursorIcon::Grab });
        }
        if self.tool == Some(Thing::Wall) {
            let (wall, edits) = self.draw_wall(response, [from, pointer], &magnet, scene);
            wall.paint(painter, to_screen, true);
            return edits;
        }

        let mut edits = Vec::new();
        if response.clicked() || response.drag_started_by(PointerButton::Primary) {
            let new = self.tool.map(|thing| Shape::new(thing, magnet.place(from), scene));
            edits.extend(new.iter().flat_map(|shape| shape.add(scene)));
            let drawn = new.map(|shape| (Shape { ends: [magnet.place(from); 2], ..shape }, Grip::End(1)));
            self.drag = drawn.or_else(|| self.grab(&shapes, from, scale));
            self.selected = self.drag.as_ref().map(|(shape, _)| shape.path.clone());
        }
        if let Some((shape, grip)) = self.drag.as_ref().filter(|_| response.dragged_by(PointerButton::Primary)) {
            edits.extend(self.pull(shape.clone(), *grip, pointer, &magnet));
        }
        edits
    }

    fn is_selected(&self, shape: &Shape) -> bool {
        Some(&shape.path) == self.selected.as_ref()
    }

    /// The wall that the pointer would make, and the edits once it does. A drag makes one. A click begins the next
    /// where it ends, until a second click on that corner or one of the right button.
    fn draw_wall(
        &mut self,
        response: &Response,
        [from, pointer]: [Pos2; 2],
        magnet: &Magnet,
        scene: &Node,
    ) -> (Shape, Vec<Edit>) {
        if response.drag_started_by(PointerButton::Primary) {
            self.corner = Some(magnet.joint(from));
        }
        let end = self.corner.map_or(magnet.joint(pointer), |corner| magnet.end(corner, pointer));
        let wall = Shape { ends: [self.corner.unwrap_or(end), end], ..Shape::new(Thing::Wall, end, scene) };
        let is_laid = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        if is_laid || response.secondary_clicked() {
            self.corner = Some(end).filter(|_| response.clicked() && self.corner != Some(end));
        }
        let edits = if is_laid && wall.ends[0] != end { wall.add(scene) } else { Vec::new() };
        if !edits.is_empty() {
            self.selected = Some(wall.path.clone());
        }
        (wall, edits)
    }

    /// A handle of the selected shape, or else the likeliest shape under the pointer.
    fn grab(&self, shapes: &[Shape], at: Pos2, scale: f32) -> Option<(Shape, Grip)> {
        let is_near = |place: Pos2| place.distance(at) < REACH / scale;
        let handle = shapes.iter().find(|shape| self.is_selected(shape)).and_then(|shape| {
            let end = shape.handles().into_iter().find(|(ends, end)| is_near(ends[*end]));
            let end = end.map(|(ends, end)| (Shape { ends, ..shape.clone() }, Grip::End(end)));
            end.or(shape.arrow_tip(scale).filter(|tip| is_near(*tip)).map(|_| (shape.clone(), Grip::Arrow)))
        });
        let under = shapes.iter().filter_map(|shape| Some((shape, shape.hit(at, REACH / scale)?)));
        handle.or(under.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(shape, _)| (shape.clone(), Grip::Whole(at))))
    }

    fn pull(&self, mut shape: Shape, grip: Grip, pointer: Pos2, magnet: &Magnet) -> Vec<Edit> {
        let rect = shape.rect();
        match grip {
            Grip::End(end) if shape.thing == Thing::Wall => shape.ends[end] = magnet.end(shape.ends[1 - end], pointer),
            Grip::End(end) => shape.ends[end] = magnet.place(pointer),
            Grip::Whole(from) if shape.thing == Thing::Disc => {
                shape = shape.moved(magnet.place(rect.center() + (pointer - from)) - rect.center());
            }
            Grip::Whole(from) => {
                let last = (Vec2::splat(magnet.size) - rect.size()).max(Vec2::ZERO).to_pos2();
                shape = shape.moved(magnet.place(rect.min + (pointer - from)).min(last) - rect.min);
            }
            Grip::Arrow => {
                let (way, step) = (pointer - rect.center(), if self.snaps { TURN_SNAP } else { 1.0 });
                let degrees = ((Point::new(way.x, way.y).degrees() / step).round() * step) as i32;
                return vec![Edit::Set(format!("{}.heading", shape.path), degrees.rem_euclid(360).to_string())];
            }
        }
        shape.edits()
    }
}

impl Magnet {
    fn place(&self, at: Pos2) -> Pos2 {
        // Adding zero keeps a minus sign off it.
        ((at.to_vec2() / self.step).round() * self.step).clamp(Vec2::ZERO, Vec2::splat(self.size)).to_pos2()
            + Vec2::ZERO
    }

    fn joint(&self, at: Pos2) -> Pos2 {
        let near = self.joints.iter().copied().filter(|joint| joint.distance(at) < self.reach);
        near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(self.place(at))
    }

    /// The far end of a wall that begins at `start`.
    fn end(&self, start: Pos2, at: Pos2) -> Pos2 {
        if !self.is_straight {
            return self.joint(at);
        }
        let way = self.place(at) - start;
        let (long, short) = (way.abs().max_elem(), way.abs().min_elem());
        let kept = |side: f32| if side.abs() == long { side } else { 0.0 };
        let is_diagonal = short > 0.4 * long;
        start + Vec2::from([way.x, way.y].map(|side| if is_diagonal { short.copysign(side) } else { kept(side) }))
    }
}
