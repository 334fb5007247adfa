//! Painting the cells of an animat scene's map.

use egui::emath::TSTransform;
use egui::{Key, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2};
use egui_phosphor::fill as icon;

use crate::app::panels::numbers;
use crate::app::panels::widgets::{Control, named};
use crate::draw::palette::{INK, WARNING};
use crate::draw::world::land::CELL;
use crate::format::text::outline::{self, Edit, Node};
use crate::sim::animat::{Grid, MAX_SIDE};

/// Where an animal starts, by the way that it faces.
const STARTS: [char; 4] = ['^', '>', 'v', '<'];
const ARROWS: [Vec2; 4] = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
const PAINTS: [(Option<char>, Control); 9] = [
    (None, Control::new("Select", icon::CURSOR, Key::V, "Choose an animal, and pan")),
    (Some('.'), Control::new("Clear", icon::ERASER, Key::X, "Clear cells")),
    (Some('#'), Control::new("Wall", icon::WALL, Key::W, "Paint walls")),
    (Some('T'), Control::new("Tree", icon::TREE_EVERGREEN, Key::T, "Paint trees")),
    (Some('F'), Control::new("Food", icon::CARROT, Key::F, "Paint food")),
    (Some('~'), Control::new("Water", icon::DROP, Key::Q, "Paint water")),
    (Some('X'), Control::new("Trap", icon::WARNING, Key::Y, "Paint traps")),
    (Some('B'), Control::new("Bush", icon::PLANT, Key::U, "Paint bushes")),
    (
        Some(STARTS[0]),
        Control::new(
            "Animal",
            icon::RABBIT,
            Key::A,
            "Place an animal; click it again to turn it. Places go to the species in order, row by row",
        ),
    ),
];

/// The tool that paints cells: what it paints, and the stroke that is under way.
#[derive(Debug, Default)]
pub struct Brush {
    paint: Option<char>,
    /// Where the pointer was in the last frame of a stroke, in cells.
    last: Option<Pos2>,
}

impl Brush {
    /// Whether something is chosen to paint with, so that a drag paints and does not pan.
    pub fn is_held(&self) -> bool {
        self.paint.is_some()
    }

    /// Shows the things to paint with, and the map's size. `grid` is the one on the screen, which becomes the map of a
    /// scene that had a random one.
    pub fn toolbar(&mut self, ui: &mut Ui, scene: &Node, grid: &Grid) -> Vec<Edit> {
        for (paint, control) in PAINTS {
            if control.toggle(ui, self.paint == paint) {
                self.paint = paint;
            }
        }
        self.paint.take_if(|_| super::controls::PUT_DOWN.is_keyed(ui));
        let rows = scene.list("map");
        let before = rows.first().map_or(grid.size(), |row| (row.word.chars().count(), rows.len()));
        let mut size = before;
        for (side, name, prefix) in [(&mut size.0, "Width", ""), (&mut size.1, "Height", "× ")] {
            let field = numbers::field(ui, side, true)
                .range(3..=MAX_SIDE)
                .clamp_existing_to_range(false)
                .speed(0.2)
                .prefix(prefix);
            named(ui.add(field), name).on_hover_text(format!("{name} in cells"));
        }
        match size == before {
            true => Vec::new(),
            false if rows.is_empty() => [("field.width", size.0), ("field.height", size.1)]
                .map(|(path, side)| Edit::Set(path.into(), side.to_string()))
                .into(),
            false => vec![whole_map(&resized(&cells(scene, grid), size))],
        }
    }

    /// Marks the animals' starting cells on the picture, and paints the cells that the pointer clicks or drags over.
    pub fn canvas(
        &mut self,
        painter: &Painter,
        response: &Response,
        to_screen: TSTransform,
        scene: &Node,
        grid: &Grid,
    ) -> Vec<Edit> {
        let cell_rect = |x: usize, y: usize| {
            to_screen * Rect::from_min_size(Pos2::new(x as f32, y as f32) * CELL, Vec2::splat(CELL))
        };
        for (y, row) in scene.list("map").iter().enumerate() {
            for (x, cell) in row.word.chars().enumerate() {
                let Some(way) = STARTS.iter().position(|&start| start == cell) else { continue };
                let rect = cell_rect(x, y);
                painter.rect_stroke(rect, 2.0, Stroke::new(1.0, WARNING), StrokeKind::Inside);
                let arrow = ARROWS[way] * 0.6 * rect.height();
                painter.arrow(rect.center() - arrow / 2.0, arrow, Stroke::new(1.5, WARNING));
            }
        }
        let (Some(paint), Some(pointer)) = (self.paint, response.interact_pointer_pos().or(response.hover_pos()))
        else {
            return Vec::new();
        };
        let in_cells = |at: Pos2| (to_screen.inverse() * at) / CELL;
        let here = in_cells(pointer);
        painter.rect_stroke(
            cell_rect(here.x as usize, here.y as usize),
            2.0,
            Stroke::new(2.0, INK),
            StrokeKind::Inside,
        );
        let is_stroke = response.dragged_by(PointerButton::Primary) && paint != STARTS[0];
        let origin = response.ctx.input(|input| input.pointer.press_origin()).map(in_cells);
        let from = std::mem::replace(&mut self.last, is_stroke.then_some(here))
            .or(origin)
            .filter(|_| is_stroke)
            .unwrap_or(here);
        if !is_stroke && !response.clicked() {
            return Vec::new();
        }

        let before = cells(scene, grid);
        let mut after = before.clone();
        // A quick stroke skips cells between frames.
        let dabs = (2.0 * from.distance(here)).ceil().max(1.0) as usize;
        for at in (usize::from(!is_stroke)..=dabs)
            .map(|dab| from.lerp(here, dab as f32 / dabs as f32))
            .filter(|at| at.x.min(at.y) >= 0.0)
        {
            let Some(cell) = after.get_mut(at.y as usize).and_then(|row| row.get_mut(at.x as usize)) else { continue };
            let turned = STARTS.iter().position(|start| start == cell).map(|way| STARTS[(way + 1) % STARTS.len()]);
            *cell = turned.filter(|_| paint == STARTS[0]).unwrap_or(paint);
        }
        if scene.get("map").is_none() {
            let removal = scene.get("field").map(|_| Edit::Remove("field".into()));
            return removal.into_iter().chain([whole_map(&after)]).collect();
        }
        let changed = (0..after.len()).filter(|&y| before[y] != after[y]);
        changed.map(|y| Edit::Set(format!("map.{y}"), row_text(&after[y]))).collect()
    }
}

fn cells(scene: &Node, grid: &Grid) -> Vec<Vec<char>> {
    match scene.get("map") {
        Some(map) => map.items.iter().map(|row| row.word.chars().collect()).collect(),
        None => grid.symbols(),
    }
}

/// Cuts or stretches the map just inside its last row and column, so that a wall there stays at the edge.
fn resized(cells: &[Vec<char>], (width, height): (usize, usize)) -> Vec<Vec<char>> {
    fn stretch<T: Clone>(line: &[T], length: usize, filler: T) -> Vec<T> {
        let (last, rest) = line.split_last().unwrap_or((&filler, &[]));
        rest.iter().chain(std::iter::repeat(&filler)).take(length - 1).chain([last]).cloned().collect()
    }
    let is_wall = |cell: Option<&char>| if cell == Some(&'#') { '#' } else { '.' };
    let edge =
        |y: usize, row: &Vec<char>| if y == 0 || y + 1 == cells.len() { is_wall(row.get(row.len() / 2)) } else { '.' };
    let rows: Vec<_> = cells.iter().enumerate().map(|(y, row)| stretch(row, width, edge(y, row))).collect();
    let middle = rows.get(rows.len() / 2).map_or(&[][..], Vec::as_slice);
    stretch(&rows, height, stretch(&[is_wall(middle.first()), is_wall(middle.last())], width, '.'))
}

fn row_text(row: &[char]) -> String {
    outline::quoted(&String::from_iter(row))
}

fn whole_map(cells: &[Vec<char>]) -> Edit {
    Edit::Set("map".into(), super::layers::list(cells.iter().map(|row| row_text(row))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_keeps_the_walls_at_the_edges() {
        let map = |rows: &[&str]| rows.iter().map(|row| row.chars().collect()).collect::<Vec<Vec<_>>>();
        let (small, large) = (map(&["####", "#F~#", "####"]), map(&["#####", "#F~.#", "#...#", "#####"]));
        assert_eq!(resized(&small, (5, 4)), large);
        assert_eq!(resized(&large, (4, 3)), small);
    }
}
