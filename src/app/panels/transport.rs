//! Play, pause, step and speed.

use egui::{Key, Ui};
use egui_phosphor::fill as icon;

use super::widgets::{Control, choose};

pub const PLAY: Control = Control::new("Play", icon::PLAY, Key::Space, "Play or pause");
const PAUSE: Control = Control { label: "Pause", icon: icon::PAUSE, ..PLAY };
pub const STEP: Control = Control::new("Step", icon::SKIP_FORWARD, Key::ArrowRight, "Play one step");
pub const STEP_BACK: Control = Control::new("Step back", icon::SKIP_BACK, Key::ArrowLeft, "Go back one step");
pub const RESTART: Control = Control::new("Restart", icon::ARROW_COUNTER_CLOCKWISE, Key::R, "Start this game again");
pub const NEXT: Control = Control::new("Next game", icon::SHUFFLE, Key::N, "Go on to the next game");
pub const FASTER: Control = Control::new("Faster", "", Key::ArrowUp, "Play faster");
pub const SLOWER: Control = Control::new("Slower", "", Key::ArrowDown, "Play slower");
const SPEED: Control = Control { label: "Speed", hint: "How fast games play; Down is slower", ..FASTER };

const SPEEDS: [f32; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transport {
    pub playing: bool,
    /// A multiple of the world's natural pace.
    pub speed: f32,
}

impl Default for Transport {
    fn default() -> Self {
        Self { playing: true, speed: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportRequest {
    Play,
    Step,
    StepBack,
    Seek(u32),
    LastTakeover,
    NextTakeover,
    Restart,
    NextGame,
}

/// For a horizontal layout.
pub fn show(ui: &mut Ui, transport: &mut Transport, can_go_back: bool) -> Option<TransportRequest> {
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
