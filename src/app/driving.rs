//! The keyboard as a layer.

use bevy::prelude::*;
use egui::{Event, Key, Ui};

use super::live::Live;
use super::playback::Playback;
use super::what_if;
use crate::panels::what_if::BE_A_LAYER;
use crate::study::Deed;
use crate::subsumption::YOU;

/// What the keyboard last asked for, and in which edition and step.
#[derive(Default)]
pub struct Wheel {
    deeds: Vec<Deed>,
    moment: (u64, u32),
}

/// It takes its keys before any control can. While the game is paused they are the transport's again.
pub fn steer(InMut(ui): InMut<Ui>, live: Option<ResMut<Live>>, playback: Res<Playback>, mut wheel: Local<Wheel>) {
    let Some(mut live) = live else { return };
    let mut what_if = live.take().what_if().clone();
    if BE_A_LAYER.is_keyed(ui) {
        what_if::controls(&live.take().cast(), &live.take().roles()).join_or_leave(&mut what_if);
        return live.alter(&what_if);
    }
    if !what_if.has_you() || !playback.transport.playing || !BE_A_LAYER.can_be_keyed(ui) {
        return;
    }
    let [ahead, back, left, right, last] = live.take().cast().deeds();
    let keys = [
        (Key::Enter, last),
        (Key::ArrowLeft, left),
        (Key::ArrowRight, right),
        (Key::ArrowUp, ahead),
        (Key::ArrowDown, back),
    ];
    // A tap counts until a step has been played with it.
    let moment = (playback.edition, live.steps());
    let is_pending = |deed| moment == wheel.moment && wheel.deeds.contains(deed);
    let deeds: Vec<_> = ui.input_mut(|input| {
        let asked =
            keys.iter().filter(|(key, deed)| input.key_down(*key) || input.key_pressed(*key) || is_pending(deed));
        let deeds = asked.map(|&(_, deed)| deed).collect();
        input.events.retain(|event| !matches!(event, Event::Key { key, .. } if keys.iter().any(|it| it.0 == *key)));
        deeds
    });
    // Keys that stay as they were leave a replay alone.
    let is_replay = live.steps() < *live.span().end();
    if deeds != what_if.deeds(YOU).unwrap_or_default() && (deeds != wheel.deeds || !is_replay) {
        what_if.forced.remove(YOU);
        what_if.forced.extend((!deeds.is_empty()).then(|| (YOU.into(), deeds.clone())));
        live.alter(&what_if);
    }
    *wheel = Wheel { moment: if deeds == wheel.deeds { wheel.moment } else { moment }, deeds };
}
