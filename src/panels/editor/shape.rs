//! One thing of a tank scene: where its text puts it, and the edits that put it elsewhere.

use egui::emath::TSTransform;
use egui::{Align2, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2};

use crate::files::outline::{self, Edit, Node};
use crate::picture::Colour;
use crate::picture::palette::{self, BAD, GOOD, INK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Box,
    Disc,
    Enemy,
    Start,
    Flag,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub thing: Thing,
    pub path: String,
    /// In the arena's pixels. A place with no range has no size.
    pub rect: Rect,
}

pub fn corners(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

/// Whatever has both an `x` and a `y`.
pub fn shapes(scene: &Node) -> Vec<Shape> {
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
    pub fn add(thing: Thing, at: Pos2, scene: &Node, edits: &mut Vec<Edit>) -> Self {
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
    pub fn edits(&self) -> Vec<Edit> {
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

    pub fn paint(&self, painter: &Painter, to_screen: TSTransform, is_selected: bool) {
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
