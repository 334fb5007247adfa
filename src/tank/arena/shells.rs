//! Shells: firing, flying and hitting.

use fearless_simd::{Simd, dispatch};

use super::Arena;
use super::obstacles::enter_disc;
use crate::math::lanes::{LaneSet, Lanes, MAX_LANES, PointLanes};
use crate::math::wide::{Mask, Operand};

/// How many shells a tank may have in the air.
pub(super) const IN_FLIGHT: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Shell {
    pub place: PointLanes,
    /// A unit vector.
    pub course: PointLanes,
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
        (self.cast(simd, me.place.wide(simd), me.heading.wide(simd), 0.0) - radius).store(&mut range);
        let me = &mut self.tanks[tank];
        // Few lanes fire in any one step, so they are served one by one.
        for lane in firing.iter() {
            let Some(shell) = me.shells.iter_mut().find(|shell| !shell.flying.has(lane)) else { continue };
            let heading = me.heading.get(lane);
            shell.place.set(lane, me.place.get(lane) + heading * radius);
            shell.course.set(lane, heading);
            shell.range[lane] = range[lane];
            shell.flying.set(lane, true);
            me.loaded_at[lane] = self.clock[lane] + me.reload;
        }
    }

    /// Each stops at the first thing on its path.
    #[inline(always)]
    pub(super) fn fly_shells<S: Simd>(&mut self, simd: S, tank: usize) {
        let (speed, radius) = (self.task.rules.shell_speed, self.task.rules.radius);
        for slot in 0..IN_FLIGHT {
            let shell = &self.tanks[tank].shells[slot];
            let flying = shell.flying & self.playing;
            if flying.is_empty() {
                continue;
            }
            let (place, course, range) = (shell.place.wide(simd), shell.course.wide(simd), (&shell.range).wide(simd));
            let (flight, mut hits) = (range.min(speed), LaneSet::NONE);
            for victim in &self.tanks[self.opponents(tank)] {
                let to_victim = victim.place.wide(simd) - place;
                let miss = to_victim - course * course.dot(to_victim).max(0.0).min(flight);
                hits |= miss.squared().below(radius * radius).lanes() & victim.alive & flying;
            }
            if !hits.is_empty() {
                self.strike(simd, tank, slot, hits);
            }
            let shell = &mut self.tanks[tank].shells[slot];
            (place + course * speed).store(&mut shell.place);
            (range - speed).store(&mut shell.range);
            shell.flying = flying & !hits & range.at_least(speed).lanes();
        }
    }

    /// Hurts the first opponent on a shell's path, in the lanes where it is known to hit some.
    #[inline(always)]
    fn strike<S: Simd>(&mut self, simd: S, tank: usize, slot: usize, hits: LaneSet) {
        let (opponents, radius) = (self.opponents(tank), self.task.rules.radius);
        let (shell, mut victims) = (&self.tanks[tank].shells[slot], [opponents.start as u8; MAX_LANES]);
        if opponents.len() > 1 {
            let mut first = f32::MAX.wide(simd);
            for (number, victim) in opponents.clone().zip(&self.tanks[opponents]) {
                let to_victim = victim.place.wide(simd) - shell.place.wide(simd);
                let (meets, enters) = enter_disc(shell.course.wide(simd), to_victim, radius);
                // A tank may have driven onto the shell. One that is off its path comes last, in case of rounding.
                let is_on_path = meets | to_victim.squared().below(radius * radius);
                let enters = is_on_path.pick(enters, to_victim.squared() + 1e6);
                let is_first = Mask::of(simd, victim.alive & hits) & enters.below(first);
                first = is_first.pick(enters, first);
                is_first.lanes().iter().for_each(|lane| victims[lane] = number as u8);
            }
        }
        for lane in hits.iter() {
            self.destroyed |= self.tanks[usize::from(victims[lane])].hurt(LaneSet(1 << lane));
        }
    }

    /// For when obstacles have changed under shells that are in the air.
    pub(super) fn find_ranges_again(&mut self) {
        for (tank, slot) in (0..self.tanks.len()).flat_map(|tank| (0..IN_FLIGHT).map(move |slot| (tank, slot))) {
            dispatch!(self.vectors.0, simd => {
                let shell = &self.tanks[tank].shells[slot];
                let range = self.cast(simd, shell.place.wide(simd), shell.course.wide(simd), 0.0);
                range.store(&mut self.tanks[tank].shells[slot].range);
            });
        }
    }
}
