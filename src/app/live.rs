//! The game on show, in either world. The worlds' systems play its stages, and everything else reads it.

use bevy::prelude::*;

use super::Frame;
use super::layout::Shown;
use super::playback::Playback;
use super::view::View;
use crate::app::panels::tiles::Tile;
use crate::draw::Banner;
use crate::draw::palette::{BAD, GOOD};
use crate::draw::world::{self, ControlMap, Foreground, Viewpoint};
use crate::format::lesson::Panel;
use crate::sim::replay::{OtherGames, Replay, WatchedAnimats, WatchedGame, WatchedTanks};

#[derive(Resource, Deref, DerefMut)]
pub struct Live {
    #[deref]
    pub replay: Replay,
    /// Who is playing.
    pub title: String,
    /// Who plays the other game, when that is not a fork of this one.
    pub beside: Option<String>,
    /// What is amiss in the brains on show.
    pub warnings: Vec<String>,
    /// The session's revision that the entities were spawned for.
    pub spawned: Option<u64>,
}

/// The control map, and the edition, revision and step that it is of.
#[derive(Default)]
struct Survey((u64, u64, u32), Option<ControlMap>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(resource_exists::<Live>).in_set(Frame::Show));
}

pub fn has_tanks(live: Option<Res<Live>>) -> bool {
    live.is_some_and(|live| matches!(live.watched(), WatchedGame::Tanks(_)))
}

pub fn has_animats(live: Option<Res<Live>>) -> bool {
    live.is_some_and(|live| matches!(live.watched(), WatchedGame::Animats(_)))
}

/// Starts a game, with the last one's what-if, company and watched agent.
pub fn begin(world: &mut World, watched: WatchedGame, title: String) {
    let playback = world.resource::<Playback>();
    let mut replay = Replay::new(watched, playback.seed, playback.game);
    let last = world.remove_resource::<Live>();
    if let Some(last) = &last {
        replay.watch(last.watched().agent());
        replay.set_other_games(if last.beside.is_some() { OtherGames::None } else { last.other_games() });
        let what_if = last.watched().what_if().fitted(&replay.watched().agents().layers());
        if !what_if.is_idle() {
            replay.alter(&what_if);
        }
    }
    let warnings = replay.watched().agents().warnings();
    world.insert_resource(Live { replay, title, warnings, beside: None, spawned: None });
}

/// For systems that run only in that world.
impl Live {
    pub fn tanks(&mut self) -> &mut WatchedTanks {
        if let WatchedGame::Tanks(watched) = self.watched_mut() {
            watched
        } else {
            unreachable!("an animat game is on show")
        }
    }

    pub fn animats(&self) -> &WatchedAnimats {
        if let WatchedGame::Animats(watched) = self.watched() {
            watched
        } else {
            unreachable!("a tank game is on show")
        }
    }

    pub fn animats_mut(&mut self) -> &mut WatchedAnimats {
        if let WatchedGame::Animats(watched) = self.watched_mut() {
            watched
        } else {
            unreachable!("a tank game is on show")
        }
    }
}

fn show(
    live: Res<Live>,
    playback: Res<Playback>,
    shown: Res<Shown>,
    mut survey: Local<Survey>,
    mut view: ResMut<View>,
) {
    let (watched, key) = (live.watched(), (playback.edition, live.revision(), live.steps()));
    if !shown.has(Panel::ControlMap) {
        *survey = default();
    } else if survey.0 != key {
        *survey = Survey(key, world::of(watched).control_map());
    }
    // A game that has ended stands still while the others go on.
    let progress = |watched: &WatchedGame| if watched.is_over() { 1.0 } else { playback.progress() };
    let change = watched.what_if().describe(&watched.layer_names());
    let tile = |watched: &WatchedGame, title: &str| Tile {
        title: title.into(),
        picture: world::picture(watched, progress(watched)),
        standing: watched.standing(),
        banner: world::of(watched).banner().map(|banner| Banner {
            words: watched.standing(),
            colour: if watched.is_success() { GOOD } else { BAD },
            ..banner
        }),
        decision: watched.decision(),
    };
    *view = View {
        decision: watched.decision(),
        focus: Some(world::of(watched).focus(progress(watched))),
        title: if change.is_empty() { live.title.clone() } else { format!("What if: {change}") },
        status: format!("game {}, step {}", u64::from(playback.game) + 1, live.steps()),
        banner: world::of(watched).banner(),
        ..default()
    };
    match (live.other_games(), live.others()) {
        (OtherGames::SideBySide, [other]) => {
            let (title, beside) = match &live.beside {
                Some(beside) => (live.title.as_str(), beside.as_str()),
                None => (if change.is_empty() { "No change yet" } else { &change }, "As built"),
            };
            view.tiles = vec![tile(watched, title), tile(other, beside)];
        }
        (OtherGames::Wall, others @ [_, ..]) => {
            let games = || [watched].into_iter().chain(others);
            let ended = games().filter(|watched| watched.is_over()).count();
            let successes = games().filter(|watched| watched.is_success()).count();
            view.tiles = games().map(|watched| tile(watched, "")).collect();
            if ended > 0 {
                view.title =
                    format!("It {} in {successes} of {ended} finished games. {}", watched.agents().feat(), view.title);
            }
        }
        (_, others) => {
            let mut foreground = Foreground::new(Viewpoint::whole(world::of(watched).size(), progress(watched)));
            world::of(watched).agents(&mut foreground);
            others.iter().for_each(|other| world::of(other).ghost(&mut foreground, "as built"));
            survey.1.iter().for_each(|map| map.legend(&mut foreground));
            view.picture = world::of(watched).ground(survey.1.as_ref());
            view.picture.figures.extend(foreground.bodies.figures.into_iter().chain(foreground.labels.figures));
            view.banner.take_if(|_| !live.is_over());
        }
    }
}
