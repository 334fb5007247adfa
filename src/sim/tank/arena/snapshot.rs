//! One lane's game as plain numbers, for drawing and tracing.

use super::Arena;
use crate::sim::math::plane::Point;
use crate::sim::tank::Script;
use crate::sim::tank::layout::Pose;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub step: u32,
    /// The agent first, then the enemies.
    pub tanks: Vec<TankView>,
    pub waypoints: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TankView {
    pub pose: Pose,
    pub health: u32,
    pub script: Option<Script>,
    /// How many waypoints it has reached.
    pub reached: u32,
    /// A shell keeps its place in this list while it flies.
    pub shells: Vec<Option<Pose>>,
}

impl Arena {
    pub fn snapshot(&self, lane: usize) -> Snapshot {
        let view = |tank: &super::Tank| TankView {
            pose: Pose { place: tank.place.get(lane), heading: tank.heading.get(lane) },
            health: tank.health[lane],
            script: Script::ALL.into_iter().find(|&script| tank.script.following(script).has(lane)),
            reached: tank.reached[lane],
            shells: (tank.shells.iter())
                .map(|shell| {
                    shell
                        .flying
                        .has(lane)
                        .then(|| Pose { place: shell.place.get(lane), heading: shell.direction.get(lane) })
                })
                .collect(),
        };
        Snapshot {
            step: self.clock[lane] as u32,
            tanks: self.tanks.iter().map(view).collect(),
            waypoints: self.layouts[lane].waypoints.clone(),
        }
    }
}
