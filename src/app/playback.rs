//! Time: when games begin, and how many steps a frame plays. A step is the same however it is paced.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use egui::Ui;

use super::view::View;
use super::{Frame, Worlds};
use crate::math::random::Seed;
use crate::panels::transport::{self, Request, Transport};

/// How long a finished game stays on show, at normal speed.
const REST_SECONDS: f32 = 1.4;
/// The most that stepping takes from a frame. A scene that needs more plays slower.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

/// The parts of a game. It rests between `Think` and `Act`, so that the decision on show belongs to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
pub enum Game {
    /// Lay out the world, and spawn its agents.
    Begin,
    /// Sense, propose and arbitrate.
    Think,
    /// Act and judge.
    Act,
}

#[derive(Resource)]
pub struct Playback {
    pub seed: Seed,
    /// Which of the seed's games is on.
    pub game: u32,
    /// Set by the world when the game ends.
    pub is_over: bool,
    pub transport: Transport,
    /// The world's pace at normal speed.
    steps_a_second: f32,
    /// How often a step goes round `Act` and `Think`.
    turns_a_step: usize,
    must_begin: bool,
    steps_owed: f32,
    rested: f32,
}

impl Playback {
    pub fn new(seed: Seed) -> Self {
        let transport = Transport::default();
        Self {
            seed,
            game: 0,
            is_over: false,
            steps_a_second: 0.0,
            turns_a_step: 1,
            transport,
            must_begin: true,
            steps_owed: 0.0,
            rested: 0.0,
        }
    }

    pub fn set_pace(&mut self, steps_a_second: f32, turns_a_step: usize) {
        (self.steps_a_second, self.turns_a_step) = (steps_a_second, turns_a_step);
    }

    /// How much of the last step to show as done, for worlds that move in jumps.
    pub fn progress(&self) -> f32 {
        if self.transport.playing && !self.is_over { self.steps_owed.min(1.0) } else { 1.0 }
    }

    pub fn begin(&mut self, game: u32) {
        (self.game, self.must_begin) = (game, true);
    }

    pub fn restart(&mut self) {
        self.begin(self.game);
    }

    fn next_game(&mut self) {
        self.begin(self.game.wrapping_add(1));
    }
}

pub fn plugin(app: &mut App) {
    for part in [Game::Begin, Game::Think, Game::Act] {
        let mut schedule = Schedule::new(part);
        // An order left to chance could change a result.
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets((Worlds::Tanks, Worlds::Animats, Worlds::Maze).chain());
        app.add_schedule(schedule);
    }
    app.add_systems(Update, (keep_time, begin_if_due, play).chain().in_set(Frame::Play));
}

fn keep_time(time: Res<Time>, mut playback: ResMut<Playback>) {
    if !playback.transport.playing {
        return;
    }
    let seconds = time.delta_secs() * playback.transport.speed;
    if playback.is_over {
        playback.rested += seconds.max(time.delta_secs());
        if playback.rested > REST_SECONDS {
            playback.next_game();
        }
    } else {
        playback.steps_owed += seconds * playback.steps_a_second;
    }
}

pub fn begin_if_due(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    if std::mem::take(&mut playback.must_begin) {
        (playback.is_over, playback.steps_owed, playback.rested) = (false, 0.0, 0.0);
        world.run_schedule(Game::Begin);
        world.run_schedule(Game::Think);
    }
}

fn play(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    let steps = playback.steps_owed as u32;
    playback.steps_owed = playback.steps_owed.fract();
    within_budget(0..steps).for_each(|_| step(world));
}

/// As much of `work` as a frame has time for.
pub fn within_budget<T>(work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let began = Instant::now();
    work.enumerate().take_while(move |(done, _)| *done == 0 || began.elapsed() < FRAME_BUDGET).map(|(_, item)| item)
}

pub fn step(world: &mut World) {
    for part in [Game::Act, Game::Think].repeat(world.resource::<Playback>().turns_a_step) {
        if !world.resource::<Playback>().is_over {
            world.run_schedule(part);
        }
    }
}

pub fn controls(InMut(ui): InMut<Ui>, mut playback: ResMut<Playback>, view: Res<View>) {
    match transport::show(ui, &mut playback.transport, &view.status) {
        Some(Request::Step) if playback.is_over => playback.next_game(),
        Some(Request::Step) => playback.steps_owed += 1.0,
        Some(Request::Restart) => playback.restart(),
        Some(Request::NextGame) => playback.next_game(),
        None => {}
    }
}
