//! A learner in a maze: an arrow in each cell shows the move that it thinks best there.

use super::land::{self, CELL};
use super::{ControlMap, DrawWorld, Foreground};
use crate::draw::palette::{BAD, GOOD};
use crate::draw::{Artwork, Colour, Pen, Picture};
use crate::sim::learners::problems::{Cell, DIRECTIONS, Environment, Maze, Practice, ProblemState};
use crate::sim::math::Point;

/// A learner that has just made a move in a maze.
pub struct MazeWalk {
    /// The learner, its maze and its place.
    pub practice: Practice<Maze>,
    /// The cell that it came from.
    pub before: ProblemState,
}

impl MazeWalk {
    fn centre(&self, cell: ProblemState) -> Point {
        let (column, row) = self.practice.problem().place(cell);
        land::centre(column as f32, row as f32)
    }

    /// The last move. A new trial, or a move over the edge, is a leap and not a move.
    fn stride(&self) -> Option<Point> {
        let stride = self.centre(self.practice.state()) - self.centre(self.before);
        (1.0..1.5 * CELL).contains(&stride.length()).then_some(stride)
    }
}

impl DrawWorld for MazeWalk {
    fn size(&self) -> Point {
        land::size(self.practice.problem().size())
    }

    fn focus(&self, progress: f32) -> Point {
        self.centre(self.practice.state()) - self.stride().unwrap_or_default() * (1.0 - progress)
    }

    fn ground(&self, _: Option<&ControlMap>) -> Picture {
        let (practice, maze) = (&self.practice, self.practice.problem());
        let mut picture = land::field(maze.size());
        for state in 0..(maze.size().0 * maze.size().1) as ProblemState {
            match maze.cell(state) {
                Cell::Obstacle { .. } => land::wall(&mut picture, self.centre(state)),
                Cell::Food { .. } => land::plant(&mut picture, Artwork::CARROT, self.centre(state), 0.8),
                Cell::Empty => {}
            }
        }
        for &state in maze.starts() {
            let Some(action) = practice.learner().best(maze.input(state)) else { continue };
            let along = Point::new(DIRECTIONS[action].0 as f32, DIRECTIONS[action].1 as f32);
            let along = along * (0.27 * CELL / along.length());
            // A move that is off every shortest way is thin as well as red.
            let pen = if maze.is_optimal(state, action) { Pen::solid(1.0, GOOD) } else { Pen::solid(0.45, BAD) };
            let tip = self.centre(state) + along;
            let [left, right] = [-145.0, 145.0].map(|degrees| tip + along.turned(Point::at_degrees(degrees)) * 0.8);
            picture.line([self.centre(state) - along, tip], pen);
            picture.line([left, tip, right], pen);
        }
        picture
    }

    fn agents(&self, foreground: &mut Foreground) {
        let (place, heading) =
            (self.focus(foreground.viewpoint.progress), self.stride().unwrap_or(Point::new(0.0, -1.0)));
        foreground.bodies.sprite(Artwork::RABBIT, place, 0.95 * CELL, heading, Colour::WHITE);
    }
}
