//! Running the game's schedules as time passes.

use super::panels::timeline::Alarm;
use super::playback::within_budget;
use super::prelude::*;
use super::replay::Agent;
use crate::sim::replay::{WatchedAnimats, WatchedGame};

/// How long a finished game stays on show, at normal speed.
const REST_SECONDS: f32 = 1.4;

/// The step at which the alarm last paused this game, which playing on must get past.
#[derive(Default, Resource)]
struct AlarmedAt(Option<u32>);

pub(super) fn plugin(app: &mut App) {
    let systems = (keep_time, begin.run_if(|playback: Res<Playback>| playback.must_begin), respawn, play);
    app.init_resource::<AlarmedAt>().add_systems(Update, systems.chain().in_set(AppSystems::Play));
}

fn keep_time(
    (time, hidden, live): (Res<Time>, Res<Hidden>, Option<Res<Live>>),
    mut playback: ResMut<Playback>,
    mut rested: Local<f32>,
) {
    let (seconds, ended) = (time.delta_secs() * playback.transport.speed, live.as_ref().filter(|it| it.is_over()));
    *rested = if ended.is_some() && !playback.must_begin { *rested } else { 0.0 };
    match ended {
        _ if !playback.transport.playing || hidden.0 || playback.must_begin => playback.progress = 1.0,
        None => {
            let pace = live.map_or(WatchedAnimats::STEPS_A_SECOND, |live| live.watched().steps_a_second());
            let steps = playback.progress + seconds * pace;
            (playback.steps_due, playback.progress) = (playback.steps_due + steps as u32, steps.fract());
        }
        Some(_) if playback.holds_the_end => playback.transport.playing = false,
        Some(live) => {
            // There is more to read when several games have ended.
            *rested += seconds.max(time.delta_secs()) / if live.others().is_empty() { 1.0 } else { 3.0 };
            if *rested > REST_SECONDS {
                playback.next_game(Some(live.other_games()));
            }
        }
    }
}

fn begin(mut playback: ResMut<Playback>, mut alarmed_at: ResMut<AlarmedAt>, mut commands: Commands) {
    (playback.must_begin, playback.steps_due, playback.progress, alarmed_at.0) = (false, 0, 1.0, None);
    playback.edition += 1;
    commands.run_schedule(GameSchedule::Begin);
}

/// Brings the entities into line with a game that has been replaced or changed.
fn respawn(live: Option<ResMut<Live>>, agents: Query<Entity, With<Agent>>, mut commands: Commands) {
    if let Some(mut live) = live.filter(|live| live.spawned != Some(live.revision())) {
        live.spawned = Some(live.revision());
        agents.iter().for_each(|agent| commands.entity(agent).despawn());
        commands.run_schedule(GameSchedule::Spawn);
        commands.run_schedule(GameSchedule::Think);
    }
}

/// Only a system that has the whole world can run others in a loop, as Bevy's own fixed time step does.
fn play(world: &mut World) -> Result {
    for _ in within_budget(0..std::mem::take(&mut world.resource_mut::<Playback>().steps_due)) {
        world.run_system_cached(step)?;
        if world.run_system_cached(sound_alarm)? {
            break;
        }
    }
    Ok(())
}

pub fn step(live: Option<Res<Live>>, mut commands: Commands) {
    let turns = match live.as_ref().map(|live| (live.is_over(), live.watched())) {
        None => return commands.run_schedule(GameSchedule::Act),
        Some((true, _)) => return,
        // It waits for the other games.
        Some((_, watched)) if watched.is_over() => 0,
        Some((_, WatchedGame::Animats(animats))) => animats.game.world().species.len(),
        Some((_, WatchedGame::Tanks(_))) => 1,
    };
    [GameSchedule::Act, GameSchedule::Think].repeat(turns).into_iter().for_each(|part| commands.run_schedule(part));
    commands.run_system_cached(|mut live: ResMut<Live>| live.finish_step());
    commands.run_system_cached(respawn);
}

/// Pauses on the last step if the alarm's layer took over in it, and says whether it did.
fn sound_alarm(
    (live, mut playback): (Option<ResMut<Live>>, ResMut<Playback>),
    mut alarmed_at: ResMut<AlarmedAt>,
    mut commands: Commands,
) -> bool {
    let Some(mut live) = live else { return false };
    let step = live.steps().saturating_sub(1);
    let is_set = playback.alarm != Alarm::Off && playback.transport.playing && alarmed_at.0 != Some(step);
    let sounds = is_set && live.is_takeover(step, playback.alarm.role());
    if sounds {
        live.seek(step);
        (playback.transport.playing, playback.progress, alarmed_at.0) = (false, 1.0, Some(step));
        commands.run_system_cached(respawn);
    }
    sounds
}
