//! Play, pause, step and speed.

use egui::{Key, Ui};
use egui_phosphor::fill as icon;

use super::widgets::{Control, choose};

pub(super) const PLAY: Control = Control::new("Play", icon::PLAY, Key::Space, "Play or pause");
const PAUSE: Control = Control { label: "Pause", icon: icon::PAUSE, ..PLAY };
pub(super) const STEP: Control = Control::new("Step", icon::SKIP_FORWARD, Key::ArrowRight, "Play one step");
pub(super) const STEP_BACK: Control = Control::new("Step back", icon::SKIP_BACK, Key::ArrowLeft, "Go back one step");
pub(super) const RESTART: Control =
    Control::new("Restart", icon::ARROW_COUNTER_CLOCKWISE, Key::R, "Start this game again");
pub(super) const NEXT: Control = Control::new("Next game", icon::SHUFFLE, Key::N, "Go on to the next game");
pub(super) const FASTER: Control = Control::new("Faster", "", Key::ArrowUp, "Play faster");
pub(super) const SLOWER: Control = Control::new("Slower", "", Key::ArrowDown, "Play slower");
const SPEED: Control = Control { label: "Speed", hint: "How fast games play; Down is slower", ..FASTER };

const SPEEDS: [f32; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];

/// Whether the game is playing, and how fast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transport {
    /// It is false while the game is paused.
    pub playing: bool,
    /// A multiple of the world's natural pace.
    pub speed: f32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { playing: true, speed: 1.0 }
    }
}

/// Where the user has asked the game to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportRequest {
    /// Play on after a pause.
    Play,
    /// Play one step, and pause.
    Step,
    /// Go back one step, and pause.
    StepBack,
    /// Go to this step.
    Seek(u32),
    /// Go back to the last step in which a layer took an actuator from another.
    LastTakeover,
    /// Go on to the next such step.
    NextTakeover,
    /// Start this game again.
    Restart,
    /// Start the seed's next game.
    NextGame,
}

/// Adds the play controls to a horizontal layout. A maze keeps no history, and so cannot go back.
pub fn show(ui: &mut Ui, transport: &mut Transport, can_go_back: bool) -> Option<TransportRequest> {
    if ui.available_width() < 400.0 {
        // Or the end of the row would fall off the smallest window.
        ui.spacing_mut().button_padding.x = 5.0;
    }
    let mut request = RESTART.icon_button(ui).then_some(TransportRequest::Restart);
    if can_go_back && STEP_BACK.icon_button(ui) {
        request = Some(TransportRequest::StepBack);
    }
    if if transport.playing { PAUSE } else { PLAY }.icon_button(ui) {
        transport.playing ^= true;
        request = transport.playing.then_some(TransportRequest::Play);
    }
    for (control, wanted) in [(STEP, TransportRequest::Step), (NEXT, TransportRequest::NextGame)] {
        request = control.icon_button(ui).then_some(wanted).or(request);
    }
    let speed = &mut transport.speed;
    if FASTER.is_keyed(ui) {
        *speed = SPEEDS.into_iter().find(|faster| faster > speed).unwrap_or(*speed);
    }
    if SLOWER.is_keyed(ui) {
        *speed = SPEEDS.into_iter().rfind(|slower| slower < speed).unwrap_or(*speed);
    }
    choose(ui, SPEED, speed, SPEEDS, |speed| (format!("{speed}×"), String::new()));
    request
}
