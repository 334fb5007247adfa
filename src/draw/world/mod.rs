//! The worlds as pictures: the tanks' arena, the animats' grid and the mazes.
//!
//! A world is laid out in two parts. Its ground changes at most once a step, so the window keeps it between frames.
//! Its [`Foreground`] holds all that moves. An exported picture is the one laid over the other.

mod arena;
mod combat;
mod control_map;
mod labels;
pub mod land;
mod maze;
pub mod meadow;
pub mod obstacles;
#[cfg(test)]
mod tests;

pub use self::control_map::ControlMap;
pub use self::labels::Foreground;
pub use self::maze::MazeWalk;
use super::{Banner, Picture};
use crate::sim::math::Point;
use crate::sim::replay::WatchedGame;

/// How a world is being looked at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// How much of the last step is shown as done, from 0 to 1.
    pub progress: f32,
    /// The top left and bottom right corners of the part of the world that is in sight.
    pub seen: [Point; 2],
    /// The length in the world of one point on the screen.
    pub point: f32,
    /// Names and notes are left out of a picture that is too small for them.
    pub has_labels: bool,
}

impl Viewpoint {
    /// The whole of a world of this size, about as large as on a slide.
    pub fn whole(size: Point, progress: f32) -> Self {
        Self { progress, seen: [Point::default(), size], point: size.x.max(size.y) / 620.0, has_labels: true }
    }
}

/// A game that can be drawn.
pub trait DrawWorld {
    /// The world's width and height.
    fn size(&self) -> Point;

    /// Where the watched agent is, when the last step is this far done.
    fn focus(&self, progress: f32) -> Point;

    /// All that stands still within a step. A control map lies under the obstacles.
    fn ground(&self, control_map: Option<&ControlMap>) -> Picture;

    /// Adds the agents, what they sense, and the marks that they have left.
    fn agents(&self, foreground: &mut Foreground);

    /// Adds the agents faintly and under a name, for the picture of another future.
    fn ghost(&self, _foreground: &mut Foreground, _progress: f32, _name: &str) {}

    /// Which layer would steer the watched agent at each place, if it has layers.
    fn control_map(&self) -> Option<ControlMap> {
        None
    }

    /// How the game ended, once it has.
    fn banner(&self) -> Option<Banner> {
        None
    }

    /// The whole world as one picture, when the last step is this far done.
    fn picture(&self, progress: f32, control_map: Option<&ControlMap>) -> Picture {
        let (mut picture, viewpoint) = (self.ground(control_map), Viewpoint::whole(self.size(), progress));
        let mut foreground = Foreground::new(viewpoint);
        self.agents(&mut foreground);
        picture.figures.extend(foreground.bodies.figures.into_iter().chain(foreground.labels.figures));
        picture
    }
}

/// The way to draw a game of either world.
pub fn of(game: &WatchedGame) -> &dyn DrawWorld {
    match game {
        WatchedGame::Tanks(tanks) => &**tanks,
        WatchedGame::Animats(animats) => &**animats,
    }
}

/// The whole of a game's world, when its last step is this far done.
pub fn picture(game: &WatchedGame, progress: f32) -> Picture {
    of(game).picture(progress, None)
}
