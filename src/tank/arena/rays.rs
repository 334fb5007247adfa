//! Rays to the walls and obstacles, grown by the tank's radius so that zero distance means touching.

use fearless_simd::Simd;

use super::Arena;
use crate::math::plane::Point;
use crate::math::wide::{Operand, Wide};
use crate::tank::{Obstacle, Sense, Senses};

/// Keeps a ray along an axis from computing 0 × ∞.
const NUDGE: f32 = 1e-12;

impl Arena {
    #[inline(always)]
    pub(super) fn sense_rays<S: Simd>(&self, simd: S, tank: usize, senses: &mut Senses) {
        let (me, rules) = (&self.tanks[tank], &self.task.rules);
        let (place, grown) = (me.place.wide(simd), rules.radius);
        for (sense, angle) in Sense::RAYS.into_iter().zip(self.rays) {
            if !me.reads(sense) {
                continue;
            }
            let ray = me.heading.wide(simd).turned(angle.wide(simd));
            let inverse = Point::new(1.0.wide(simd) / (ray.x + NUDGE), 1.0.wide(simd) / (ray.y + NUDGE));
            let (_, leaves_x) = slab(place.x, inverse.x, grown, rules.size - grown);
            let (_, leaves_y) = slab(place.y, inverse.y, grown, rules.size - grown);
            let mut nearest = leaves_x.min(leaves_y);
            for obstacle in &self.task.obstacles {
                let (meets, enters) = match *obstacle {
                    Obstacle::Box { x, y, width, height } => {
                        let (enters_x, leaves_x) = slab(place.x, inverse.x, x - grown, x + width + grown);
                        let (enters_y, leaves_y) = slab(place.y, inverse.y, y - grown, y + height + grown);
                        let (enters, leaves) = (enters_x.max(enters_y), leaves_x.min(leaves_y));
                        (enters.at_most(leaves) & leaves.above(0.0), enters)
                    }
                    Obstacle::Disc { x, y, radius } => {
                        let to_centre = Point::new(x, y).wide(simd) - place;
                        let (along, across) = (ray.dot(to_centre), ray.cross(to_centre));
                        let half_chord = (across * across).short_of((radius + grown) * (radius + grown));
                        (half_chord.at_least(0.0) & along.above(0.0), along - half_chord.max(0.0).sqrt())
                    }
                };
                nearest = meets.pick(nearest.min(enters), nearest);
            }
            let nearness = (nearest.max(0.0) * (1.0 / rules.ray_length)).short_of(1.0);
            nearness.max(0.0).store(&mut senses[sense]);
        }
    }
}

/// How far along a ray it enters and leaves `low..high` on one axis.
#[inline(always)]
fn slab<S: Simd>(from: Wide<S>, inverse: Wide<S>, low: f32, high: f32) -> (Wide<S>, Wide<S>) {
    let (to_low, to_high) = (from.short_of(low) * inverse, from.short_of(high) * inverse);
    (to_low.min(to_high), to_low.max(to_high))
}
