//! The last stage: arrivals, endings and fitness.

use fearless_simd::{Simd, dispatch};
use serde::Serialize;

use super::{AGENT, Arena};
use crate::math::lanes::LaneSet;
use crate::math::wide::Operand;
use crate::tank::{Goal, Race};

/// Fitness is this much outcome, and the rest condition.
const OUTCOME_SHARE: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Ending {
    Arrived,
    Won,
    Destroyed,
    /// Both sides were destroyed in one step.
    Draw,
    Outraced,
    #[default]
    OutOfTime,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Arrived | Self::Won)
    }

    pub fn label(self) -> &'static str {
        ["arrived", "won", "destroyed", "draw", "outraced", "out of time"][self as usize]
    }
}

/// How a game went for the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub ending: Ending,
    pub fitness: f32,
    pub steps: u32,
    pub health: u32,
    /// Of every tank's last place, heading and health. The least slip in any step changes it.
    pub state_hash: u64,
}

impl Arena {
    /// Ends the step, and returns the lanes whose games it ended.
    pub fn judge(&mut self) -> LaneSet {
        let destroyed = std::mem::take(&mut self.destroyed);
        for lane in destroyed.iter() {
            for tank in &mut self.tanks {
                tank.alive.set(lane, tank.health[lane] > 0);
            }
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
            let near = (tank.waypoint.wide(simd) - tank.place.wide(simd)).squared().below(reach * reach);
            let arrived = near.lanes() & travelling;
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
            Goal::Combat => None,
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

    fn score(&self, lane: usize, ending: Ending) -> Outcome {
        let (rules, agent, enemies) = (&self.task.rules, &self.tanks[AGENT], &self.tanks[1..]);
        let time = self.clock[lane] / rules.steps as f32;
        let health = |tank: &super::Tank| tank.health[lane] as f32 / rules.health as f32;
        let outcome = match (self.task.goal, ending) {
            (Goal::Waypoint(_), Ending::Arrived) => 1.0 - time,
            (Goal::Waypoint(_), _) => 0.0,
            (Goal::Combat, Ending::Won) => 1.0 - time / 2.0,
            (Goal::Combat, Ending::Destroyed) => time / 2.0,
            (Goal::Combat, _) => 0.5,
            (Goal::Race(_), Ending::Won) => 1.0 - time / 4.0,
            (Goal::Race(race), _) => agent.reached[lane] as f32 / (2 * race.waypoints) as f32,
        };
        let condition = match self.task.goal {
            Goal::Combat => {
                (health(agent) + 1.0 - enemies.iter().map(health).sum::<f32>() / enemies.len() as f32) / 2.0
            }
            _ => health(agent),
        };
        Outcome {
            ending,
            fitness: OUTCOME_SHARE * outcome + (1.0 - OUTCOME_SHARE) * condition,
            steps: self.clock[lane] as u32,
            health: agent.health[lane],
            state_hash: self.state_hash(lane),
        }
    }

    fn state_hash(&self, lane: usize) -> u64 {
        self.tanks.iter().fold(0, |hash, tank| {
            let (place, heading) = (tank.place.get(lane), tank.heading.get(lane));
            let values = [place.x, place.y, heading.x, heading.y, tank.health[lane] as f32].map(f32::to_le_bytes);
            xxhash_rust::xxh3::xxh3_64_with_seed(values.as_flattened(), hash)
        })
    }
}
