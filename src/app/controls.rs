//! The bars above and below the world: how it is shown, its timeline, and play and pause.

use egui::{Label, RichText, Ui};

use super::layout;
use super::panels::help;
use super::panels::timeline::{self, Timeline};
use super::panels::transport::{self, TransportRequest};
use super::panels::viewing::{self, ViewingRequest};
use super::prelude::*;
use crate::draw::palette::BACKDROP;
use crate::sim::replay::BuiltLayer;
use crate::sim::subsumption::YOU;

/// The most steps that are played unseen in search of a takeover.
const REACH: u32 = 3000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, (below.in_set(Area::Transport), above.in_set(Area::Title)));
}

fn above(mut ui: ResMut<WindowUi>, view: Res<View>, live: Option<ResMut<Live>>, mut shown: ResMut<Shown>) {
    let state = live.as_ref().map(|live| (live.other_games(), shown.has(Panel::ControlMap)));
    let panel = egui::Panel::top("title").show_separator_line(false).frame(layout::frame(BACKDROP, 10, 2));
    let request = panel.show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let request = viewing::show(ui, &view.title, state);
        help::warnings(ui, live.as_ref().map_or(&[], |live| &live.warnings));
        request
    });
    match (request.inner, live) {
        (Some(ViewingRequest::ControlMap), _) => shown.toggle(Panel::ControlMap),
        (Some(ViewingRequest::OtherGames(other_games)), Some(mut live)) => {
            if live.beside.take().is_some() {
                live.set_other_games(default());
            }
            live.set_other_games(other_games);
        }
        _ => {}
    }
}

fn below(
    mut ui: ResMut<WindowUi>,
    (playback, mut live): (ResMut<Playback>, Option<ResMut<Live>>),
    (view, shown): (Res<View>, Res<Shown>),
) {
    let playback = playback.into_inner();
    let panel = egui::Panel::bottom("transport").show_separator_line(false).frame(layout::frame(BACKDROP, 10, 6));
    let request = panel.show(&mut ui, |ui| timeline_and_buttons(ui, playback, live.as_deref(), &view.status, &shown));
    let Some(request) = request.inner else { return };
    ui.ctx().request_repaint();
    use TransportRequest::*;
    playback.transport.playing &= matches!(request, Restart | NextGame | Play);
    let (is_over, other_games) =
        (live.as_ref().is_some_and(|it| it.is_over()), live.as_ref().map(|it| it.other_games()));
    match (request, live.as_deref_mut()) {
        (Restart, Some(live)) if playback.holds_the_end => live.seek(0),
        (Play, Some(live)) if playback.holds_the_end && is_over => live.seek(0),
        (Restart, _) => playback.restart(),
        (NextGame, _) => playback.next_game(other_games),
        (Step, _) if is_over => playback.next_game(other_games),
        (Step, _) => playback.steps_due += 1,
        (StepBack, Some(Live { replay, .. })) => replay.seek(replay.steps().saturating_sub(1)),
        (Seek(step), Some(live)) => live.seek(step),
        (NextTakeover, Some(live)) => live.seek_next_takeover(playback.alarm.role(), REACH),
        (LastTakeover, Some(live)) => live.seek_last_takeover(playback.alarm.role()),
        _ => {}
    }
}

fn timeline_and_buttons(
    ui: &mut Ui,
    playback: &mut Playback,
    live: Option<&Live>,
    status: &str,
    shown: &Shown,
) -> Option<TransportRequest> {
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
    let traced = live.filter(|_| shown.has(Panel::Timeline));
    let scrubbed = traced.and_then(|replay| Timeline { replay, status }.show(ui));
    let request = ui.horizontal(|ui| {
        let request = transport::show(ui, &mut playback.transport, live.is_some());
        ui.add_space(4.0);
        let Some(watched) = traced.map(|live| live.watched()) else {
            ui.add(Label::new(RichText::new(status).weak()).truncate());
            return request;
        };
        let is_there = |layer: &BuiltLayer| layer.name != YOU || watched.what_if().has_you();
        let layers: Vec<_> = watched.built_layers().into_iter().filter(is_there).collect();
        request.or(timeline::takeovers(ui, &mut playback.alarm, &layers))
    });
    request.inner.or(scrubbed.map(TransportRequest::Seek))
}
