//! The game on show, in either world. The worlds' systems play its stages, and everything else reads it.

use bevy::prelude::*;

use super::Frame;
use super::layout::Shown;
use super::playback::Playback;
use super::view::View;
use crate::panels::tiles::Tile;
use crate::picture::palette::{BAD, GOOD};
use crate::picture::{Banner, Figure, wash};
use crate::scene::lesson::Panel;
use crate::study::{AnimatTake, Company, Session, Take, TankTake};

#[derive(Resource, Deref, DerefMut)]
pub struct Live {
    #[deref]
    pub session: Session,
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
struct Survey((u64, u64, u32), Vec<Figure>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.run_if(resource_exists::<Live>).in_set(Frame::Show));
}

pub fn has_tanks(live: Option<Res<Live>>) -> bool {
    live.is_some_and(|live| matches!(live.take(), Take::Tanks(_)))
}

pub fn has_animats(live: Option<Res<Live>>) -> bool {
    live.is_some_and(|live| matches!(live.take(), Take::Animats(_)))
}

/// Starts a game, with the last one's what-if, company and watched agent.
pub fn begin(world: &mut World, take: Take, title: String) {
    let playback = world.resource::<Playback>();
    let mut session = Session::new(take, playback.seed, playback.game);
    let last = world.remove_resource::<Live>();
    if let Some(last) = &last {
        session.watch(last.take().agent());
        session.keep_company(if last.beside.is_some() { Company::Alone } else { last.company() });
        let what_if = last.take().what_if().fitted(&session.take().cast().layers());
        if !what_if.is_idle() {
            session.alter(&what_if);
        }
    }
    let warnings = session.take().cast().warnings();
    world.insert_resource(Live { session, title, warnings, beside: None, spawned: None });
}

/// For systems that run only in that world.
impl Live {
    pub fn tanks(&mut self) -> &mut TankTake {
        if let Take::Tanks(take) = self.take_mut() { take } else { unreachable!("an animat game is on show") }
    }

    pub fn animats(&self) -> &AnimatTake {
        if let Take::Animats(take) = self.take() { take } else { unreachable!("a tank game is on show") }
    }

    pub fn animats_mut(&mut self) -> &mut AnimatTake {
        if let Take::Animats(take) = self.take_mut() { take } else { unreachable!("a tank game is on show") }
    }
}

fn show(
    live: Res<Live>,
    playback: Res<Playback>,
    shown: Res<Shown>,
    mut survey: Local<Survey>,
    mut view: ResMut<View>,
) {
    let (take, key) = (live.take(), (playback.edition, live.revision(), live.steps()));
    if !shown.has(Panel::ControlMap) {
        *survey = default();
    } else if survey.0 != key {
        *survey = Survey(key, take.control_map());
    }
    // A game that has ended stands still while the others go on.
    let progress = |take: &Take| if take.is_over() { 1.0 } else { playback.progress() };
    let change = take.what_if().describe(&take.layer_names());
    let tile = |take: &Take, title: &str| Tile {
        title: title.into(),
        picture: take.picture(progress(take)),
        standing: take.standing(),
        banner: take.banner().map(|banner| Banner {
            words: take.standing(),
            colour: if take.is_success() { GOOD } else { BAD },
            ..banner
        }),
        decision: take.decision(),
    };
    *view = View {
        decision: take.decision(),
        focus: Some(take.focus(progress(take))),
        title: if change.is_empty() { live.title.clone() } else { format!("What if: {change}") },
        status: format!("game {}, step {}", u64::from(playback.game) + 1, live.steps()),
        banner: take.banner(),
        ..default()
    };
    match (live.company(), live.others()) {
        (Company::SideBySide, [other]) => {
            let (title, beside) = match &live.beside {
                Some(beside) => (live.title.as_str(), beside.as_str()),
                None => (if change.is_empty() { "No change yet" } else { &change }, "As built"),
            };
            view.tiles = vec![tile(take, title), tile(other, beside)];
        }
        (Company::Wall, others @ [_, ..]) => {
            let takes = || [take].into_iter().chain(others);
            let ended = takes().filter(|take| take.is_over()).count();
            let successes = takes().filter(|take| take.is_success()).count();
            view.tiles = takes().map(|take| tile(take, "")).collect();
            if ended > 0 {
                view.title =
                    format!("It {} in {successes} of {ended} finished games. {}", take.cast().feat(), view.title);
            }
        }
        (_, others) => {
            view.picture = take.picture_over(progress(take), &survey.1);
            others.iter().for_each(|other| other.ghost(&mut view.picture, progress(other), "as built"));
            if shown.has(Panel::ControlMap) {
                wash::legend(&mut view.picture, &take.decision());
            }
            view.banner.take_if(|_| !live.is_over());
        }
    }
}
