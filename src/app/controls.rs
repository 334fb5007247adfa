//! The bars above and below the world: how it is shown, its timeline, and play and pause.

use bevy::prelude::*;
use egui::{Label, RichText, Ui};

use super::layout::Shown;
use super::live::Live;
use super::playback::Playback;
use super::view::View;
use crate::app::panels::timeline::{self, Timeline};
use crate::app::panels::transport::{self, TransportRequest};
use crate::app::panels::{help, viewing};
use crate::format::lesson::Panel;
use crate::sim::replay::BuiltLayer;
use crate::sim::subsumption::YOU;

/// The most steps that are played unseen in search of a takeover.
const REACH: u32 = 3000;

pub fn above(InMut(ui): InMut<Ui>, view: Res<View>, live: Option<ResMut<Live>>, mut shown: ResMut<Shown>) {
    let state = live.as_ref().map(|live| (live.other_games(), shown.has(Panel::ControlMap)));
    let request = viewing::show(ui, &view.title, state);
    help::warnings(ui, live.as_ref().map_or(&[], |live| &live.warnings));
    match (request, live) {
        (Some(viewing::ViewingRequest::ControlMap), _) => shown.toggle(Panel::ControlMap),
        (Some(viewing::ViewingRequest::OtherGames(other_games)), Some(mut live)) => {
            if live.beside.take().is_some() {
                live.set_other_games(default());
            }
            live.set_other_games(other_games);
        }
        _ => {}
    }
}

pub fn below(
    InMut(ui): InMut<Ui>,
    playback: ResMut<Playback>,
    mut live: Option<ResMut<Live>>,
    (view, shown): (Res<View>, Res<Shown>),
) {
    let playback = playback.into_inner();
    let traced = live.as_ref().filter(|_| shown.has(Panel::Timeline));
    let roles = traced.map(|live| {
        let is_there = |role: &BuiltLayer| role.name != YOU || live.watched().what_if().has_you();
        live.watched().built_layers().into_iter().filter(is_there).collect::<Vec<_>>()
    });
    let scrubbed = traced.and_then(|live| Timeline { replay: live, status: &view.status }.show(ui));
    let request = ui.horizontal(|ui| {
        let request = transport::show(ui, &mut playback.transport, live.is_some());
        ui.add_space(4.0);
        let Some(roles) = roles else {
            ui.add(Label::new(RichText::new(&view.status).weak()).truncate());
            return request;
        };
        request.or(timeline::takeovers(ui, &mut playback.alarm, &roles))
    });
    let Some(request) = request.inner.or(scrubbed.map(TransportRequest::Seek)) else { return };
    ui.ctx().request_repaint();
    playback.transport.playing &=
        matches!(request, TransportRequest::Restart | TransportRequest::NextGame | TransportRequest::Play);
    match (request, live.as_deref_mut()) {
        (TransportRequest::Restart, Some(live)) if playback.holds_the_end => live.seek(0),
        (TransportRequest::Play, Some(live)) if playback.holds_the_end && playback.is_over => live.seek(0),
        (TransportRequest::Restart, _) => playback.restart(),
        (TransportRequest::NextGame, live) => playback.next_game(live.as_deref()),
        (TransportRequest::Step, live) if playback.is_over => playback.next_game(live.as_deref()),
        (TransportRequest::Step, _) => playback.owe_a_step(),
        (TransportRequest::StepBack, Some(Live { replay, .. })) => replay.seek(replay.steps().saturating_sub(1)),
        (TransportRequest::Seek(step), Some(live)) => live.seek(step),
        (TransportRequest::NextTakeover, Some(live)) => live.seek_next_takeover(playback.alarm.role(), REACH),
        (TransportRequest::LastTakeover, Some(live)) => live.seek_last_takeover(playback.alarm.role()),
        _ => {}
    }
}
