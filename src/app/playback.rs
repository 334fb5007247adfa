//! Which game is on, and how it is paced. A step is the same however it is paced.

use std::time::Duration;

use bevy::prelude::*;
use web_time::Instant;

use super::panels::timeline::Alarm;
use super::panels::transport::Transport;
use crate::sim::math::Seed;
use crate::sim::replay::OtherGames;

/// The most that stepping takes from a frame. A scene that needs more plays slower.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

#[derive(Resource)]
pub struct Playback {
    pub seed: Seed,
    /// Which of the seed's games is on.
    pub game: u32,
    /// Grows whenever the brain or the world on show may have changed.
    pub edition: u64,
    pub transport: Transport,
    pub alarm: Alarm,
    /// A finished game stays on show, as in a lesson, whose caption is about that game.
    pub holds_the_end: bool,
    /// How much of the last step is shown as done, from 0 to 1.
    pub progress: f32,
    /// Steps that the next frame is to play.
    pub steps_due: u32,
    pub must_begin: bool,
}

impl Playback {
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            game: 0,
            edition: 0,
            transport: Transport::default(),
            alarm: Alarm::Off,
            holds_the_end: false,
            progress: 1.0,
            steps_due: 0,
            must_begin: true,
        }
    }

    pub fn begin(&mut self, game: u32) {
        (self.game, self.must_begin) = (game, true);
    }

    pub fn restart(&mut self) {
        self.begin(self.game);
    }

    /// Goes on to the first game that has not been on show.
    pub fn next_game(&mut self, shown: Option<OtherGames>) {
        self.begin(self.game.wrapping_add(if shown == Some(OtherGames::Wall) { OtherGames::WALL } else { 1 }));
    }
}

/// As much of `work` as a frame has time for.
pub fn within_budget<T>(work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let began = Instant::now();
    work.enumerate().take_while(move |(done, _)| *done == 0 || began.elapsed() < FRAME_BUDGET).map(|(_, item)| item)
}
