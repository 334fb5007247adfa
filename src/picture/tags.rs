//! Names on a picture of a world, large enough for the back row.

use super::lettering::Lettering;
use super::palette::BACKDROP;
use super::{Colour, Pen, Picture, Text};
use crate::math::plane::Point;

impl Picture {
    /// A size of letters that looks the same on a small world as on a large one.
    pub(super) fn lettering(&self) -> f32 {
        self.size.x.max(self.size.y) / 32.0
    }

    pub(super) fn tag_size(&self, name: &str) -> Point {
        Point::new(Lettering::bold(1.0).width(name) + 0.9, 1.35) * self.lettering()
    }

    pub(super) fn tag(&mut self, name: &str, at: Point, colour: Colour) {
        let size = self.tag_size(name);
        self.rectangle_around(at, size, size.y / 2.0, colour, Pen::NONE);
        self.text(Text { bold: true, ..Text::new(name, at, self.lettering(), BACKDROP) });
    }

    /// `gap` below a place, or above it if that is negative, unless the picture's edge is in the way.
    pub(super) fn tag_beside(&mut self, name: &str, place: Point, gap: f32, colour: Colour) {
        let size = self.tag_size(name);
        let drop = gap + 0.7 * size.y.copysign(gap);
        let fits = (size.y / 2.0..self.size.y - size.y / 2.0).contains(&(place.y + drop));
        let x = place.x.min(self.size.x - size.x / 2.0).max(size.x / 2.0);
        self.tag(name, Point::new(x, if fits { place.y + drop } else { place.y - drop }), colour);
    }
}
