//! What stands in the way of tanks, rays and shells.

use serde::{Deserialize, Serialize};

use crate::sim::math::{Point, Segment};

/// A fixed shape in the arena, measured in pixels from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Obstacle {
    /// A rectangle whose sides are parallel to the arena's.
    Box {
        /// Where its left side is.
        x: f32,
        /// Where its top is.
        y: f32,
        /// How far it reaches to the right.
        width: f32,
        /// How far it reaches downwards.
        height: f32,
    },
    /// A filled circle.
    Disc {
        /// How far to the right its centre is.
        x: f32,
        /// How far down its centre is.
        y: f32,
        /// The distance from its centre to its edge.
        radius: f32,
    },
    /// Everything within half its thickness of a line at any angle, so its ends are round.
    Wall {
        /// One end of the line.
        from: (f32, f32),
        /// The other end.
        to: (f32, f32),
        /// Its width across the line.
        thickness: f32,
    },
}

impl Obstacle {
    /// Whether it overlaps a disc of radius `reach`.
    pub fn touches(&self, centre: Point, reach: f32) -> bool {
        let nearest = match *self {
            Self::Box { x, y, width, height } => {
                Point::new(centre.x.clamp(x, x + width), centre.y.clamp(y, y + height))
            }
            Self::Disc { x, y, .. } => Point::new(x, y),
            Self::Wall { from, to, .. } => Segment::new(from, to).nearest(centre),
        };
        (centre - nearest).squared() < (self.rounding() + reach) * (self.rounding() + reach)
    }

    /// How far it reaches beyond its [edges](Self::edges).
    #[inline(always)]
    pub(super) fn rounding(&self) -> f32 {
        match *self {
            Self::Box { .. } => 0.0,
            Self::Disc { radius, .. } => radius,
            Self::Wall { thickness, .. } => thickness / 2.0,
        }
    }

    /// A box's four sides, a wall's middle line, or a disc's centre.
    pub(super) fn edges(&self) -> Vec<Segment> {
        match *self {
            Self::Box { x, y, width, height } => {
                let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)];
                corners.array_windows().map(|&[from, to]| Segment::new(from, to)).collect()
            }
            Self::Disc { x, y, .. } => vec![Segment::new((x, y), (x, y))],
            Self::Wall { from, to, .. } => vec![Segment::new(from, to)],
        }
    }

    /// The top left and bottom right of the rectangle around it, grown by `margin`.
    pub(super) fn bounds(&self, margin: f32) -> (Point, Point) {
        let ((left, top), (right, bottom)) = match *self {
            Self::Box { x, y, width, height } => ((x, y), (x + width, y + height)),
            Self::Disc { x, y, .. } => ((x, y), (x, y)),
            Self::Wall { from, to, .. } => ((from.0.min(to.0), from.1.min(to.1)), (from.0.max(to.0), from.1.max(to.1))),
        };
        let grown = self.rounding() + margin;
        (Point::new(left - grown, top - grown), Point::new(right + grown, bottom + grown))
    }
}
