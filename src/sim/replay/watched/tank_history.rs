//! What a tank game's past has left behind: the agent's path, every tank's tracks, the shots and the hits.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::sim::math::Point;
use crate::sim::tank::Pose;
use crate::sim::tank::arena::{AGENT, Snapshot};

/// The most steps of the agent's path that are kept.
const PATH_STEPS: usize = 3000;
/// The most track marks that are kept for one tank, and for all of them together.
const MARKS_A_TANK: usize = 48;
const MARKS: usize = 500;
/// The most impacts that are kept.
const IMPACTS: usize = 200;

/// A tank game's present, and as much of its past as is worth showing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TankHistory {
    /// The game as it stands.
    pub now: Snapshot,
    /// The game one step ago. At its start this is the same as `now`.
    pub before: Snapshot,
    /// Where the agent has been, each place with the [built layer](super::BuiltLayer) that took it there.
    pub path: VecDeque<(Point, Option<u8>)>,
    /// For each tank, its latest poses at even distances along its way, oldest first.
    pub tracks: Vec<VecDeque<Pose>>,
    /// For each tank and each of its shells, where that shell was fired.
    pub fired_from: Vec<Vec<Point>>,
    /// Oldest first.
    pub impacts: VecDeque<Impact>,
    /// The distance between two poses of a track.
    spacing: f32,
}

/// The end of a shell's flight, or harm to a tank.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Impact {
    /// Where the shell or the tank was.
    pub place: Point,
    /// The first step at which it can be seen.
    pub step: u32,
    /// The number of the tank that lost health, and how much it has left. A shell that ends has none.
    pub victim: Option<(usize, u32)>,
}

impl TankHistory {
    pub(super) fn new(now: Snapshot, tank_radius: f32) -> Self {
        Self {
            path: [(now.tanks[AGENT].pose.place, None)].into(),
            tracks: now.tanks.iter().map(|tank| [tank.pose].into()).collect(),
            fired_from: now.tanks.iter().map(|tank| vec![tank.pose.place; tank.shells.len()]).collect(),
            impacts: VecDeque::new(),
            spacing: 0.5 * tank_radius,
            before: now.clone(),
            now,
        }
    }

    /// Adds a step in which the layer `in_control` steered the agent.
    pub(super) fn push(&mut self, next: Snapshot, in_control: Option<u8>) {
        let marks = (MARKS / next.tanks.len()).clamp(1, MARKS_A_TANK);
        for (index, (before, after)) in self.now.tanks.iter().zip(&next.tanks).enumerate() {
            let mut impact =
                |place, victim| push_within(&mut self.impacts, Impact { place, step: next.step, victim }, IMPACTS);
            if after.health < before.health {
                impact(after.pose.place, Some((index, after.health)));
            }
            for ((before, after), from) in before.shells.iter().zip(&after.shells).zip(&mut self.fired_from[index]) {
                match (before, after) {
                    (Some(shell), None) => impact(shell.place, None),
                    // A shell can end and be fired again within one step.
                    (_, Some(shell)) if before.is_none_or(|it| it.heading != shell.heading) => *from = shell.place,
                    _ => {}
                }
            }
            let track = &mut self.tracks[index];
            if track.back().is_none_or(|last| (after.pose.place - last.place).length() >= self.spacing) {
                push_within(track, after.pose, marks);
            }
        }
        push_within(&mut self.path, (next.tanks[AGENT].pose.place, in_control), PATH_STEPS);
        self.before = std::mem::replace(&mut self.now, next);
    }

    /// A tank's pose when the last step is `progress` done, from 0 to 1.
    pub fn pose(&self, tank: usize, progress: f32) -> Pose {
        let (from, to) = (self.before.tanks[tank].pose, self.now.tanks[tank].pose);
        let turn = Point::new(from.heading.dot(to.heading), from.heading.cross(to.heading)).degrees();
        let (turn, undone) = ((turn + 180.0).rem_euclid(360.0) - 180.0, 1.0 - progress);
        Pose {
            place: to.place - (to.place - from.place) * undone,
            heading: to.heading.turned(Point::at_degrees(-turn * undone)),
        }
    }
}

/// Adds an item, and drops the oldest if there would be more than `most`.
pub(super) fn push_within<T>(items: &mut VecDeque<T>, item: T, most: usize) {
    if items.len() >= most {
        items.pop_front();
    }
    items.push_back(item);
}
