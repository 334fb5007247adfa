//! The fourth stage: each tank in turn turns, moves and fires, and then shells fly.

use fearless_simd::{Simd, dispatch};

use super::Arena;
use crate::sim::math::{LaneSet, Mask, Operand, Point, Wide, WidePoint};
use crate::sim::tank::proposal::Push;
use crate::sim::tank::{Actuator, Proposal, Sense};

impl Arena {
    /// The fourth stage: carries out a command for each tank, the agent's first.
    pub fn act(&mut self, commands: &[Proposal]) {
        dispatch!(self.vectors.0, simd => {
            for (tank, command) in commands.iter().enumerate() {
                let able = self.tanks[tank].alive & self.playing;
                let heading = self.turn(simd, tank, command[Actuator::Turn].within(able));
                self.drive(simd, tank, heading, command[Actuator::Move].within(able));
                self.fire(simd, tank, command[Actuator::Fire].positive & able);
                if self.tanks[tank].reads(Sense::Chance) {
                    Wide::uniform(simd, &mut self.tanks[tank].random_state);
                }
            }
            for tank in 0..self.tanks.len() {
                self.fly_shells(simd, tank);
            }
        });
    }

    /// Returns the new heading, which would be slow to read back so soon after a masked store.
    #[inline(always)]
    fn turn<S: Simd>(&mut self, simd: S, tank: usize, push: Push) -> WidePoint<S> {
        let heading = self.tanks[tank].heading.wide(simd);
        if push.either().is_empty() {
            return heading;
        }
        let by = Point::new(self.turn.x.wide(simd), signed(simd, push, self.turn.y));
        let heading = heading.turned(by).where_else(Mask::of(simd, push.either()), heading);
        heading.store(&mut self.tanks[tank].heading);
        heading
    }

    #[inline(always)]
    fn drive<S: Simd>(&mut self, simd: S, tank: usize, heading: WidePoint<S>, push: Push) {
        self.tanks[tank].blocked = LaneSet::NONE;
        if push.either().is_empty() {
            return;
        }
        let next = self.tanks[tank].place.wide(simd) + heading * signed(simd, push, self.task.rules.speed);
        let (moving, blocked) = (Mask::of(simd, push.either()), self.clearance(simd, tank, next).below(0.0));
        let me = &mut self.tanks[tank];
        next.store_where(moving & !blocked, &mut me.place);
        me.blocked = (moving & blocked).lanes();
        if !me.scripted {
            let clock = (&self.clock).wide(simd);
            let collides = moving & blocked & clock.at_least(&me.vulnerable_at);
            (clock + self.task.rules.grace as f32).store_where(collides, &mut me.vulnerable_at);
            self.destroyed |= me.hurt(collides.lanes());
        }
    }

    /// Is negative where a side, an obstacle or another tank is in the way of a tank at `place`.
    #[inline(always)]
    fn clearance<S: Simd>(&self, simd: S, tank: usize, place: WidePoint<S>) -> Wide<S> {
        let (reach, mut clearance) = (self.task.rules.radius, self.clearance_from_obstacles(simd, place));
        for (number, other) in self.tanks.iter().enumerate() {
            if number != tank {
                let between = (place - other.place.wide(simd)).squared() - 4.0 * reach * reach;
                clearance = Mask::of(simd, other.alive).pick(clearance.min(between), clearance);
            }
        }
        clearance
    }
}

/// `amount`, negated where the push is negative.
#[inline(always)]
fn signed<S: Simd>(simd: S, push: Push, amount: f32) -> Wide<S> {
    Mask::of(simd, push.negative).pick(-amount, amount)
}
