//! Drawing the items of a tank scene on its picture, and dragging them about.

use egui::emath::TSTransform;
use egui::{CursorIcon, Key, Painter, PointerButton, Pos2, Response, Ui, Vec2};
use egui_phosphor::fill as icon;

use super::controls::PUT_DOWN;
use super::item::{ArenaItem, ItemKind, items};
use crate::app::panels::widgets::Control;
use crate::format::text::outline::{Edit, Node};
use crate::sim::math::Point;

/// The steps that places and headings snap to, in the arena's pixels and in degrees.
const SNAP: f32 = 10.0;
const TURN_SNAP: f32 = 15.0;
/// How near to a corner or a point the pointer has to be, in points of the screen.
const REACH: f32 = 9.0;

const SNAPPING: Control = Control::new("Snap", icon::MAGNET, Key::G, "Snap to every tenth pixel, and turn by 15°");
pub(in crate::app::panels) const DELETE: Control =
    Control::new("Delete", icon::TRASH, Key::Delete, "Delete what is selected")
        .or(egui::Modifiers::NONE, Key::Backspace);
pub(in crate::app::panels) const DUPLICATE: Control =
    Control::new("Duplicate", icon::COPY, Key::D, "Duplicate what is selected").with(egui::Modifiers::COMMAND);
const WALL_HINT: &str = "Drag out a wall, or click from corner to corner. Shift keeps it level, upright or diagonal";
const TOOLS: [(Option<ItemKind>, Control); 7] = [
    (None, Control::new("Select", icon::CURSOR, Key::V, "Select, move, resize and turn")),
    (Some(ItemKind::Wall), Control::new("Wall", icon::LINE_SEGMENT, Key::A, WALL_HINT)),
    (Some(ItemKind::Box), Control::new("Box", icon::SQUARE, Key::Q, "Drag out a box")),
    (Some(ItemKind::Disc), Control::new("Disc", icon::CIRCLE, Key::W, "Drag out a disc")),
    (Some(ItemKind::Enemy), Control::new("Enemy", icon::CROSSHAIR, Key::T, "Place an enemy, or drag out its region")),
    (Some(ItemKind::Start), Control::new("Start", icon::MAP_PIN, Key::Y, "Place the start, or drag out its region")),
    (Some(ItemKind::Flag), Control::new("Flag", icon::FLAG, Key::U, "Place the waypoint, or drag out its region")),
];

/// The tools that draw on an arena: which is chosen, what is selected, and the drag that is under way.
#[derive(Debug)]
pub struct Shapes {
    tool: Option<ItemKind>,
    snaps: bool,
    /// The path of the selected item.
    pub selected: Option<String>,
    /// An item as it was when the drag began.
    drag: Option<(ArenaItem, DragHandle)>,
    /// Where the wall that is being drawn begins.
    corner: Option<Pos2>,
}

#[derive(Clone, Copy, Debug)]
enum DragHandle {
    /// The whole item, which was gripped at this place.
    Whole(Pos2),
    /// One of its two ends or corners.
    End(usize),
    /// The tip of the arrow that turns a tank.
    Arrow,
}

/// Rounds the pointer's place to the grid, to a wall's end, or to a straight line.
struct SnapGrid {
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
    /// Shows the tools, and returns the edits that duplicating or deleting the selection makes.
    pub fn toolbar(&mut self, ui: &mut Ui, scene: &Node) -> Vec<Edit> {
        for (tool, control) in TOOLS {
            if control.toggle(ui, self.tool == tool) || tool.is_none() && self.tool.is_some() && PUT_DOWN.is_keyed(ui) {
                (self.tool, self.corner) = (tool, None);
            }
        }
        ui.separator();
        self.snaps ^= SNAPPING.toggle(ui, self.snaps);
        let item = items(scene).into_iter().find(|item| self.is_selected(item));
        let entry = item.as_ref().and_then(|item| Some((item, item.path.split_once('.')?.0)));
        let [copies, deletes] =
            [DUPLICATE, DELETE].map(|it| ui.add_enabled_ui(entry.is_some(), |ui| it.icon_button(ui)).inner);
        match entry {
            Some((item, list)) if copies => {
                let (end, raw) = (scene.list(list).len(), scene.get(&item.path).map(|entry| entry.raw.clone()));
                let copy = ArenaItem { path: format!("{list}.{end}"), ..item.moved(Vec2::splat(3.0 * SNAP)) };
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
        let (items, scale) = (items(scene), to_screen.scaling);
        items.iter().for_each(|item| item.paint(painter, to_screen, self.is_selected(item)));
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return Vec::new() };
        let (origin, is_straight) = response.ctx.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        let [from, pointer] = [origin.unwrap_or(pointer), pointer].map(|at| to_screen.inverse() * at);
        let is_still = |item: &&ArenaItem| self.tool.is_some() || !self.is_selected(item);
        let walls = items.iter().filter(|item| item.kind == ItemKind::Wall).filter(is_still);
        let (step, joints) = (if self.snaps { SNAP } else { 1.0 }, walls.flat_map(|wall| wall.ends).collect());
        let snap = SnapGrid { step, size, reach: REACH / scale, joints, is_straight };
        if self.tool.is_some() || self.grab(&items, pointer, scale).is_some() {
            response.ctx.set_cursor_icon(if self.tool.is_some() { CursorIcon::Crosshair } else { CursorIcon::Grab });
        }
        if self.tool == Some(ItemKind::Wall) {
            let (wall, edits) = self.draw_wall(response, [from, pointer], &snap, scene);
            wall.paint(painter, to_screen, true);
            return edits;
        }

        let mut edits = Vec::new();
        if response.clicked() || response.drag_started_by(PointerButton::Primary) {
            let new = self.tool.map(|kind| ArenaItem::new(kind, snap.place(from), scene));
            edits.extend(new.iter().flat_map(|item| item.add(scene)));
            let drawn = new.map(|item| (ArenaItem { ends: [snap.place(from); 2], ..item }, DragHandle::End(1)));
            self.drag = drawn.or_else(|| self.grab(&items, from, scale));
            self.selected = self.drag.as_ref().map(|(item, _)| item.path.clone());
        }
        if let Some((item, handle)) = self.drag.as_ref().filter(|_| response.dragged_by(PointerButton::Primary)) {
            edits.extend(self.pull(item.clone(), *handle, pointer, &snap));
        }
        edits
    }

    fn is_selected(&self, item: &ArenaItem) -> bool {
        Some(&item.path) == self.selected.as_ref()
    }

    /// The wall that the pointer would make, and the edits once it does. A drag makes one. A click begins the next
    /// where it ends, until a second click on that corner or one of the right button.
    fn draw_wall(
        &mut self,
        response: &Response,
        [from, pointer]: [Pos2; 2],
        snap: &SnapGrid,
        scene: &Node,
    ) -> (ArenaItem, Vec<Edit>) {
        if response.drag_started_by(PointerButton::Primary) {
            self.corner = Some(snap.joint(from));
        }
        let end = self.corner.map_or(snap.joint(pointer), |corner| snap.end(corner, pointer));
        let wall = ArenaItem { ends: [self.corner.unwrap_or(end), end], ..ArenaItem::new(ItemKind::Wall, end, scene) };
        let is_laid = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        if is_laid || response.secondary_clicked() {
            self.corner = (response.clicked() && self.corner != Some(end)).then_some(end);
        }
        let edits = if is_laid && wall.ends[0] != end { wall.add(scene) } else { Vec::new() };
        if !edits.is_empty() {
            self.selected = Some(wall.path.clone());
        }
        (wall, edits)
    }

    /// A handle of the selected item, or else the likeliest item under the pointer.
    fn grab(&self, items: &[ArenaItem], at: Pos2, scale: f32) -> Option<(ArenaItem, DragHandle)> {
        let is_near = |place: Pos2| place.distance(at) < REACH / scale;
        let grabbed = items.iter().find(|item| self.is_selected(item)).and_then(|item| {
            let end = item.handles().into_iter().find(|(ends, end)| is_near(ends[*end]));
            let end = end.map(|(ends, end)| (ArenaItem { ends, ..item.clone() }, DragHandle::End(end)));
            end.or(item.arrow_tip(scale).filter(|tip| is_near(*tip)).map(|_| (item.clone(), DragHandle::Arrow)))
        });
        let under = items.iter().filter_map(|item| Some((item, item.hit(at, REACH / scale)?)));
        grabbed.or(under.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| (item.clone(), DragHandle::Whole(at))))
    }

    fn pull(&self, mut item: ArenaItem, handle: DragHandle, pointer: Pos2, snap: &SnapGrid) -> Vec<Edit> {
        let rect = item.rect();
        match handle {
            DragHandle::End(end) if item.kind == ItemKind::Wall => {
                item.ends[end] = snap.end(item.ends[1 - end], pointer)
            }
            DragHandle::End(end) => item.ends[end] = snap.place(pointer),
            DragHandle::Whole(from) if item.kind == ItemKind::Disc => {
                item = item.moved(snap.place(rect.center() + (pointer - from)) - rect.center());
            }
            DragHandle::Whole(from) => {
                let last = (Vec2::splat(snap.size) - rect.size()).max(Vec2::ZERO).to_pos2();
                item = item.moved(snap.place(rect.min + (pointer - from)).min(last) - rect.min);
            }
            DragHandle::Arrow => {
                let (way, step) = (pointer - rect.center(), if self.snaps { TURN_SNAP } else { 1.0 });
                let degrees = ((Point::new(way.x, way.y).degrees() / step).round() * step) as i32;
                return vec![Edit::Set(format!("{}.heading", item.path), degrees.rem_euclid(360).to_string())];
            }
        }
        item.edits()
    }
}

impl SnapGrid {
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
