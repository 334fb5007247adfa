//! Names on a picture of a world, large enough for the back row.

use super::lettering::Lettering;
use super::palette::BACKDROP;
use super::{Colour, Pen, Picture, Text};
use crate::sim::math::plane::Point;
use crate::sim::math::segment::Segment;

/// The directions in which a tag is tried, in degrees: below and above come first.
const SIDES: [f32; 8] = [90.0, 270.0, 0.0, 180.0, 45.0, 135.0, 315.0, 225.0];
/// How many distances it is tried at, each a tag's height further out.
const RINGS: usize = 4;

/// All that lies within `radius` of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub line: Segment,
    pub radius: f32,
}

impl Capsule {
    /// A box with round ends, as a tag is.
    fn around(centre: Point, size: Point) -> Self {
        let half = Point::new((size.x - size.y).max(0.0) / 2.0, 0.0);
        Self { line: Segment::new(centre - half, centre + half), radius: size.y / 2.0 }
    }

    fn overlap(self, other: Self) -> f32 {
        (self.radius + other.radius - self.line.bridge(other.line).length()).max(0.0)
    }
}

impl Picture {
    /// A size of letters that looks the same on a small world as on a large one.
    pub(super) fn lettering(&self) -> f32 {
        self.size.x.max(self.size.y) / 32.0
    }

    pub(super) fn tag_size(&self, name: &str) -> Point {
        Point::new(Lettering::bold(1.0).width(name) + 0.9, 1.35) * self.lettering()
    }

    /// Later tags keep off all that lies within `radius` of this line.
    pub(super) fn keep_clear(&mut self, from: Point, to: Point, radius: f32) {
        self.kept_clear.push(Capsule { line: Segment::new(from, to), radius });
    }

    pub(super) fn tag(&mut self, name: &str, at: Point, colour: Colour) {
        let size = self.tag_size(name);
        self.rectangle_around(at, size, size.y / 2.0, colour, Pen::NONE);
        self.text(Text { bold: true, ..Text::new(name, at, self.lettering(), BACKDROP) });
        self.kept_clear.push(Capsule::around(at, size));
    }

    /// At least `gap` from a place: at the first spot in the picture that covers nothing kept clear, or else the least.
    pub(super) fn tag_beside(&mut self, name: &str, place: Point, gap: f32, colour: Colour) {
        self.keep_clear(place, place, gap);
        let size = self.tag_size(name);
        let (half, mut best) = (size * 0.5, (f32::INFINITY, place));
        for (ring, side) in (0..RINGS).flat_map(|ring| SIDES.map(|side| (ring, Point::at_degrees(side)))) {
            let at = place + side * (gap + (0.7 + ring as f32) * size.y) + Point::new(side.x * (half.x - half.y), 0.0);
            let at = Point::new(at.x.min(self.size.x - half.x).max(half.x), at.y.min(self.size.y - half.y).max(half.y));
            let covered: f32 = self.kept_clear.iter().map(|it| it.overlap(Capsule::around(at, size))).sum();
            if covered < best.0 {
                best = (covered, at);
            }
            if covered == 0.0 {
                break;
            }
        }
        self.tag(name, best.1, colour);
    }
}
