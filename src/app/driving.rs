//! The keyboard as a layer.

use egui::{Event, Key};

use super::prelude::*;
use super::what_if;
use crate::app::panels::what_if::BE_A_LAYER;
use crate::sim::replay::ForcedAction;
use crate::sim::subsumption::YOU;

/// What the keyboard last asked for, and in which edition and step.
#[derive(Default)]
struct HeldKeys {
    actions: Vec<ForcedAction>,
    moment: (u64, u32),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, steer.run_if(resource_exists::<Live>).in_set(Area::Keys));
}

/// It takes its keys before any control can. While the game is paused they are the transport's again.
fn steer(ui: Res<WindowUi>, mut live: ResMut<Live>, playback: Res<Playback>, mut held: Local<HeldKeys>) {
    let mut what_if = live.watched().what_if().clone();
    if BE_A_LAYER.is_keyed(&ui) {
        what_if::controls(&live.watched().agents(), &live.watched().built_layers()).join_or_leave(&mut what_if);
        return live.alter(&what_if);
    }
    if !what_if.has_you() || !playback.transport.playing || !BE_A_LAYER.can_be_keyed(&ui) {
        return;
    }
    let [ahead, back, left, right, last] = live.watched().agents().actions();
    let keys = [
        (Key::Enter, last),
        (Key::ArrowLeft, left),
        (Key::ArrowRight, right),
        (Key::ArrowUp, ahead),
        (Key::ArrowDown, back),
    ];
    // A tap counts until a step has been played with it.
    let moment = (playback.edition, live.steps());
    let is_pending = |action| moment == held.moment && held.actions.contains(action);
    let actions: Vec<_> = ui.input_mut(|input| {
        let asked =
            keys.iter().filter(|(key, action)| input.key_down(*key) || input.key_pressed(*key) || is_pending(action));
        let actions = asked.map(|&(_, action)| action).collect();
        input.events.retain(|event| !matches!(event, Event::Key { key, .. } if keys.iter().any(|it| it.0 == *key)));
        actions
    });
    // Keys that stay as they were leave a replay alone.
    let is_replay = live.steps() < *live.span().end();
    if actions != what_if.actions(YOU).unwrap_or_default() && (actions != held.actions || !is_replay) {
        what_if.forced.remove(YOU);
        what_if.forced.extend((!actions.is_empty()).then(|| (YOU.into(), actions.clone())));
        live.alter(&what_if);
    }
    *held = HeldKeys { moment: if actions == held.actions { held.moment } else { moment }, actions };
}
