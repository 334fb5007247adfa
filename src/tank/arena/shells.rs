//! Shells: firing, flying and hitting.

use fearless_simd::Simd;

use super::Arena;
use crate::math::lanes::{LaneSet, PointLanes};
use crate::math::plane::{Point, WidePoint};
use crate::math::wide::{Operand, Wide};
use crate::tank::Obstacle;

/// How many shells a tank may have in the air.
pub(super) const IN_FLIGHT: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Shell {
    pub place: PointLanes,
    /// A unit vector.
    pub course: PointLanes,
    pub flying: LaneSet,
}

impl Arena {
    #[inline(always)]
    pub(super) fn fire<S: Simd>(&mut self, simd: S, tank: usize, wanted: LaneSet) {
        if wanted.is_empty() {
            return;
        }
        let (me, clock) = (&mut self.tanks[tank], (&self.clock).wide(simd));
        // Few lanes fire in any one step, so they are served one by one.
        for lane in (wanted & clock.at_least(&me.loaded_at).lanes()).iter() {
            let Some(shell) = me.shells.iter_mut().find(|shell| !shell.flying.has(lane)) else { continue };
            let heading = me.heading.get(lane);
            shell.place.set(lane, me.place.get(lane) + heading * self.task.rules.radius);
            shell.course.set(lane, heading);
            shell.flying.set(lane, true);
            me.loaded_at[lane] = self.clock[lane] + me.reload;
        }
    }

    #[inline(always)]
    pub(super) fn fly_shells<S: Simd>(&mut self, simd: S, tank: usize) {
        let (speed, radius) = (self.task.rules.shell_speed, self.task.rules.radius);
        for slot in 0..IN_FLIGHT {
            let shell = &mut self.tanks[tank].shells[slot];
            let mut flying = shell.flying & self.playing;
            if flying.is_empty() {
                continue;
            }
            let place = shell.place.wide(simd) + shell.course.wide(simd) * speed;
            place.store(&mut shell.place);
            for victim in self.opponents(tank) {
                let victim = &mut self.tanks[victim];
                let hit = (place - victim.place.wide(simd)).squared().below(radius * radius).lanes();
                let hit = hit & flying & victim.alive;
                self.destroyed |= victim.hurt(hit);
                flying &= !hit;
            }
            self.tanks[tank].shells[slot].flying = flying & !self.shell_room(simd, place).below(0.0).lanes();
        }
    }

    /// Negative where a wall or an obstacle stops a shell.
    #[inline(always)]
    fn shell_room<S: Simd>(&self, simd: S, place: WidePoint<S>) -> Wide<S> {
        let mut room = place.x.min(place.y).min(place.x.max(place.y).short_of(self.task.rules.size));
        for obstacle in &self.task.obstacles {
            room = room.min(match *obstacle {
                Obstacle::Box { x, y, width, height } => {
                    let across = place.x.short_of(x).max(place.x - (x + width));
                    across.max(place.y.short_of(y).max(place.y - (y + height)))
                }
                Obstacle::Disc { x, y, radius } => (place - Point::new(x, y).wide(simd)).squared() - radius * radius,
            });
        }
        room
    }
}
