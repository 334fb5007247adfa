//! Where a game's tanks and waypoints start.

use std::sync::LazyLock;

use rand::RngExt;

use super::{Area, Goal, Race, Task};
use crate::math::plane::Point;
use crate::math::random::{Random, Seed};

/// What is placed anywhere keeps this far from the agent, or from the waypoint before, as a share of the arena.
const APART: f32 = 1.0 / 6.0;
const MARGIN: f32 = 0.05;
const RACE_MARGIN: f32 = 0.1;
const TRIES_FOR_ONE: usize = 50;
const TRIES_FOR_ALL: usize = 40;
const HEADING_STEP: f32 = 4.0;

static HEADINGS: LazyLock<[Point; 90]> =
    LazyLock::new(|| std::array::from_fn(|index| Point::at_degrees(index as f32 * HEADING_STEP)));

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub place: Point,
    /// A unit vector.
    pub heading: Point,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The agent first, then the enemies.
    pub tanks: Vec<Pose>,
    pub waypoints: Vec<Point>,
}

/// What found no free place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    Tank(usize),
    Waypoint,
}

impl Layout {
    /// Lays out a game, in the room of the last one.
    pub fn draw(&mut self, task: &Task, random: &mut Random) -> Result<(), NoRoom> {
        let mut result = Ok(());
        for _ in 0..TRIES_FOR_ALL {
            result = self.attempt(task, random);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// The same few games every time, by which a task is checked.
    pub fn samples(task: &Task) -> impl Iterator<Item = Result<Self, NoRoom>> {
        let (mut layout, mut random) = (Self::default(), Seed(0).stream());
        (0..32).map(move |_| layout.draw(task, &mut random).map(|()| layout.clone()))
    }

    /// Checks that the task's games can be laid out, and gives one of them.
    pub fn sample(task: &Task) -> Result<Self, NoRoom> {
        Self::samples(task).try_fold(Self::default(), |_, layout| layout)
    }

    fn attempt(&mut self, task: &Task, random: &mut Random) -> Result<(), NoRoom> {
        let size = task.rules.size;
        let margin = if matches!(task.goal, Goal::Race(_)) { RACE_MARGIN } else { MARGIN };
        let mut find = |area: Area, from: Option<Point>, others: &[Pose]| {
            let from = from.filter(|_| area == Area::default());
            let far_enough = |place: Point| from.is_none_or(|from| (place - from).length() >= size * APART);
            let mut places = (0..TRIES_FOR_ONE).map(|_| area.draw(size, margin, random));
            let place = places.find(|&place| far_enough(place) && fits(task, place, others))?;
            Some(Pose { place, heading: HEADINGS[random.random_range(0..HEADINGS.len())] })
        };

        self.tanks.clear();
        self.waypoints.clear();
        let agent = find(task.start, None, &[]).ok_or(NoRoom::Tank(0))?;
        self.tanks.push(agent);
        let (count, area) = task.goal.course();
        for _ in 0..count {
            let last = self.waypoints.last().unwrap_or(&agent.place);
            self.waypoints.push(find(area, Some(*last), &[]).ok_or(NoRoom::Waypoint)?.place);
        }
        for enemy in &task.enemies {
            let pose = find(enemy.start, Some(agent.place), &self.tanks);
            self.tanks.push(pose.ok_or(NoRoom::Tank(self.tanks.len()))?);
        }
        match task.goal {
            Goal::Race(race) => self.line_up(task, race, random),
            _ => Ok(()),
        }
    }

    /// Puts the racers abreast around the agent's place, facing the first waypoint, with the agent anywhere in the row.
    fn line_up(&mut self, task: &Task, race: Race, random: &mut Random) -> Result<(), NoRoom> {
        let centre = self.tanks[0].place;
        let notch = ((self.waypoints[0] - centre).degrees() / HEADING_STEP).round() as i32;
        let heading = HEADINGS[notch.rem_euclid(HEADINGS.len() as i32) as usize];
        let across = Point::new(-heading.y, heading.x) * race.spacing;
        let places = task.racers().count() + 1;
        let first = random.random_range(0..places);
        for (index, tank) in [0].into_iter().chain(task.racers()).enumerate() {
            let from_centre = ((first + index) % places) as f32 - (places - 1) as f32 / 2.0;
            self.tanks[tank] = Pose { place: centre + across * from_centre, heading };
        }
        let misfit = (0..self.tanks.len()).find(|&tank| !fits(task, self.tanks[tank].place, &self.tanks[..tank]));
        misfit.map_or(Ok(()), |tank| Err(NoRoom::Tank(tank)))
    }
}

/// Whether a tank could stand there.
fn fits(task: &Task, place: Point, others: &[Pose]) -> bool {
    let radius = task.rules.radius;
    let inside = radius..=task.rules.size - radius;
    inside.contains(&place.x)
        && inside.contains(&place.y)
        && !task.obstacles.iter().any(|obstacle| obstacle.touches(place, radius))
        && others.iter().all(|other| (other.place - place).squared() >= 4.0 * radius * radius)
}
