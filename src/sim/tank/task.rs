//! What a tank is asked to do, and where.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::regions::Regions;
use super::wavefront::OccupancyGrid;
use super::{Area, Controller, Enemy, Interval, Obstacle, Rules, Sense, Start, TankLayer, Terms};
use crate::sim::subsumption::Arbitration;

/// All that a tank's game depends on, apart from the agent's brain and the seed. The default is a drive to one waypoint
/// in an empty arena.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// The sizes, speeds and times of the world.
    pub rules: Rules,
    /// Where the agent may be placed.
    pub start: Start,
    /// What the agent must do.
    pub goal: Goal,
    /// The fixed shapes that stop tanks, rays and shells.
    pub obstacles: Vec<Obstacle>,
    /// The other tanks, which are numbered from 1.
    pub enemies: Vec<Enemy>,
    /// The weight of each term in fitness, if the task does not use its goal's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitness: Option<Terms>,
    /// The least that a game must score on each term to be a success, if meeting the goal is not the test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub success: Option<Terms>,
    /// How the agent's proposals are arbitrated. An enemy's always go by priority.
    #[serde(default, skip_serializing_if = "Arbitration::is_priority")]
    pub arbitration: Arbitration,
    /// A cache, which a new task leaves at its default.
    #[serde(skip)]
    pub maps: Maps,
}

/// What is worked out from a task's obstacles when it is first needed. A copy starts afresh, since a task is copied to
/// be changed.
#[derive(Default)]
pub struct Maps {
    regions: OnceLock<Regions>,
    occupancy: OnceLock<OccupancyGrid>,
}

impl Clone for Maps {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Maps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Maps {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// What ends a game well.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Reach one waypoint.
    Waypoint(Waypoint),
    /// Destroy every enemy.
    Combat,
    /// Reach a series of waypoints before the enemies do.
    Race(Race),
    /// No goal: a game lasts until time or health runs out.
    Roam,
}

impl Default for Goal {
    fn default() -> Self {
        Self::Waypoint(Waypoint::default())
    }
}

/// Where the one waypoint of a game may lie. A range that is left out spans the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Waypoint {
    /// The range of distances from the left side, in pixels.
    pub x: Option<Interval>,
    /// The range of distances from the top, in pixels.
    pub y: Option<Interval>,
}

/// The course of a race, which each game draws anew.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Race {
    /// The range of the waypoints' distances from the left side, in pixels. If it is left out, it spans the arena.
    pub x: Option<Interval>,
    /// The range of their distances from the top, in the same way.
    pub y: Option<Interval>,
    /// The first tank to reach this many waypoints wins.
    pub waypoints: u32,
    /// A lead of this many waypoints ends the race.
    pub lead: u32,
    /// Pixels between places on the starting grid.
    pub spacing: f32,
}

impl Default for Race {
    fn default() -> Self {
        Self { x: None, y: None, waypoints: 12, lead: 2, spacing: 40.0 }
    }
}

impl Goal {
    /// How many waypoints there are, and where they may lie.
    pub fn course(&self) -> (u32, Area) {
        match *self {
            Self::Waypoint(Waypoint { x, y }) => (1, Area { x, y }),
            Self::Combat | Self::Roam => (0, Area::default()),
            Self::Race(Race { x, y, waypoints, .. }) => (waypoints, Area { x, y }),
        }
    }

    /// The verb for meeting it, as in "it arrives".
    pub fn success(&self) -> &'static str {
        match self {
            Self::Waypoint(_) => "arrives",
            Self::Combat | Self::Race(_) => "wins",
            Self::Roam => "survives",
        }
    }

    /// The weight of each term in fitness, for a task that states none.
    pub fn fitness(&self) -> Terms {
        let none = Terms::default();
        match self {
            // Not quite 0.2 in single precision, and recorded runs depend on the last bit.
            Self::Waypoint(_) => Terms { time: 0.8, health: 1.0 - 0.8, ..none },
            Self::Combat => Terms { time: 4.0, survival: 4.0, health: 1.0, damage: 1.0, ..none },
            Self::Race(_) => Terms { goal: 1.0, arrival: 2.0, time: 1.0, health: 1.0, ..none },
            Self::Roam => Terms { ground: 4.0, health: 1.0, ..none },
        }
    }
}

impl Task {
    /// A copy that has these obstacles in place of its own.
    pub fn with_obstacles(&self, obstacles: &[Obstacle]) -> Self {
        Self { obstacles: obstacles.into(), ..self.clone() }
    }

    /// The regions within which the goal can be reached: by a shell in combat, and otherwise by a tank.
    pub(super) fn regions(&self) -> &Regions {
        let width = if self.goal == Goal::Combat { 0.0 } else { self.rules.narrowest_gap() };
        self.maps.regions.get_or_init(|| Regions::new(&self.obstacles, self.rules.size, width))
    }

    /// The grid on which driving distances are measured.
    pub fn occupancy(&self) -> &OccupancyGrid {
        self.maps.occupancy.get_or_init(|| OccupancyGrid::new(self))
    }

    /// The weight of each term in fitness: the task's own, or else its goal's.
    pub fn weights(&self) -> Terms {
        self.fitness.unwrap_or(self.goal.fitness())
    }

    /// The verb for a success, as in "it arrives" or "it succeeds".
    pub fn success_verb(&self) -> &'static str {
        if self.success.is_some() { "succeeds" } else { self.goal.success() }
    }

    /// Whether a sense could ever read anything here.
    pub fn offers(&self, sense: Sense) -> bool {
        match sense.presence() {
            Some(Sense::WaypointDistance) => self.goal.course().0 > 0,
            Some(Sense::EnemyDistance) => !self.enemies.is_empty(),
            Some(Sense::ShellNearness) => self.enemies.iter().any(Enemy::is_armed),
            _ => true,
        }
    }

    /// Whether it is a fight against one enemy, whose place another brain could take.
    pub fn is_duel(&self) -> bool {
        self.goal == Goal::Combat && self.enemies.len() == 1
    }

    /// This task with a brain in its first enemy's place, which reloads as quickly as the agent.
    pub fn against(&self, rival: &[TankLayer]) -> Self {
        let mut task = self.clone();
        if let Some(enemy) = task.enemies.first_mut() {
            (enemy.controller, enemy.reload) = (Controller::Brain(rival.to_vec()), self.rules.reload);
        }
        task
    }

    /// The numbers of the enemies that race the agent. The agent is tank 0, so the first enemy is 1.
    pub fn racers(&self) -> impl Iterator<Item = usize> + Clone {
        let racing = matches!(self.goal, Goal::Race(_));
        (1..=self.enemies.len()).filter(move |tank| racing && self.enemies[tank - 1].lines_up())
    }
}
