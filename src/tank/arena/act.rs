//! The fourth stage: each tank in turn turns, moves and fires, and then shells fly.

use fearless_simd::{Simd, dispatch};

use super::Arena;
use crate::math::lanes::LaneSet;
use crate::math::plane::{Point, WidePoint};
use crate::math::wide::{Mask, Operand, Wide};
use crate::tank::proposal::Push;
use crate::tank::{Actuator, Obstacle, Proposal, Sense};

impl Arena {
    /// Carries out a command for each tank, the agent's first.
    pub fn act(&mut self, commands: &[Proposal]) {
        dispatch!(self.vectors.0, simd => {
            for (tank, command) in commands.iter().enumerate() {
                let able = self.tanks[tank].alive & self.playing;
                self.turn(simd, tank, command[Actuator::Turn].within(able));
                self.drive(simd, tank, command[Actuator::Move].within(able));
                self.fire(simd, tank, command[Actuator::Fire].positive & able);
                if self.tanks[tank].reads(Sense::Chance) {
                    Wide::chance(simd, &mut self.tanks[tank].dice);
                }
            }
            for tank in 0..self.tanks.len() {
                self.fly_shells(simd, tank);
            }
        });
    }

    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, tank: usize, push: Push) {
        if push.either().is_empty() {
            return;
        }
        let heading = &mut self.tanks[tank].heading;
        let by = Point::new(self.turn.x.wide(simd), signed(simd, push, self.turn.y));
        heading.wide(simd).turned(by).store_where(Mask::of(simd, push.either()), heading);
    }

    #[inline(always)]
    fn drive<S: Simd>(&mut self, simd: S, tank: usize, push: Push) {
        self.tanks[tank].blocked = LaneSet::NONE;
        if push.either().is_empty() {
            return;
        }
        let me = &self.tanks[tank];
        let next = me.place.wide(simd) + me.heading.wide(simd) * signed(simd, push, self.task.rules.speed);
        let (moving, blocked) = (Mask::of(simd, push.either()), self.blocks(simd, tank, next));
        let me = &mut self.tanks[tank];
        next.store_where(moving & !blocked, &mut me.place);
        me.blocked = (moving & blocked).lanes();
        if !me.scripted && !me.blocked.is_empty() {
            let clock = (&self.clock).wide(simd);
            let collides = moving & blocked & clock.at_least(&me.tender_at);
            (clock + self.task.rules.grace as f32).store_where(collides, &mut me.tender_at);
            self.destroyed |= me.hurt(collides.lanes());
        }
    }

    /// Where a wall, an obstacle or another tank is in the way of a tank at `place`.
    #[inline(always)]
    fn blocks<S: Simd>(&self, simd: S, tank: usize, place: WidePoint<S>) -> Mask<S> {
        let (reach, size) = (self.task.rules.radius, self.task.rules.size);
        let mut blocked = place.x.min(place.y).below(reach) | place.x.max(place.y).above(size - reach);
        for obstacle in &self.task.obstacles {
            blocked = blocked
                | match *obstacle {
                    Obstacle::Box { x, y, width, height } => {
                        let nearest = Point::new(place.x.max(x).min(x + width), place.y.max(y).min(y + height));
                        (place - nearest).squared().below(reach * reach)
                    }
                    Obstacle::Disc { x, y, radius } => {
                        (place - Point::new(x, y).wide(simd)).squared().below((radius + reach) * (radius + reach))
                    }
                };
        }
        for (number, other) in self.tanks.iter().enumerate() {
            if number != tank {
                let touches = (place - other.place.wide(simd)).squared().below(4.0 * reach * reach);
                blocked = blocked | touches & Mask::of(simd, other.alive);
            }
        }
        blocked
    }
}

/// `amount`, negated where the push is negative.
#[inline(always)]
fn signed<S: Simd>(simd: S, push: Push, amount: f32) -> Wide<S> {
    Mask::of(simd, push.negative).pick(-amount, amount)
}
