//! One item of a tank scene: where its text puts it, and the edits that put it elsewhere.

use egui::emath::TSTransform;
use egui::{Align2, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2};

use crate::draw::Colour;
use crate::draw::lettering::LEGIBLE;
use crate::draw::palette::{self, BACKDROP, BAD, GOOD, INK};
use crate::draw::world::obstacles;
use crate::format::text::outline::{self, Edit, Node};
use crate::sim::math::{Point, Segment};
use crate::sim::tank::Rules;

/// The thickness of a scene's first wall.
const THICKNESS: f32 = 8.0;
/// The length of a heading's arrow, in points of the screen.
const ARROW: f32 = 42.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Box,
    Disc,
    Wall,
    Enemy,
    Start,
    Flag,
}

#[derive(Clone, Debug)]
pub struct ArenaItem {
    pub kind: ItemKind,
    pub path: String,
    /// A wall's two ends, or else two opposite corners, in the arena's pixels. A place with no range has no size.
    pub ends: [Pos2; 2],
    /// How thick it is, if it is a wall.
    pub thickness: f32,
    /// The way that a tank faces, in degrees, if the scene fixes that.
    pub heading: Option<f32>,
    /// The radius of the ring around a flag, within which a tank has arrived. It is 0 for all else.
    pub ring: f32,
}

/// Lists all that the scene's text gives a place in the arena.
pub fn items(scene: &Node) -> Vec<ArenaItem> {
    let listed =
        |list: &'static str, kind| (0..scene.list(list).len()).map(move |index| (format!("{list}.{index}"), kind));
    let places = [("start".into(), ItemKind::Start), ("goal".into(), ItemKind::Flag)];
    let kinds = listed("obstacles", ItemKind::Box).chain(listed("enemies", ItemKind::Enemy)).chain(places);
    kinds.filter_map(|(path, kind)| ArenaItem::read(scene, path, kind)).collect()
}

impl ArenaItem {
    fn read(scene: &Node, path: String, kind: ItemKind) -> Option<Self> {
        let node = scene.get(&path)?;
        let number = |key| Some(node.get(key)?.number()? as f32);
        let pair = |key| Some(node.get(key)?.interval()?.map(|number| number as f32));
        let range = || pair("x").zip(pair("y")).map(|(x, y)| [pos2(x[0], y[0]), pos2(x[1], y[1])]);
        let (kind, ends) = match node.word.as_str() {
            "Box" => (ItemKind::Box, [range()?[0], range()?[0] + Vec2::new(number("width")?, number("height")?)]),
            "Disc" => (ItemKind::Disc, around(range()?[0], number("radius")?)),
            "Wall" => (ItemKind::Wall, [pair("from")?.into(), pair("to")?.into()]),
            _ => (kind, range()?),
        };
        let [thickness, heading] = ["thickness", "heading"].map(|key| number(key).filter(|it| it.is_finite()));
        let arrival =
            scene.get("rules.arrival").and_then(Node::number).map_or(Rules::default().arrival, |it| it as f32);
        let ring = if kind == ItemKind::Flag && arrival.is_finite() { arrival } else { 0.0 };
        let item = Self { kind, path, ends, thickness: thickness.unwrap_or(THICKNESS), heading, ring };
        ends.iter().all(|end| end.is_finite()).then_some(item)
    }

    /// An item that the scene does not have yet, at the size that a mere click leaves it. A wall is as thick as the
    /// last one.
    pub fn new(kind: ItemKind, at: Pos2, scene: &Node) -> Self {
        let next = |list| format!("{list}.{}", scene.list(list).len());
        let (path, reach) = match kind {
            ItemKind::Box | ItemKind::Disc => (next("obstacles"), 30.0),
            ItemKind::Wall => (next("obstacles"), 0.0),
            ItemKind::Enemy => (next("enemies"), 0.0),
            ItemKind::Start => ("start".into(), 0.0),
            ItemKind::Flag => ("goal".into(), 0.0),
        };
        let last = scene.list("obstacles").iter().rev().find_map(|wall| wall.get("thickness")?.number());
        let thickness = last.map_or(THICKNESS, |thickness| thickness as f32);
        Self { kind, path, ends: around(at.max(pos2(reach, reach)), reach), thickness, heading: None, ring: 0.0 }
    }

    /// What puts a [new](Self::new) item in the scene.
    pub fn add(&self, scene: &Node) -> Vec<Edit> {
        let append = |list: &str, template: String| {
            // A list that starts so gives each item a line.
            let start = scene.get(list).is_none().then(|| Edit::Set(list.into(), "[\n    ]".into()));
            start.into_iter().chain([Edit::Insert(list.into(), scene.list(list).len(), template)]).collect()
        };
        let has_flag = scene.get("goal").is_some_and(|goal| ["Waypoint", "Race"].contains(&&*goal.word));
        let first = match self.kind {
            ItemKind::Box => append("obstacles", "Box()".into()),
            ItemKind::Disc => append("obstacles", "Disc()".into()),
            ItemKind::Wall => {
                append("obstacles", format!("Wall(from: (0, 0), to: (0, 0), thickness: {})", self.thickness))
            }
            ItemKind::Enemy => append("enemies", "(script: Hunter)".into()),
            ItemKind::Flag if !has_flag => vec![Edit::Set("goal".into(), "Waypoint()".into())],
            ItemKind::Start | ItemKind::Flag => Vec::new(),
        };
        [first, self.edits()].concat()
    }

    /// What makes the scene's text say where it is.
    pub fn edits(&self) -> Vec<Edit> {
        let (rect, size) = (self.rect(), self.rect().size().max(Vec2::splat(2.0)));
        let numbers = |values: &[(&'static str, f32)]| values.iter().map(|&(key, it)| (key, it.to_string())).collect();
        let range = |low: f32, high: f32| outline::interval([low.round().into(), high.round().into()]);
        let place = |end: Pos2| format!("({}, {})", end.x, end.y);
        let values: Vec<(&str, String)> = match self.kind {
            ItemKind::Box => numbers(&[("x", rect.min.x), ("y", rect.min.y), ("width", size.x), ("height", size.y)]),
            ItemKind::Disc => {
                numbers(&[("x", rect.center().x), ("y", rect.center().y), ("radius", size.max_elem() / 2.0)])
            }
            ItemKind::Wall => vec![("from", place(self.ends[0])), ("to", place(self.ends[1]))],
            _ => vec![("x", range(rect.min.x, rect.max.x)), ("y", range(rect.min.y, rect.max.y))],
        };
        values.into_iter().map(|(key, value)| Edit::Set(format!("{}.{key}", self.path), value)).collect()
    }

    pub fn rect(&self) -> Rect {
        Rect::from_two_pos(self.ends[0], self.ends[1])
    }

    pub fn moved(&self, by: Vec2) -> Self {
        Self { ends: self.ends.map(|end| end + by), ..self.clone() }
    }

    /// For each handle that resizes it: the [`ends`](Self::ends) that it then has, and which of those is the handle.
    pub fn handles(&self) -> Vec<([Pos2; 2], usize)> {
        let ([a, b], has_size) = (self.ends, self.rect().area() > 0.0);
        let diagonals = match self.kind {
            ItemKind::Wall => vec![[a, b]],
            _ if has_size => vec![[a, b], [pos2(a.x, b.y), pos2(b.x, a.y)]],
            _ => Vec::new(),
        };
        diagonals.into_iter().flat_map(|ends| [(ends, 0), (ends, 1)]).collect()
    }

    /// The tip of a tank's arrow, when a pixel of the arena is `scale` points of the screen.
    pub fn arrow_tip(&self, scale: f32) -> Option<Pos2> {
        let way = Point::at_degrees(self.heading.unwrap_or(0.0)) * (ARROW / scale);
        matches!(self.kind, ItemKind::Start | ItemKind::Enemy).then(|| self.rect().center() + Vec2::new(way.x, way.y))
    }

    /// If `at` is within `reach` of it, a number that is least for the item that is most likely meant.
    pub fn hit(&self, at: Pos2, reach: f32) -> Option<f32> {
        if self.kind != ItemKind::Wall {
            return self.rect().expand(reach).contains(at).then(|| self.rect().area());
        }
        let at = Point::new(at.x, at.y);
        Some((self.line().nearest(at) - at).length()).filter(|distance| *distance < reach + self.thickness / 2.0)
    }

    fn line(&self) -> Segment {
        Segment::new((self.ends[0].x, self.ends[0].y), (self.ends[1].x, self.ends[1].y))
    }

    pub fn paint(&self, painter: &Painter, to_screen: TSTransform, is_selected: bool) {
        let (colour, label): (Colour, _) = match self.kind {
            ItemKind::Box | ItemKind::Disc | ItemKind::Wall => (INK.faded(0.7), ""),
            ItemKind::Enemy => (BAD, "enemy"),
            ItemKind::Start => (palette::series(0), "start"),
            ItemKind::Flag => (GOOD, "flag"),
        };
        let (rect, stroke) = (to_screen * self.rect(), Stroke::new(if is_selected { 2.0 } else { 1.0 }, colour));
        match self.kind {
            ItemKind::Disc => painter.circle_stroke(rect.center(), rect.width() / 2.0, stroke),
            ItemKind::Box => painter.rect_stroke(rect, 0.0, stroke, StrokeKind::Middle),
            ItemKind::Wall => {
                let rim = obstacles::capsule(self.line(), self.thickness / 2.0);
                let rim = rim.into_iter().map(|at| to_screen * pos2(at.x, at.y)).collect();
                painter.add(egui::Shape::convex_polygon(rim, colour.faded(0.16), stroke))
            }
            _ => painter.rect(rect.expand(4.0), 4.0, colour.faded(0.16), stroke, StrokeKind::Middle),
        };
        let tip = self.arrow_tip(to_screen.scaling).map(|tip| to_screen * tip);
        // The name keeps clear of a flag's ring, of an arrow that points up, and of the picture's top edge.
        let gap = Vec2::Y * (6.0 + (self.ring * to_screen.scaling).max(if rect.height() > 0.0 { 0.0 } else { 16.0 }));
        let is_below = tip.is_some_and(|tip| tip.y < rect.top() - ARROW / 3.0)
            || rect.top() - gap.y - LEGIBLE < painter.clip_rect().top();
        let (at, align) = match is_below {
            true => (rect.center_bottom() + gap, Align2::CENTER_TOP),
            false => (rect.center_top() - gap, Align2::CENTER_BOTTOM),
        };
        painter.text(at, align, label, FontId::proportional(LEGIBLE), colour.into());
        match tip {
            Some(tip) if self.heading.is_some() => {
                let back = (rect.center() - tip) / 4.0;
                let head = vec![tip, tip + back + back.rot90() / 2.0, tip + back - back.rot90() / 2.0];
                painter.line_segment([rect.center(), tip + back], Stroke::new(2.0, colour));
                painter.add(egui::Shape::convex_polygon(head, colour, Stroke::NONE));
            }
            Some(tip) if is_selected => {
                painter.extend(egui::Shape::dashed_line(&[rect.center(), tip], Stroke::new(1.0, colour), 3.0, 3.0));
                painter.circle(tip, 4.5, BACKDROP, stroke);
            }
            _ => {}
        }
        for (ends, grabbed) in self.handles().into_iter().filter(|_| is_selected) {
            painter.rect_filled(Rect::from_center_size(to_screen * ends[grabbed], Vec2::splat(8.0)), 1.0, INK);
        }
    }
}

fn around(centre: Pos2, reach: f32) -> [Pos2; 2] {
    [centre - Vec2::splat(reach), centre + Vec2::splat(reach)]
}
