//! One lane's game as plain numbers, for drawing and tracing.

use serde::{Deserialize, Serialize};

use super::Arena;
use crate::sim::math::{Point, PointLanes};
use crate::sim::tank::{Pose, Script};

/// All that can be seen of one game between two steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// How many steps have been played.
    pub step: u32,
    /// The agent comes first, and then the enemies.
    pub tanks: Vec<TankView>,
    /// Every waypoint of the game, in the order in which they must be reached.
    pub waypoints: Vec<Point>,
}

/// One tank in a [`Snapshot`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TankView {
    /// Where it is, and which way it faces.
    pub pose: Pose,
    /// The points of health that it has left. At zero it is destroyed.
    pub health: u32,
    /// The script that it follows, unless it has a brain.
    pub script: Option<Script>,
    /// How many waypoints it has reached.
    pub reached: u32,
    /// Its shells in the air. Each keeps its index for as long as it flies.
    pub shells: Vec<Option<Pose>>,
}

impl Arena {
    /// Copies out the game in one lane.
    pub fn snapshot(&self, lane: usize) -> Snapshot {
        let pose = |place: &PointLanes, way: &PointLanes| Pose { place: place.get(lane), heading: way.get(lane) };
        let view = |tank: &super::Tank| TankView {
            pose: pose(&tank.place, &tank.heading),
            health: tank.health[lane],
            script: Script::ALL.into_iter().find(|&script| tank.script.following(script).has(lane)),
            reached: tank.reached[lane],
            shells: tank.shells.iter().map(|it| it.flying.has(lane).then(|| pose(&it.place, &it.direction))).collect(),
        };
        Snapshot {
            step: self.clock[lane] as u32,
            tanks: self.tanks.iter().map(view).collect(),
            waypoints: self.layouts[lane].waypoints.clone(),
        }
    }
}
