//! Shells: firing, flying and hitting.

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::Arena;
use crate::sim::math::{LaneSet, Lanes, Operand, PointLanes};

/// How many shells a tank may have in the air.
pub(super) const IN_FLIGHT: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Shell {
    pub place: PointLanes,
    /// A unit vector.
    pub direction: PointLanes,
    /// How far it can still fly before a side or an obstacle stops it.
    pub range: Lanes,
    pub flying: LaneSet,
}

impl Arena {
    #[inline(always)]
    pub(super) fn fire<S: Simd>(&mut self, simd: S, tank: usize, wanted: LaneSet) {
        if wanted.is_empty() {
            return;
        }
        let firing = wanted & (&self.clock).wide(simd).at_least(&self.tanks[tank].loaded_at).lanes();
        if firing.is_empty() {
            return;
        }
        let (me, radius, mut range) = (&self.tanks[tank], self.task.rules.radius, Lanes::default());
        (self.cast_ray(simd, me.place.wide(simd), me.heading.wide(simd), 0.0) - radius).store(&mut range);
        let me = &mut self.tanks[tank];
        // Few lanes fire in any one step, so they are served one by one.
        for lane in firing.iter() {
            let Some(shell) = me.shells.iter_mut().find(|shell| !shell.flying.has(lane)) else { continue };
            let heading = me.heading.get(lane);
            shell.place.set(lane, me.place.get(lane) + heading * radius);
            shell.direction.set(lane, heading);
            shell.range[lane] = range[lane];
            shell.flying.set(lane, true);
            me.loaded_at[lane] = self.clock[lane] + me.reload;
        }
    }

    /// Moves a tank's shells on by one step. Each stops at the first thing on its path.
    #[inline(always)]
    pub(super) fn fly_shells<S: Simd>(&mut self, simd: S, tank: usize) {
        let speed = self.task.rules.shell_speed;
        // From the middle of a step's flight, with a little to spare for rounding.
        let reach = speed / 2.0 + self.task.rules.radius + 0.1;
        for slot in 0..IN_FLIGHT {
            let shell = &self.tanks[tank].shells[slot];
            let mut flying = shell.flying & self.playing;
            if flying.is_empty() {
                continue;
            }
            // Few shells are within reach of a tank in any one step, so they are followed one by one.
            let (middle, mut near) =
                (shell.place.wide(simd) + shell.direction.wide(simd) * (speed / 2.0), LaneSet::NONE);
            for victim in &self.tanks[self.opponents(tank)] {
                near |= (victim.place.wide(simd) - middle).squared().below(reach * reach).lanes() & victim.alive;
            }
            for lane in (near & flying).iter() {
                flying.set(lane, !self.strike(tank, slot, lane));
            }
            let shell = &mut self.tanks[tank].shells[slot];
            (shell.place.wide(simd) + shell.direction.wide(simd) * speed).store(&mut shell.place);
            let range = (&shell.range).wide(simd);
            (range - speed).store(&mut shell.range);
            shell.flying = flying & range.at_least(speed).lanes();
        }
    }

    /// Hurts the first opponent on a shell's path in this step, and says whether there was one.
    #[inline(always)]
    fn strike(&mut self, tank: usize, slot: usize, lane: usize) -> bool {
        let (shell, rules) = (&self.tanks[tank].shells[slot], &self.task.rules);
        let (direction, flight) = (shell.direction.get(lane), shell.range[lane].min(rules.shell_speed));
        let (mut first, mut nearest) = (None, f32::MAX);
        for victim in self.opponents(tank) {
            let to_victim = self.tanks[victim].place.get(lane) - shell.place.get(lane);
            let (along, across, squared) =
                (direction.dot(to_victim), direction.cross(to_victim), rules.radius * rules.radius);
            let is_hit = (to_victim - direction * along.max(0.0).min(flight)).squared() < squared;
            let enters = along - (squared - across * across).max(0.0).sqrt();
            if is_hit & self.tanks[victim].alive.has(lane) & (enters < nearest) {
                (first, nearest) = (Some(victim), enters);
            }
        }
        let Some(victim) = first else { return false };
        self.destroyed |= self.tanks[victim].hurt(LaneSet(1 << lane));
        true
    }

    /// Works out again how far each shell can fly, after the obstacles have changed.
    pub(super) fn update_shell_ranges(&mut self) {
        for (tank, slot) in (0..self.tanks.len()).flat_map(|tank| (0..IN_FLIGHT).map(move |slot| (tank, slot))) {
            dispatch!(self.vectors.0, simd => {
                let shell = &self.tanks[tank].shells[slot];
                let range = self.cast_ray(simd, shell.place.wide(simd), shell.direction.wide(simd), 0.0);
                range.store(&mut self.tanks[tank].shells[slot].range);
            });
        }
    }
}
