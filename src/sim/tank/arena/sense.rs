//! The first stage: what a tank senses.

use std::f32::consts::SQRT_2;

use fearless_simd::{Simd, dispatch};

use super::Arena;
use crate::sim::math::{Mask, Operand, Point, Wide, WidePoint, bearing};
use crate::sim::tank::Sense::*;
use crate::sim::tank::{Sense, TankSenses};

const ORIGIN: Point = Point::new(0.0, 0.0);

impl Arena {
    /// The first stage: fills in the senses that a tank's layers read.
    pub fn sense(&self, tank: usize, senses: &mut TankSenses) {
        let me = &self.tanks[tank];
        if me.reads(WaypointBearing) || me.reads(WaypointDistance) {
            dispatch!(self.vectors.0, simd => self.sense_waypoint(simd, tank, senses));
        }
        if me.reads_any([EnemyBearing, EnemyDistance, EnemyAim]) {
            dispatch!(self.vectors.0, simd => self.sense_enemy(simd, tank, senses));
        }
        if me.reads_any(Sense::RAYS) {
            dispatch!(self.vectors.0, simd => self.sense_rays(simd, tank, senses));
        }
        if me.reads_any(Sense::SHELLS) {
            dispatch!(self.vectors.0, simd => self.sense_shell(simd, tank, senses));
        }
        if me.reads_any([Bump, Clock, Chance]) || me.reads(Health) {
            dispatch!(self.vectors.0, simd => self.sense_self(simd, tank, senses));
        }
    }

    /// The sides and obstacles are grown by the tank's radius, so that zero distance means touching.
    #[inline(always)]
    fn sense_rays<S: Simd>(&self, simd: S, tank: usize, senses: &mut TankSenses) {
        let (me, rules) = (&self.tanks[tank], &self.task.rules);
        for (sense, angle) in Sense::RAYS.into_iter().zip(self.rays) {
            if me.reads(sense) {
                let ray = me.heading.wide(simd).turned(angle.wide(simd));
                let distance = self.cast_ray(simd, me.place.wide(simd), ray, rules.radius);
                (distance * (1.0 / rules.ray_length)).subtracted_from(1.0).max(0.0).store(&mut senses[sense]);
            }
        }
    }

    #[inline(always)]
    fn sense_self<S: Simd>(&self, simd: S, tank: usize, senses: &mut TankSenses) {
        let (me, rules) = (&self.tanks[tank], &self.task.rules);
        Mask::of(simd, me.blocked).pick(1.0, 0.0).store(&mut senses[Bump]);
        ((&self.clock).wide(simd) * (1.0 / rules.steps as f32)).store(&mut senses[Clock]);
        // Only acting advances the generator, so that sensing twice in a step reads the same.
        Wide::uniform(simd, &mut { me.random_state }).store(&mut senses[Chance]);
        for (reading, health) in senses[Health].0.iter_mut().zip(&me.health.0) {
            *reading = health.cast_signed() as f32 * (1.0 / rules.health as f32);
        }
    }

    #[inline(always)]
    fn sense_waypoint<S: Simd>(&self, simd: S, tank: usize, senses: &mut TankSenses) {
        let me = &self.tanks[tank];
        let offset = me.waypoint.wide(simd) - me.place.wide(simd);
        let offset = offset.where_else(Mask::of(simd, me.has_waypoint), ORIGIN.wide(simd));
        self.locate(simd, tank, offset, [WaypointBearing, WaypointDistance], senses);
    }

    #[inline(always)]
    fn sense_enemy<S: Simd>(&self, simd: S, tank: usize, senses: &mut TankSenses) {
        let place = self.tanks[tank].place.wide(simd);
        let (mut offset, mut cannon, mut nearest) = (ORIGIN.wide(simd), ORIGIN.wide(simd), f32::MAX.wide(simd));
        for enemy in &self.tanks[self.opponents(tank)] {
            let to_enemy = enemy.place.wide(simd) - place;
            let squared = to_enemy.squared();
            let nearer = Mask::of(simd, enemy.alive) & squared.below(nearest);
            nearest = nearer.pick(squared, nearest);
            offset = to_enemy.where_else(nearer, offset);
            cannon = enemy.heading.wide(simd).where_else(nearer, cannon);
        }
        self.locate(simd, tank, offset, [EnemyBearing, EnemyDistance], senses);
        if self.tanks[tank].reads(EnemyAim) {
            bearing(cannon, Point::new(-offset.x, -offset.y)).store(&mut senses[EnemyAim]);
        }
    }

    /// A zero `offset` gives zero for both senses, which is how absence reads.
    #[inline(always)]
    fn locate<S: Simd>(&self, simd: S, tank: usize, offset: WidePoint<S>, into: [Sense; 2], senses: &mut TankSenses) {
        let (me, [as_bearing, as_distance]) = (&self.tanks[tank], into);
        if me.reads(as_bearing) {
            bearing(me.heading.wide(simd), offset).store(&mut senses[as_bearing]);
        }
        if me.reads(as_distance) {
            (offset.squared().sqrt() * (1.0 / (self.task.rules.size * SQRT_2))).store(&mut senses[as_distance]);
        }
    }

    /// The nearest shell that approaches and would pass close by.
    #[inline(always)]
    fn sense_shell<S: Simd>(&self, simd: S, tank: usize, senses: &mut TankSenses) {
        let (me, rules) = (&self.tanks[tank], &self.task.rules);
        let (place, sight) = (me.place.wide(simd), rules.shell_sight * rules.shell_sight);
        let (mut offset, mut miss, mut nearest) = (ORIGIN.wide(simd), 0.0.wide(simd), sight.wide(simd));
        for enemy in &self.tanks[self.opponents(tank)] {
            for shell in &enemy.shells {
                if (shell.flying & self.playing).is_empty() {
                    continue;
                }
                let (to_shell, direction) = (shell.place.wide(simd) - place, shell.direction.wide(simd));
                let (squared, passes_by) = (to_shell.squared(), direction.cross(to_shell));
                let threatens = Mask::of(simd, shell.flying)
                    & squared.below(nearest)
                    & direction.dot(to_shell).below(0.0)
                    & passes_by.abs().below(rules.shell_miss);
                nearest = threatens.pick(squared, nearest);
                offset = to_shell.where_else(threatens, offset);
                miss = threatens.pick(passes_by, miss);
            }
        }
        let nearness = (nearest.sqrt() * (1.0 / rules.shell_sight)).subtracted_from(1.0);
        nearest.below(sight).pick(nearness, 0.0).store(&mut senses[ShellNearness]);
        (miss * (1.0 / rules.shell_miss)).store(&mut senses[ShellMiss]);
        bearing(me.heading.wide(simd), offset).store(&mut senses[ShellBearing]);
    }
}
