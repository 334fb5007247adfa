//! The ending, fitness and other measures of a finished game.

use serde::{Deserialize, Serialize};

use super::{AGENT, Arena, Tank};
use crate::sim::math::Point;
use crate::sim::tank::{Goal, Terms};

/// Why a game ended, from the agent's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// It reached its waypoint.
    Arrived,
    /// It destroyed every enemy, or won the race.
    Won,
    /// It lost all its health.
    Destroyed,
    /// Both sides were destroyed in one step.
    Draw,
    /// Another tank finished the race first, or got too far ahead.
    Outraced,
    /// The steps ran out.
    #[default]
    OutOfTime,
    /// It met no goal, and did what the task counts as success.
    Succeeded,
    /// It met the goal, without what the task counts as success.
    FellShort,
}

impl Ending {
    /// Whether it counts towards the success rate.
    pub fn is_success(self) -> bool {
        matches!(self, Self::Arrived | Self::Won | Self::Succeeded)
    }

    /// Its name in tables and captions.
    pub fn label(self) -> &'static str {
        ["arrived", "won", "destroyed", "draw", "outraced", "out of time", "succeeded", "fell short"][self as usize]
    }
}

/// How a game went for the agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Why the game ended.
    pub ending: Ending,
    /// The weighted mean of the terms, from 0 to 1.
    pub fitness: f32,
    /// What the game scored on each measure. `ground` and `nearness` are only measured in tasks that count them.
    pub terms: Terms,
    /// Where the agent ended.
    pub place: Point,
    /// The waypoint that it was then heading for, if any.
    pub waypoint: Option<Point>,
    /// How many steps the game lasted.
    pub steps: u32,
    /// The points of health that the agent had left.
    pub health: u32,
    /// A hash of every tank's last place, heading and health. The least slip in any step changes it.
    pub state_hash: u64,
}

impl Arena {
    pub(super) fn score(&self, lane: usize, ending: Ending) -> Outcome {
        let terms = self.measure(lane, ending);
        let succeeds = match &self.task.success {
            Some(least) => self.tanks[AGENT].alive.has(lane) && terms.reach(least),
            None => ending.is_success() || (self.task.goal, ending) == (Goal::Roam, Ending::OutOfTime),
        };
        Outcome {
            ending: match (succeeds, ending.is_success()) {
                (true, false) => Ending::Succeeded,
                (false, true) => Ending::FellShort,
                _ => ending,
            },
            fitness: terms.mean(&self.task.weights()),
            terms,
            place: self.tanks[AGENT].place.get(lane),
            waypoint: self.layouts[lane].waypoints.get(self.tanks[AGENT].reached[lane] as usize).copied(),
            steps: self.clock[lane] as u32,
            health: self.tanks[AGENT].health[lane],
            state_hash: self.state_hash(lane),
        }
    }

    fn measure(&self, lane: usize, ending: Ending) -> Terms {
        let (rules, agent, enemies) = (&self.task.rules, &self.tanks[AGENT], &self.tanks[1..]);
        let (met, played) = (ending.is_success(), self.clock[lane] / rules.steps as f32);
        let share = |part: u32, whole: u32| part as f32 / whole.max(1) as f32;
        let lost = |enemy: &Tank| rules.health - enemy.health[lane];
        let (first, least) = (agent.first_gap[lane], agent.least_gap[lane]);
        let closed = if agent.has_waypoint.has(lane) && first > 0.0 { 1.0 - (least / first).sqrt() } else { 0.0 };
        let flags = self.task.goal.course().0.max(1) as f32;
        Terms {
            goal: met.into(),
            arrival: if met { 1.0 } else { share(agent.reached[lane], self.task.goal.course().0) },
            time: if met { 1.0 - played } else { 0.0 },
            survival: if ending == Ending::Destroyed { played } else { 1.0 },
            health: share(agent.health[lane], rules.health),
            damage: share(enemies.iter().map(lost).sum(), rules.health * enemies.len() as u32),
            ground: self.trails.get(lane).map_or(0.0, |trail| trail.share()),
            nearness: if met { 1.0 } else { (agent.reached[lane] as f32 + closed) / flags },
        }
    }

    /// A hash of every tank's place, heading and health in one lane.
    pub fn state_hash(&self, lane: usize) -> u64 {
        self.tanks.iter().fold(0, |hash, tank| {
            let (place, heading) = (tank.place.get(lane), tank.heading.get(lane));
            let values = [place.x, place.y, heading.x, heading.y, tank.health[lane] as f32].map(f32::to_le_bytes);
            xxhash_rust::xxh3::xxh3_64_with_seed(values.as_flattened(), hash)
        })
    }
}
