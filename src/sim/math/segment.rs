//! Line segments, from which walls are made and against which paths are tested.

use super::plane::Point;

/// The straight line between two points, which may be the same point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The end at which it starts.
    pub from: Point,
    /// The end towards which its [`direction`](Self::direction) points.
    pub to: Point,
}

impl Segment {
    /// Joins two points, each of which may be given as `(x, y)`.
    #[inline(always)]
    pub fn new(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { from: from.into(), to: to.into() }
    }

    /// The distance between its ends.
    #[inline(always)]
    pub fn length(self) -> f32 {
        (self.to - self.from).length()
    }

    /// The unit vector along it, or zero if its ends are the same.
    #[inline(always)]
    pub fn direction(self) -> Point {
        (self.to - self.from) * (1.0 / self.length().max(1e-6))
    }

    /// Its point that is nearest to `place`.
    pub fn nearest(self, place: Point) -> Point {
        let direction = self.direction();
        self.from + direction * direction.dot(place - self.from).clamp(0.0, self.length())
    }

    /// Whether the two intersect. A point exactly on a line counts as being to its left, so a path through the joint of
    /// two segments crosses exactly one of them.
    pub fn crosses(self, other: Self) -> bool {
        let divides = |line: Self, ends: Self| (line.side(ends.from) > 0.0) != (line.side(ends.to) > 0.0);
        divides(self, other) && divides(other, self)
    }

    /// The shortest line from it to `other`.
    pub fn bridge(self, other: Self) -> Self {
        let mut starts = vec![self.from, self.to, self.nearest(other.from), self.nearest(other.to)];
        if self.crosses(other) {
            let (before, after) = (other.side(self.from), other.side(self.to));
            starts.push(self.from + (self.to - self.from) * (before / (before - after)));
        }
        let bridges = starts.into_iter().map(|start| Self::new(start, other.nearest(start)));
        bridges.min_by(|a, b| a.length().total_cmp(&b.length())).expect("there are four or five")
    }

    /// Positive for a place to its right.
    fn side(self, place: Point) -> f32 {
        (self.to - self.from).cross(place - self.from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bridge_joins_the_nearest_points() {
        let floor = Segment::new((0.0, 0.0), (8.0, 0.0));
        for (other, bridge) in [
            (Segment::new((2.0, 3.0), (5.0, 9.0)), Segment::new((2.0, 0.0), (2.0, 3.0))),
            (Segment::new((11.0, 4.0), (11.0, 4.0)), Segment::new((8.0, 0.0), (11.0, 4.0))),
            (Segment::new((4.0, -2.0), (4.0, 6.0)), Segment::new((4.0, 0.0), (4.0, 0.0))),
        ] {
            assert_eq!(floor.bridge(other), bridge);
        }
    }
}
