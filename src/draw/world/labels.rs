//! What lies over a world's ground, and the names on it, which are large enough for the back row.

use super::Viewpoint;
use crate::draw::lettering::{LEGIBLE, Lettering};
use crate::draw::{Banner, Colour, Pen, Picture, Text};
use crate::sim::math::{Point, Segment};

/// The directions in which a tag is tried, in degrees: below and above come first.
const SIDES: [f32; 8] = [90.0, 270.0, 0.0, 180.0, 45.0, 135.0, 315.0, 225.0];
/// How many distances it is tried at, each a tag's height further out.
const RINGS: usize = 4;

/// All that lies within `radius` of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Capsule {
    line: Segment,
    radius: f32,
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

/// All that moves in a picture of a world.
#[derive(Clone, Debug)]
pub struct Foreground {
    /// The agents, and what they sense and leave behind. The window shows its sprites over its other figures.
    pub bodies: Picture,
    /// Names, health bars and legends, which lie over the bodies.
    pub labels: Picture,
    pub(super) viewpoint: Viewpoint,
    /// What a name tag should not cover.
    kept_clear: Vec<Capsule>,
    /// The notes among them.
    notes: Vec<Capsule>,
}

impl Foreground {
    /// An empty one.
    pub fn new(viewpoint: Viewpoint) -> Self {
        let (bodies, labels, kept_clear, notes) = Default::default();
        Self { bodies, labels, viewpoint, kept_clear, notes }
    }

    /// Adds words on how the game ended, clear of its agent.
    pub fn banner(&mut self, banner: &Banner) {
        let Viewpoint { seen, point, .. } = self.viewpoint;
        banner.draw(&mut self.labels, seen, ((seen[1].x - seen[0].x) / 28.0).clamp(LEGIBLE * point, 20.0 * point));
    }

    /// A size of letters, as a share of a tag's. It looks the same on any world and at any zoom.
    pub(super) fn letters(&self, share: f32) -> f32 {
        let seen = self.viewpoint.seen[1] - self.viewpoint.seen[0];
        (share * seen.x.max(seen.y) / 32.0).max(LEGIBLE * self.viewpoint.point)
    }

    /// Later tags keep off all that lies within `radius` of this line.
    pub(super) fn keep_clear(&mut self, from: Point, to: Point, radius: f32) {
        self.kept_clear.push(Capsule { line: Segment::new(from, to), radius });
    }

    /// Plain words about something that is in sight. They are left out if they would lie on earlier ones.
    pub(super) fn note(&mut self, words: &str, about: Point, at: Point, colour: Colour) {
        if !self.is_labelled(about) {
            return;
        }
        let letters = self.letters(0.8);
        let size = Point::new(Lettering::plain(letters).width(words), letters);
        let at = self.within_sight(at, size);
        let room = Capsule::around(at, size);
        if self.notes.iter().all(|note| (note.line.from.y - at.y).abs() >= letters || note.overlap(room) == 0.0) {
            self.labels.text(Text::new(words, at, letters, colour));
            self.kept_clear.push(room);
            self.notes.push(room);
        }
    }

    /// At least `gap` from a place: at the first spot in sight that covers nothing kept clear, or else the least.
    pub(super) fn tag_beside(&mut self, name: &str, place: Point, gap: f32, colour: Colour) {
        if !self.is_labelled(place) {
            return;
        }
        self.keep_clear(place, place, gap);
        let (size, mut best) = (self.tag_size(name), (f32::INFINITY, place));
        for (ring, side) in (0..RINGS).flat_map(|ring| SIDES.map(|side| (ring, Point::at_degrees(side)))) {
            let at = place + side * (gap + (0.7 + ring as f32) * size.y);
            let at = self.within_sight(at + Point::new(side.x * (size.x - size.y) / 2.0, 0.0), size);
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

    /// Names on their colours, in rows along the top or the bottom of what is in sight. They start from the left,
    /// unless they would hide the watched `agent` there.
    pub(super) fn legend(&mut self, entries: &[(String, Colour)], is_below: bool, agent: Point) {
        let ([from, to], gap) = (self.viewpoint.seen, 0.3 * self.letters(1.0));
        let (mut offset, mut tags) = (Point::new(gap, gap), Vec::new());
        for (name, colour) in entries.iter().filter(|_| self.viewpoint.has_labels) {
            let size = self.tag_size(name);
            if offset.x > gap && from.x + offset.x + size.x > to.x {
                offset = Point::new(gap, offset.y + size.y + gap);
            }
            let middle = offset + size * 0.5;
            let at = Point::new(from.x + middle.x, if is_below { to.y - middle.y } else { from.y + middle.y });
            tags.push((name, *colour, at, Capsule::around(at, size)));
            offset.x += size.x + gap;
        }
        let agent = Capsule { line: Segment::new(agent, agent), radius: 2.0 * self.letters(1.0) };
        let hides_it = tags.iter().any(|tag| tag.3.overlap(agent) > 0.0);
        for (name, colour, at, _) in tags {
            self.tag(name, Point::new(if hides_it { from.x + to.x - at.x } else { at.x }, at.y), colour);
        }
    }

    fn is_labelled(&self, place: Point) -> bool {
        self.viewpoint.has_labels && self.within_sight(place, Point::default()) == place
    }

    /// The nearest middle for something of this size, all of which is to be in sight.
    fn within_sight(&self, at: Point, size: Point) -> Point {
        let [from, to] = [self.viewpoint.seen[0] + size * 0.5, self.viewpoint.seen[1] - size * 0.5];
        Point::new(at.x.min(to.x).max(from.x), at.y.min(to.y).max(from.y))
    }

    fn tag_size(&self, name: &str) -> Point {
        Point::new(Lettering::bold(1.0).width(name) + 0.9, 1.35) * self.letters(1.0)
    }

    fn tag(&mut self, name: &str, at: Point, fill: Colour) {
        let size = self.tag_size(name);
        self.labels.rectangle_around(at, size, size.y / 2.0, fill, Pen::NONE);
        self.labels.text(Text { bold: true, ..Text::new(name, at, self.letters(1.0), fill.contrasting()) });
        self.kept_clear.push(Capsule::around(at, size));
    }
}
