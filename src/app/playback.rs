//! Time: when games begin, and how many steps a frame plays. A step is the same however it is paced.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

use super::live::Live;
use super::{Frame, Hidden, Worlds};
use crate::app::panels::timeline::Alarm;
use crate::app::panels::transport::Transport;
use crate::sim::math::random::Seed;
use crate::sim::replay::{OtherGames, WatchedAnimats, WatchedGame};

/// How long a finished game stays on show, at normal speed.
const REST_SECONDS: f32 = 1.4;
/// The most that stepping takes from a frame. A scene that needs more plays slower.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

/// The parts of a game. It rests between `Think` and `Act`, so that the decision on show belongs to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
pub enum Game {
    /// Lay out the world.
    Begin,
    /// Make its agents entities, as they now are. A seek or a what-if may have changed their layers.
    Spawn,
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
    pub is_over: bool,
    /// Grows whenever the brain or the world on show may have changed.
    pub edition: u64,
    pub transport: Transport,
    pub alarm: Alarm,
    /// A finished game stays on show, as in a lesson, whose caption is about that game.
    pub holds_the_end: bool,
    /// The step at which the alarm last paused, which playing on must get past.
    alarmed_at: Option<u32>,
    must_begin: bool,
    steps_owed: f32,
    rested: f32,
}

impl Playback {
    pub fn new(seed: Seed) -> Self {
        Self {
            seed,
            game: 0,
            is_over: false,
            edition: 0,
            transport: Transport::default(),
            alarm: Alarm::Off,
            holds_the_end: false,
            alarmed_at: None,
            must_begin: true,
            steps_owed: 0.0,
            rested: 0.0,
        }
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

    pub fn next_game(&mut self, live: Option<&Live>) {
        let is_wall = live.is_some_and(|live| live.other_games() == OtherGames::Wall);
        self.begin(self.game.wrapping_add(if is_wall { OtherGames::WALL } else { 1 }));
    }

    pub fn owe_a_step(&mut self) {
        self.steps_owed += 1.0;
    }
}

pub fn plugin(app: &mut App) {
    for part in [Game::Begin, Game::Spawn, Game::Think, Game::Act] {
        let mut schedule = Schedule::new(part);
        // An order left to chance could change a result.
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.configure_sets((Worlds::Tanks, Worlds::Animats, Worlds::Maze).chain());
        app.add_schedule(schedule);
    }
    app.add_systems(Update, (keep_time, settle, play).chain().in_set(Frame::Play));
}

fn keep_time(time: Res<Time>, mut playback: ResMut<Playback>, live: Option<Res<Live>>, hidden: Res<Hidden>) {
    if !playback.transport.playing || hidden.0 {
        return;
    }
    let seconds = time.delta_secs() * playback.transport.speed;
    if !playback.is_over {
        playback.steps_owed +=
            seconds * live.map_or(WatchedAnimats::STEPS_A_SECOND, |live| live.watched().steps_a_second());
    } else if playback.holds_the_end {
        playback.transport.playing = false;
    } else {
        // There is more to read when several games have ended.
        let has_other_games = live.as_ref().is_some_and(|live| !live.others().is_empty());
        playback.rested += seconds.max(time.delta_secs()) / if has_other_games { 3.0 } else { 1.0 };
        if playback.rested > REST_SECONDS {
            playback.next_game(live.as_deref());
        }
    }
}

/// Begins a game if one is due, and brings the entities into line with it.
pub fn settle(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    if std::mem::take(&mut playback.must_begin) {
        (playback.steps_owed, playback.alarmed_at, playback.edition) = (0.0, None, playback.edition + 1);
        world.run_schedule(Game::Begin);
    }
    let live = world.get_resource_mut::<Live>().map(Mut::into_inner);
    let is_over = live.as_ref().is_some_and(|live| live.is_over());
    if let Some(live) = live.filter(|live| live.spawned != Some(live.revision())) {
        live.spawned = Some(live.revision());
        world.run_schedule(Game::Spawn);
        world.run_schedule(Game::Think);
    }
    let mut playback = world.resource_mut::<Playback>();
    (playback.is_over, playback.rested) = (is_over, if is_over { playback.rested } else { 0.0 });
}

fn play(world: &mut World) {
    let mut playback = world.resource_mut::<Playback>();
    let steps = playback.steps_owed as u32;
    playback.steps_owed = playback.steps_owed.fract();
    for _ in within_budget(0..steps) {
        step(world);
        if sound_alarm(world) {
            return settle(world);
        }
    }
}

/// As much of `work` as a frame has time for.
pub fn within_budget<T>(work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    let began = Instant::now();
    work.enumerate().take_while(move |(done, _)| *done == 0 || began.elapsed() < FRAME_BUDGET).map(|(_, item)| item)
}

pub fn step(world: &mut World) {
    let turns = match world.get_resource::<Live>() {
        None => return world.run_schedule(Game::Act),
        Some(live) if live.is_over() => return,
        Some(live) if live.watched().is_over() => 0,
        Some(live) => {
            if let WatchedGame::Animats(watched) = live.watched() {
                watched.game.world().species.len()
            } else {
                1
            }
        }
    };
    [Game::Act, Game::Think].repeat(turns).into_iter().for_each(|part| world.run_schedule(part));
    world.resource_mut::<Live>().finish_step();
    settle(world);
}

/// Pauses on the last step if the alarm's layer took over in it, and says whether it did.
fn sound_alarm(world: &mut World) -> bool {
    let (playback, Some(live)) = (world.resource::<Playback>(), world.get_resource::<Live>()) else { return false };
    let step = live.steps().saturating_sub(1);
    let is_set = playback.alarm != Alarm::Off && playback.transport.playing && playback.alarmed_at != Some(step);
    let sounds = is_set && live.is_takeover(step, playback.alarm.role());
    if sounds {
        world.resource_mut::<Live>().seek(step);
        let mut playback = world.resource_mut::<Playback>();
        (playback.transport.playing, playback.alarmed_at) = (false, Some(step));
    }
    sounds
}
