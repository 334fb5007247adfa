//! The bars above and below the world: how it is shown, its timeline, and play and pause.

use bevy::prelude::*;
use egui::{Label, RichText, Ui};

use super::layout::Shown;
use super::live::Live;
use super::playback::Playback;
use super::view::View;
use crate::panels::timeline::{self, Timeline};
use crate::panels::transport::{self, Request};
use crate::panels::{help, viewing};
use crate::scene::lesson::Panel;
use crate::study::Role;
use crate::subsumption::YOU;

/// The most steps that are played unseen in search of a takeover.
const REACH: u32 = 3000;

pub fn above(InMut(ui): InMut<Ui>, view: Res<View>, live: Option<ResMut<Live>>, mut shown: ResMut<Shown>) {
    let state = live.as_ref().map(|live| (live.company(), shown.has(Panel::ControlMap)));
    let request = viewing::show(ui, &view.title, state);
    help::warnings(ui, live.as_ref().map_or(&[], |live| &live.warnings));
    match (request, live) {
        (Some(viewing::Request::ControlMap), _) => shown.toggle(Panel::ControlMap),
        (Some(viewing::Request::Company(company)), Some(mut live)) => {
            if live.beside.take().is_some() {
                live.keep_company(default());
            }
            live.keep_company(company);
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
        let is_there = |role: &Role| role.name != YOU || live.take().what_if().has_you();
        live.take().roles().into_iter().filter(is_there).collect::<Vec<_>>()
    });
    let scrubbed = traced.and_then(|live| Timeline { session: live, status: &view.status }.show(ui));
    let request = ui.horizontal(|ui| {
        let request = transport::show(ui, &mut playback.transport, live.is_some());
        ui.add_space(4.0);
        let Some(roles) = roles else {
            ui.add(Label::new(RichText::new(&view.status).weak()).truncate());
            return request;
        };
        request.or(timeline::takeovers(ui, &mut playback.alarm, &roles))
    });
    let Some(request) = request.inner.or(scrubbed.map(Request::Seek)) else { return };
    ui.ctx().request_repaint();
    playback.transport.playing &= matches!(request, Request::Restart | Request::NextGame | Request::Play);
    match (request, live.as_deref_mut()) {
        (Request::Restart, Some(live)) if playback.holds_the_end => live.seek(0),
        (Request::Play, Some(live)) if playback.holds_the_end && playback.is_over => live.seek(0),
        (Request::Restart, _) => playback.restart(),
        (Request::NextGame, live) => playback.next_game(live.as_deref()),
        (Request::Step, live) if playback.is_over => playback.next_game(live.as_deref()),
        (Request::Step, _) => playback.owe_a_step(),
        (Request::StepBack, Some(Live { session, .. })) => session.seek(session.steps().saturating_sub(1)),
        (Request::Seek(step), Some(live)) => live.seek(step),
        (Request::NextTakeover, Some(live)) => live.seek_next_takeover(playback.alarm.role(), REACH),
        (Request::LastTakeover, Some(live)) => live.seek_last_takeover(playback.alarm.role()),
        _ => {}
    }
}
