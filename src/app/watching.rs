//! Showing the game of either world: its title, its pictures and its hierarchy.

use super::panels::tiles::Tile;
use super::panels::{hierarchy, lower_tabs, theme};
use super::prelude::*;
use super::viewports::GroundVersion;
use crate::draw::Banner;
use crate::draw::palette::{BAD, GOOD};
use crate::draw::world::{self, ControlMap};
use crate::sim::replay::{OtherGames, WatchedGame};

pub(super) fn plugin(app: &mut App) {
    let panels = (draw.in_set(Area::Worlds), side.run_if(in_state(SideTab(Tab::Agent))).in_set(Area::Hierarchy));
    app.add_systems(Update, describe.run_if(resource_exists::<Live>).in_set(AppSystems::Show))
        .add_systems(Panels, panels.run_if(resource_exists::<Live>));
}

/// A game that has ended stands still while the others go on.
fn progress(game: &WatchedGame, playback: &Playback) -> f32 {
    if game.is_over() { 1.0 } else { playback.progress }
}

fn describe(live: Res<Live>, playback: Res<Playback>, mut view: ResMut<View>) {
    let watched = live.watched();
    let change = watched.what_if().describe(&watched.layer_names());
    let tile = |game: &WatchedGame, title: &str| Tile {
        title: format!("{title}: {}", game.standing()),
        decision: game.decision(),
        success: game.is_over().then(|| game.is_success()),
    };
    *view = View {
        size: world::of(watched).size(),
        decision: watched.decision(),
        focus: world::of(watched).focus(progress(watched, &playback)),
        title: if change.is_empty() { live.title.clone() } else { format!("What if: {change}") },
        status: format!("game {}, step {}", u64::from(playback.game) + 1, live.steps()),
        tiles: Vec::new(),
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
            view.tiles = [watched].into_iter().chain(others).map(|game| tile(game, "")).collect();
            let results: Vec<_> = view.tiles.iter().filter_map(|tile| tile.success).collect();
            let (verb, successes) = (watched.agents().success_verb(), results.iter().filter(|it| **it).count());
            if !results.is_empty() {
                view.title = format!("It {verb} in {successes} of {} finished games. {}", results.len(), view.title);
            }
        }
        _ => {}
    }
}

fn draw(
    (ui, lens, shown): (Res<WindowUi>, Res<Lens>, Res<Shown>),
    (live, playback): (Res<Live>, Res<Playback>),
    mut viewports: ResMut<Viewports>,
    mut control_map: Local<(GroundVersion, Option<ControlMap>)>,
) {
    let (is_alone, is_wall) = (viewports.len() == 1, viewports.len() > 2);
    let has_map = is_alone && shown.has(Panel::ControlMap);
    let version = [playback.edition, live.revision(), live.steps().into(), has_map.into()];
    if control_map.0 != version {
        *control_map = (version, has_map.then(|| world::of(live.watched()).control_map()).flatten());
    }
    for (viewport, game) in viewports.iter_mut().zip([live.watched()].into_iter().chain(live.others())) {
        let world = world::of(game);
        viewport.set_ground(world, control_map.1.as_ref(), version);
        let mut foreground = viewport.foreground(world, progress(game, &playback), !is_wall);
        control_map.1.iter().for_each(|map| map.legend(&mut foreground, world.focus(1.0)));
        for ghost in live.others().iter().filter(|_| is_alone) {
            world::of(ghost).ghost(&mut foreground, progress(ghost, &playback), "as built");
        }
        let banner = match world.banner() {
            Some(banner) if is_wall => {
                Some(Banner { words: game.standing(), colour: if game.is_success() { GOOD } else { BAD }, ..banner })
            }
            banner => banner.filter(|_| is_alone && live.is_over() && !lens.is_editing),
        };
        viewport.show(&ui, foreground, banner.as_ref());
    }
}

/// The hierarchy, and the tabs of the panel under it.
fn side(
    mut ui: ResMut<SideUi>,
    mut shown: ResMut<Shown>,
    (view, mode): (Res<View>, Res<State<Mode>>),
    (teaching, settings): (Option<Res<Teaching>>, Res<Settings>),
) {
    let (has_hierarchy, lower) = (shown.has(Panel::Hierarchy), shown.lower());
    // A lesson shows no more than it asks for, unless its author may be at work. The keys work all the same.
    let has_tabs =
        teaching.is_none_or(|it| it.lesson.source.path.is_some() && !settings.is_presenting) && lower.is_some();
    if has_hierarchy {
        let room = ui.available_height();
        let table = 25.0 * view.decision.layers.len() as f32 + if has_tabs { 132.0 } else { 100.0 };
        let height = match lower {
            None => room,
            Some(Panel::WhatIf | Panel::Lesions) => (room - table).max(0.5 * room),
            Some(_) => 0.5 * room,
        };
        hierarchy::show(&mut ui, &view.decision, height, lower.is_none());
    }
    if has_hierarchy && lower.is_some() {
        ui.separator();
    }
    if let Some(chosen) = lower_tabs::show(&mut ui, *mode == Mode::Tanks, lower, has_tabs)
        && !settings.is_embedded
    {
        shown.set_lower(Some(chosen));
    }
    if !has_hierarchy && !matches!(lower, Some(Panel::Evolution | Panel::Learning)) {
        theme::enlarge(&mut ui);
    }
}
