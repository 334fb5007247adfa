//! Where the arena's sides and its obstacles stop tanks, rays and shells.

use fearless_simd::Simd;

use super::Arena;
use crate::sim::math::{Mask, Operand, Point, Segment, Wide, WidePoint};
use crate::sim::tank::Obstacle;

/// Keeps a ray along an axis or a wall from computing 0 × ∞.
const NUDGE: f32 = 1e-12;

impl Arena {
    /// Negative where a side or an obstacle is in the way of a tank at `place`.
    #[inline(always)]
    pub(super) fn clearance_from_obstacles<S: Simd>(&self, simd: S, place: WidePoint<S>) -> Wide<S> {
        let (reach, size) = (self.task.rules.radius, self.task.rules.size);
        let mut clearance = (place.x.min(place.y) - reach).min(place.x.max(place.y).subtracted_from(size - reach));
        for obstacle in &self.task.obstacles {
            let nearest = match *obstacle {
                Obstacle::Box { x, y, width, height } => {
                    Point::new(place.x.max(x).min(x + width), place.y.max(y).min(y + height))
                }
                Obstacle::Disc { x, y, .. } => Point::new(x, y).wide(simd),
                Obstacle::Wall { from, to, .. } => nearest_on(simd, Segment::new(from, to), place),
            };
            let apart = obstacle.rounding() + reach;
            clearance = clearance.min((place - nearest).squared() - apart * apart);
        }
        clearance
    }

    /// How far a unit `ray` goes from `place` before it meets a side or an obstacle, all grown by `grown`.
    #[inline(always)]
    pub(super) fn cast_ray<S: Simd>(&self, simd: S, place: WidePoint<S>, ray: WidePoint<S>, grown: f32) -> Wide<S> {
        let inverse = Point::new(1.0.wide(simd) / (ray.x + NUDGE), 1.0.wide(simd) / (ray.y + NUDGE));
        let (_, leaves_x) = slab(place.x, inverse.x, grown, self.task.rules.size - grown);
        let (_, leaves_y) = slab(place.y, inverse.y, grown, self.task.rules.size - grown);
        let mut nearest = leaves_x.min(leaves_y);
        for obstacle in &self.task.obstacles {
            let radius = obstacle.rounding() + grown;
            let (meets, enters) = match *obstacle {
                Obstacle::Box { x, y, width, height } => {
                    let (enters_x, leaves_x) = slab(place.x, inverse.x, x - grown, x + width + grown);
                    let (enters_y, leaves_y) = slab(place.y, inverse.y, y - grown, y + height + grown);
                    let (enters, leaves) = (enters_x.max(enters_y), leaves_x.min(leaves_y));
                    (enters.at_most(leaves) & leaves.above(0.0), enters)
                }
                Obstacle::Disc { x, y, .. } => enter_disc(ray, Point::new(x, y).wide(simd) - place, radius),
                Obstacle::Wall { from, to, .. } => {
                    // A wall is a disc swept along a line. The ray can only meet the disc that is nearest to where
                    // it enters the strip around that line.
                    let line = Segment::new(from, to);
                    let direction = line.direction().wide(simd);
                    let (aside, drift) = (direction.cross(place - line.from.wide(simd)), direction.cross(ray));
                    let to_strip = (aside.abs() - radius).max(0.0) / drift.abs().max(NUDGE);
                    enter_disc(ray, nearest_on(simd, line, place + ray * to_strip) - place, radius)
                }
            };
            nearest = meets.pick(nearest.min(enters), nearest);
        }
        nearest.max(0.0)
    }
}

/// Whether a unit `ray` meets a disc, and after what distance.
#[inline(always)]
fn enter_disc<S: Simd>(ray: WidePoint<S>, to_centre: WidePoint<S>, radius: f32) -> (Mask<S>, Wide<S>) {
    let (along, across) = (ray.dot(to_centre), ray.cross(to_centre));
    let half_chord = (across * across).subtracted_from(radius * radius);
    (half_chord.at_least(0.0) & along.above(0.0), along - half_chord.max(0.0).sqrt())
}

#[inline(always)]
fn nearest_on<S: Simd>(simd: S, line: Segment, place: WidePoint<S>) -> WidePoint<S> {
    let (from, direction) = (line.from.wide(simd), line.direction().wide(simd));
    from + direction * direction.dot(place - from).max(0.0).min(line.length())
}

/// How far along a ray it enters and leaves `low..high` on one axis.
#[inline(always)]
fn slab<S: Simd>(from: Wide<S>, inverse: Wide<S>, low: f32, high: f32) -> (Wide<S>, Wide<S>) {
    let (to_low, to_high) = (from.subtracted_from(low) * inverse, from.subtracted_from(high) * inverse);
    (to_low.min(to_high), to_low.max(to_high))
}
