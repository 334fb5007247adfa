//! Draws the places at which a game's tanks and waypoints start, so that the game can be won.

use std::sync::LazyLock;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Area, Goal, Race, Start, Task};
use crate::sim::math::{Point, Random, Seed};

/// What is placed anywhere keeps this far from the agent, or from the waypoint before, as a share of the arena.
const APART: f32 = 1.0 / 6.0;
const MARGIN: f32 = 0.05;
const RACE_MARGIN: f32 = 0.1;
const TRIES_FOR_ONE: usize = 50;
/// A task is refused unless each of some sample games is laid out within so many attempts.
const SAMPLES: usize = 32;
const ATTEMPTS: usize = 300;
/// How many places around a sealed waypoint are tried, in case a tank can arrive from outside.
const APPROACHES: usize = 30;
const HEADING_STEP: f32 = 4.0;

static HEADINGS: LazyLock<[Point; 90]> =
    LazyLock::new(|| std::array::from_fn(|index| Point::at_degrees(index as f32 * HEADING_STEP)));

/// Where a tank or a shell is, and which way it points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Its centre, in pixels from the arena's top left corner.
    pub place: Point,
    /// Its direction, as a unit vector.
    pub heading: Point,
}

/// The starting positions of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The agent comes first, and then the enemies.
    pub tanks: Vec<Pose>,
    /// The waypoints, in the order in which they must be reached.
    pub waypoints: Vec<Point>,
}

/// Why an attempt at a layout failed. The agent is tank 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayoutError {
    /// This tank found no place clear of the sides, the obstacles and the other tanks.
    NoRoomForTank(usize),
    /// A waypoint found no place clear of the sides and the obstacles.
    NoRoomForWaypoint,
    /// No shell could get from the agent to this enemy.
    SealedEnemy(usize),
    /// Obstacles leave no way from the agent to a waypoint.
    SealedWaypoint {
        /// Where the agent would start.
        start: Point,
        /// Where the waypoint would be.
        end: Point,
    },
}

impl Layout {
    /// Replaces it with a random layout that can be won.
    ///
    /// # Panics
    /// If the task is so crowded that it has no [samples](Self::samples).
    pub fn draw(&mut self, task: &Task, random: &mut Random) {
        let is_drawn = (0..1000 * ATTEMPTS).any(|_| self.attempt(task, random).is_ok());
        assert!(is_drawn, "a validated task has room for its tanks");
    }

    /// Draws the same few layouts every time, by which a task is checked. It fails if nearly every attempt does.
    pub fn samples(task: &Task) -> Result<Vec<Self>, LayoutError> {
        let (mut layout, random) = (Self::default(), &mut Seed(0).stream());
        let sample = |_| {
            let first = layout.attempt(task, random);
            (1..ATTEMPTS).fold(first, |result, _| result.or_else(|_| layout.attempt(task, random)))?;
            Ok(layout.clone())
        };
        (0..SAMPLES).map(sample).collect()
    }

    fn attempt(&mut self, task: &Task, random: &mut Random) -> Result<(), LayoutError> {
        self.tanks.clear();
        self.waypoints.clear();
        let agent = find(task, task.start, None, &[], LayoutError::NoRoomForTank(0), |_| Ok(()), random)?;
        self.tanks.push(agent);
        let (count, Area { x, y }) = task.goal.course();
        for _ in 0..count {
            let (area, last) = (Start { x, y, heading: None }, self.waypoints.last().copied().or(Some(agent.place)));
            let is_open = |end| check_way(task, agent.place, end);
            self.waypoints.push(find(task, area, last, &[], LayoutError::NoRoomForWaypoint, is_open, random)?.place);
        }
        for enemy in &task.enemies {
            let tank = self.tanks.len();
            let is_open = |place| match task.goal {
                Goal::Combat if !task.regions().joins(agent.place, place) => Err(LayoutError::SealedEnemy(tank)),
                _ => Ok(()),
            };
            let crowded = LayoutError::NoRoomForTank(tank);
            self.tanks.push(find(task, enemy.start, Some(agent.place), &self.tanks, crowded, is_open, random)?);
        }
        match task.goal {
            Goal::Race(race) => self.line_up(task, race, random),
            _ => Ok(()),
        }
    }

    /// Puts the racers abreast around the agent's place, facing the first waypoint, with the agent anywhere in the row.
    fn line_up(&mut self, task: &Task, race: Race, random: &mut Random) -> Result<(), LayoutError> {
        let centre = self.tanks[0].place;
        let notch = ((self.waypoints[0] - centre).degrees() / HEADING_STEP).round() as i32;
        let heading = facing(task.start, HEADINGS[notch.rem_euclid(HEADINGS.len() as i32) as usize]);
        let across = Point::new(-heading.y, heading.x) * race.spacing;
        let places = task.racers().count() + 1;
        let first = random.random_range(0..places);
        for (index, tank) in [0].into_iter().chain(task.racers()).enumerate() {
            let from_centre = ((first + index) % places) as f32 - (places - 1) as f32 / 2.0;
            let heading = if tank == 0 { heading } else { facing(task.enemies[tank - 1].start, heading) };
            self.tanks[tank] = Pose { place: centre + across * from_centre, heading };
        }
        let error = (0..self.tanks.len()).find(|&tank| !fits(task, self.tanks[tank].place, &self.tanks[..tank]));
        error.map_or(Ok(()), |tank| Err(LayoutError::NoRoomForTank(tank)))?;
        self.waypoints.iter().try_for_each(|&end| check_way(task, self.tanks[0].place, end))
    }
}

/// Draws a free place that `is_open`. One that may be anywhere keeps its distance `from` another.
fn find(
    task: &Task,
    start: Start,
    from: Option<Point>,
    others: &[Pose],
    mut error: LayoutError,
    is_open: impl Fn(Point) -> Result<(), LayoutError>,
    random: &mut Random,
) -> Result<Pose, LayoutError> {
    let (size, area) = (task.rules.size, start.area());
    let margin = if matches!(task.goal, Goal::Race(_)) { RACE_MARGIN } else { MARGIN };
    let from = from.filter(|_| area == Area::default());
    let is_fixed = [area.x, area.y].iter().all(|side| side.is_some_and(|side| side.0 == side.1));
    for _ in 0..if is_fixed { 1 } else { TRIES_FOR_ONE } {
        let place = area.draw(size, margin, random);
        if from.is_none_or(|from| (place - from).length() >= size * APART) && fits(task, place, others) {
            match is_open(place) {
                Ok(()) => {
                    let heading = facing(start, HEADINGS[random.random_range(0..HEADINGS.len() as u32) as usize]);
                    return Ok(Pose { place, heading });
                }
                Err(sealed) => error = sealed,
            }
        }
    }
    Err(error)
}

fn facing(start: Start, otherwise: Point) -> Point {
    start.heading.map_or(otherwise, Point::at_degrees)
}

/// That a tank at `start` can come near enough to `end`.
fn check_way(task: &Task, start: Point, end: Point) -> Result<(), LayoutError> {
    let (regions, reach) = (task.regions(), task.rules.arrival);
    let mut around = HEADINGS.iter().step_by(HEADINGS.len() / APPROACHES).map(|&way| end + way * reach);
    let is_open = regions.joins(start, end)
        || (end - start).length() < reach
        || around.any(|place| fits(task, place, &[]) && regions.joins(start, place));
    is_open.ok_or(LayoutError::SealedWaypoint { start, end })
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::sim::tank::{Controller, Enemy, Interval, Obstacle, Rules, Script};

    /// Walls round the square from (350, 100) to (550, 300).
    fn room() -> Vec<Obstacle> {
        let corners = [(350.0, 100.0), (550.0, 100.0), (550.0, 300.0), (350.0, 300.0), (350.0, 100.0)];
        corners.windows(2).map(|ends| Obstacle::Wall { from: ends[0], to: ends[1], thickness: 2.0 }).collect()
    }

    fn at(x: f32, y: f32) -> Start {
        Start { x: Some(Interval(x, x)), y: Some(Interval(y, y)), heading: None }
    }

    fn enemy(start: Start) -> Enemy {
        Enemy { controller: Controller::Scripts(vec![Script::Racer]), start, reload: 50 }
    }

    fn games(task: &Task) -> impl Iterator<Item = Layout> {
        (0..3000).map(|game| {
            let mut layout = Layout::default();
            layout.draw(task, &mut Seed(1).nth(game).stream());
            layout
        })
    }

    #[test]
    fn the_tank_is_never_sealed_off_from_its_goal() {
        let is_inside = |place: &Point| (350.0..550.0).contains(&place.x) && (100.0..300.0).contains(&place.y);
        for goal in [Goal::default(), Goal::Combat, Goal::Race(Race::default())] {
            let task = Task { goal, obstacles: room(), enemies: vec![enemy(Start::default())], ..Task::default() };
            for layout in games(&task) {
                let goals = if goal == Goal::Combat { vec![layout.tanks[1].place] } else { layout.waypoints };
                assert!(goals.iter().all(|goal| is_inside(goal) == is_inside(&layout.tanks[0].place)), "{goal:?}");
            }
        }
    }

    #[test]
    fn a_goal_that_is_always_sealed_off_is_refused_unless_it_can_be_met_from_outside() {
        let Start { x, y, .. } = at(370.0, 200.0);
        let flag = Task {
            start: at(60.0, 60.0),
            goal: Goal::Waypoint(crate::sim::tank::Waypoint { x, y }),
            ..Task::default()
        };
        let flag = flag.with_obstacles(&room());
        assert!(matches!(Layout::samples(&flag), Err(LayoutError::SealedWaypoint { .. })));
        assert!(Layout::samples(&Task { rules: Rules { arrival: 35.0, ..flag.rules }, ..flag.clone() }).is_ok());
        let fight = Task { goal: Goal::Combat, enemies: vec![enemy(at(450.0, 200.0))], ..flag.clone() };
        assert_eq!(Layout::samples(&fight), Err(LayoutError::SealedEnemy(1)));
    }

    #[test]
    fn every_game_on_a_crowded_grid_is_its_own_draw() {
        let enemies = vec![enemy(Start::default()); 14];
        let task = Task { goal: Goal::Race(Race::default()), enemies, ..Task::default() };
        let starts: HashSet<_> = games(&task).map(|layout| format!("{:?}", layout.tanks[0])).collect();
        assert!(Layout::samples(&task).is_ok() && starts.len() == 3000);
    }

    #[test]
    fn a_start_may_fix_its_heading() {
        let facing = |degrees| Start { heading: Some(degrees), ..Start::default() };
        for goal in [Goal::default(), Goal::Race(Race::default())] {
            let task = Task { goal, start: facing(90.0), enemies: vec![enemy(facing(-45.0))], ..Task::default() };
            for layout in games(&task).take(20) {
                assert_eq!([0, 1].map(|tank| layout.tanks[tank].heading.degrees().round()), [90.0, -45.0]);
            }
        }
    }
}
