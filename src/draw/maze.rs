//! A learner in a maze: an arrow in each cell shows the move that it thinks best there.

use super::land::{self, CELL};
use super::palette::{BAD, GOOD};
use super::{Colour, Pen, Picture, Sprite};
use crate::sim::learners::problems::{Cell, DIRECTIONS, Environment, Maze, Practice, ProblemState};
use crate::sim::math::plane::Point;

/// The agent is drawn `progress` of the way from the cell `before`.
pub fn draw(practice: &Practice<Maze>, before: ProblemState, progress: f32) -> Picture {
    let maze = practice.problem();
    let centre = |state| {
        let (column, row) = maze.place(state);
        land::centre(column as f32, row as f32)
    };
    let mut picture = land::field(maze.size());
    for state in 0..(maze.size().0 * maze.size().1) as ProblemState {
        match maze.cell(state) {
            Cell::Obstacle { .. } => land::wall(&mut picture, centre(state)),
            Cell::Food { .. } => land::plant(&mut picture, Sprite::CARROT, centre(state), 0.8),
            Cell::Empty => {}
        }
    }
    for &state in maze.starts() {
        let Some(action) = practice.learner().best(maze.input(state)) else { continue };
        let along = Point::new(DIRECTIONS[action].0 as f32, DIRECTIONS[action].1 as f32);
        let along = along * (0.27 * CELL / along.length());
        // A move that is off every shortest way is thin as well as red.
        let pen = if maze.is_optimal(state, action) { Pen::solid(1.0, GOOD) } else { Pen::solid(0.45, BAD) };
        let tip = centre(state) + along;
        let [left, right] = [-145.0, 145.0].map(|degrees| tip + along.turned(Point::at_degrees(degrees)) * 0.8);
        picture.line([centre(state) - along, tip], pen);
        picture.line([left, tip, right], pen);
    }
    let (from, to) = (centre(before), centre(practice.state()));
    let step = to - from;
    // A new trial, or a move over the edge, is a leap.
    let is_walk = (1.0..1.5 * CELL).contains(&step.length());
    let (place, heading) = if is_walk { (from + step * progress, step) } else { (to, Point::new(0.0, -1.0)) };
    picture.sprite(Sprite::RABBIT, place, 0.95 * CELL, heading, Colour::WHITE);
    picture
}
