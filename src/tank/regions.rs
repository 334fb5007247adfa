//! Which places a tank could drive between.
//!
//! The arena is cut into cells, and a cell is closed only if no tank could pass through any part of it. So places that
//! are found to be apart surely are, while a gap that is a little too narrow may pass for open.

use std::f32::consts::FRAC_1_SQRT_2;

use super::{Obstacle, Task};
use crate::math::plane::Point;

const SIDE: usize = 200;
const CLOSED: u16 = 0;
const UNVISITED: u16 = u16::MAX;

pub struct Regions {
    /// The side of a cell.
    cell: f32,
    /// The number of each cell's region, row by row.
    labels: Vec<u16>,
}

impl Regions {
    pub fn of(task: &Task) -> Self {
        let (rules, cell) = (&task.rules, task.rules.size / SIDE as f32);
        let mut regions = Self { cell, labels: vec![UNVISITED; SIDE * SIDE] };
        // A tank is only tested where a step ends, so it can skip half a step of tight ground.
        let needed = rules.radius - cell * FRAC_1_SQRT_2 - rules.speed / 2.0;
        for index in 0..SIDE * SIDE {
            let Point { x, y } = regions.centre(index);
            if x.min(y).min(rules.size - x.max(y)) < needed {
                regions.labels[index] = CLOSED;
            }
        }
        for obstacle in &task.obstacles {
            let (from, to) = obstacle.corners();
            for index in cells_around(from, to, rules.radius, cell) {
                if regions.labels[index] != CLOSED && obstacle.clearance(regions.centre(index)) < needed {
                    regions.labels[index] = CLOSED;
                }
            }
        }
        regions.number();
        regions
    }

    /// Whether a tank at `start` might come within `reach` of `end`.
    pub fn joins(&self, start: Point, end: Point, reach: f32) -> bool {
        let label = |place| cells_around(place, place, 0.0, self.cell).next().map(|index| self.labels[index]);
        let (home, near) = (label(start), reach + self.cell * FRAC_1_SQRT_2);
        let is_arrival = |index: usize| Some(self.labels[index]) == home && (self.centre(index) - end).length() < near;
        label(end) == home || cells_around(end, end, reach, self.cell).any(is_arrival)
    }

    fn centre(&self, index: usize) -> Point {
        Point::new((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5) * self.cell
    }

    fn number(&mut self) {
        let (mut label, mut frontier) = (CLOSED, Vec::new());
        for seed in 0..self.labels.len() {
            if self.labels[seed] == UNVISITED {
                label += 1;
                self.labels[seed] = label;
                frontier.push(seed);
            }
            while let Some(index) = frontier.pop() {
                let (left, right) = (usize::from(index % SIDE > 0), usize::from(index % SIDE < SIDE - 1));
                for next in [index - left, index + right, index.wrapping_sub(SIDE), index + SIDE] {
                    if self.labels.get(next) == Some(&UNVISITED) {
                        self.labels[next] = label;
                        frontier.push(next);
                    }
                }
            }
        }
    }
}

/// The cells under a rectangle that is grown by `margin`.
fn cells_around(from: Point, to: Point, margin: f32, cell: f32) -> impl Iterator<Item = usize> {
    let line = |along: f32| ((along / cell) as usize).min(SIDE - 1);
    let (columns, rows) =
        (line(from.x - margin)..line(to.x + margin) + 1, line(from.y - margin)..line(to.y + margin) + 1);
    rows.flat_map(move |row| row * SIDE + columns.start..row * SIDE + columns.end)
}

impl Obstacle {
    /// The top left and bottom right of the rectangle around it.
    fn corners(&self) -> (Point, Point) {
        match *self {
            Self::Box { x, y, width, height } => (Point::new(x, y), Point::new(x + width, y + height)),
            Self::Disc { x, y, radius } => (Point::new(x - radius, y - radius), Point::new(x + radius, y + radius)),
        }
    }

    /// How far outside it a place is, which is negative inside.
    fn clearance(&self, place: Point) -> f32 {
        match *self {
            Self::Box { x, y, width, height } => {
                let (across, down) = ((x - place.x).max(place.x - x - width), (y - place.y).max(place.y - y - height));
                Point::new(across.max(0.0), down.max(0.0)).length() + across.max(down).min(0.0)
            }
            Self::Disc { x, y, radius } => (place - Point::new(x, y)).length() - radius,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_joins_two_halves_if_a_tank_fits_through() {
        let wall = |y, height| Obstacle::Box { x: 300.0, y, width: 1.0, height };
        let (left, right) = (Point::new(100.0, 100.0), Point::new(315.0, 500.0));
        for (gap, reach, joins) in [(24.1, 1.0, true), (15.0, 20.0, false), (0.0, 20.0, false), (0.0, 28.0, true)] {
            let inner = vec![wall(0.0, 200.0), wall(200.0 + gap, 400.0 - gap)];
            for obstacles in [inner, vec![wall(gap, 600.0 - gap)]] {
                let regions = Regions::of(&Task { obstacles, ..Task::default() });
                assert_eq!(regions.joins(left, right, reach), joins, "{gap} px");
            }
        }
    }
}
