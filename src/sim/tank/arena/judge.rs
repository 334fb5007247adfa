//! The fifth stage: which waypoints were reached, and which games are over.

use fearless_simd::{Simd, dispatch};

use super::{AGENT, Arena, Ending, Outcome};
use crate::sim::math::{LaneSet, Mask, Operand};
use crate::sim::tank::{Goal, Race};

impl Arena {
    /// The fifth stage: ends the step, and returns the lanes whose games it ended.
    pub fn judge(&mut self) -> LaneSet {
        let destroyed = std::mem::take(&mut self.destroyed);
        for lane in destroyed.iter() {
            for tank in &mut self.tanks {
                tank.alive.set(lane, tank.health[lane] > 0);
            }
        }
        for (lane, trail) in self.trails.iter_mut().enumerate().filter(|(lane, _)| self.playing.has(*lane)) {
            trail.enter(self.tanks[AGENT].place.get(lane), self.task.rules.size);
        }
        let eventful = destroyed | dispatch!(self.vectors.0, simd => self.tick(simd) | self.arrivals(simd));
        let mut ended = LaneSet::NONE;
        for lane in (eventful & self.playing).iter() {
            if let Some(ending) = self.ending(lane) {
                self.outcomes[lane] = self.score(lane, ending);
                ended.set(lane, true);
            }
        }
        self.playing &= !ended;
        ended
    }

    /// The outcome of the last game that ended in a lane.
    pub fn outcome(&self, lane: usize) -> Outcome {
        self.outcomes[lane]
    }

    /// Returns the lanes that are out of time.
    #[inline(always)]
    fn tick<S: Simd>(&mut self, simd: S) -> LaneSet {
        let clock = (&self.clock).wide(simd) + 1.0;
        clock.store(&mut self.clock);
        clock.at_least(self.task.rules.steps as f32).lanes()
    }

    /// Sends tanks that have reached a waypoint on to the next, and returns the lanes where any did.
    #[inline(always)]
    fn arrivals<S: Simd>(&mut self, simd: S) -> LaneSet {
        let (reach, mut any) = (self.task.rules.arrival, LaneSet::NONE);
        for tank in &mut self.tanks {
            let travelling = tank.has_waypoint & tank.alive & self.playing;
            if travelling.is_empty() {
                continue;
            }
            let gap = (tank.waypoint.wide(simd) - tank.place.wide(simd)).squared();
            if self.counts_nearness {
                gap.min(&tank.least_gap).store_where(Mask::of(simd, travelling), &mut tank.least_gap);
            }
            let arrived = gap.below(reach * reach).lanes() & travelling;
            for lane in arrived.iter() {
                tank.reached[lane] += 1;
                tank.head_for(lane, self.layouts[lane].waypoints.get(tank.reached[lane] as usize).copied());
            }
            any |= arrived;
        }
        any
    }

    fn ending(&self, lane: usize) -> Option<Ending> {
        let (agent, enemies) = (&self.tanks[AGENT], &self.tanks[1..]);
        let destroyed = !agent.alive.has(lane);
        let decided = match self.task.goal {
            Goal::Combat if enemies.iter().all(|enemy| !enemy.alive.has(lane)) => {
                Some(if destroyed { Ending::Draw } else { Ending::Won })
            }
            _ if destroyed => Some(Ending::Destroyed),
            Goal::Combat | Goal::Roam => None,
            Goal::Waypoint(_) => (agent.reached[lane] > 0).then_some(Ending::Arrived),
            Goal::Race(race) => self.race_ending(lane, race),
        };
        decided.or((self.clock[lane] >= self.task.rules.steps as f32).then_some(Ending::OutOfTime))
    }

    fn race_ending(&self, lane: usize, race: Race) -> Option<Ending> {
        let survivors = self.task.racers().map(|racer| &self.tanks[racer]).filter(|racer| racer.alive.has(lane));
        let (mine, theirs) = (self.tanks[AGENT].reached[lane], survivors.map(|racer| racer.reached[lane]).max());
        if mine == race.waypoints || theirs.is_some_and(|theirs| mine >= theirs + race.lead) {
            return Some(Ending::Won);
        }
        theirs.is_some_and(|theirs| theirs == race.waypoints || theirs >= mine + race.lead).then_some(Ending::Outraced)
    }
}
