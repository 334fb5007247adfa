//! Starting, steering and keeping a run.

use std::time::Duration;

use egui::{Key, Label, Modifiers, Ui};
use egui_phosphor::fill as icon;

use super::widgets::{Control, choose};
use crate::draw::palette::WARNING;
use crate::sim::evolve::Method;

pub const EVOLVE: Control = Control::new("Evolve", icon::DNA, Key::E, "Evolve a new brain from nothing");
pub const CARRY_ON: Control = Control::new("Carry on", icon::TREND_UP, Key::C, "Train the brain on show further");
const CARRY_OVER: Control = Control::new(
    "Carry on in the new one",
    icon::TREND_UP,
    Key::O,
    "Train its champion further in the scene as it is now",
);
pub const PAUSE: Control = Control::new("Pause run", icon::PAUSE, Key::P, "Pause or resume evolution");
const RESUME: Control = Control { label: "Resume", icon: icon::PLAY, ..PAUSE };
pub const STOP: Control = Control::new("Stop", icon::STOP, Key::X, "Stop evolution, and keep its champion");
pub const LATEST: Control = Control::new("Latest", icon::FAST_FORWARD, Key::L, "Go back to the latest champion");
pub const METHOD: Control = Control::new("Method", "", Key::M, "Choose how to search");
pub const PACE: Control = Control::new("Pace", "", Key::F, "Choose how fast evolution runs; it changes no result");
pub const SAVE: Control =
    Control::new("Save brain", icon::FLOPPY_DISK, Key::B, "Save the brain on show").with(Modifiers::COMMAND);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Narrated,
    Brisk,
    Full,
}

impl Pace {
    /// The least time that a whole run takes.
    pub fn duration(self) -> Duration {
        Duration::from_secs([60, 15, 0][self as usize])
    }

    fn describe(&self) -> (String, String) {
        let about = ["A run takes a minute, to talk through", "A run takes 15 seconds", "As fast as all cores can go"];
        (["slow", "brisk", "full speed"][*self as usize].into(), about[*self as usize].into())
    }
}

/// Which of a run's champions is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    None,
    Latest,
    Moment(usize),
}

impl Showing {
    pub fn moment(self) -> Option<usize> {
        if let Self::Moment(moment) = self { Some(moment) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum RunPhase {
    Running,
    Paused,
    /// Finished or stopped, with the verdict on its champion.
    Over(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvolveRequest {
    Evolve,
    CarryOn,
    /// Carry on from the run's champion, in the scene as it is now.
    CarryOver,
    Pause,
    Resume,
    Stop,
    Save,
    Show(Showing),
}

pub struct RunState<'a> {
    pub phase: &'a RunPhase,
    /// One line, and then any trouble.
    pub status: String,
    pub is_outdated: bool,
}

pub struct EvolvePanel<'a> {
    pub run: Option<RunState<'a>>,
    pub showing: Showing,
    pub has_brain: bool,
}

impl EvolvePanel<'_> {
    /// The controls and the status. A world with one way to search has no `method`.
    pub fn show(&self, ui: &mut Ui, pace: &mut Pace, method: Option<&mut Method>) -> Option<EvolveRequest> {
        let request = ui.horizontal_wrapped(|ui| self.controls(ui, pace, method)).inner;
        let Some(run) = &self.run else {
            ui.centered_and_justified(|ui| {
                ui.weak("Press Evolve to start from nothing,\nand watch the fitness climb here.")
            });
            return request;
        };
        if *run.phase == RunPhase::Running {
            ui.ctx().request_repaint();
        }
        let mut lines = run.status.lines();
        ui.add(Label::new(lines.next().unwrap_or_default()).truncate());
        lines.for_each(|trouble| drop(ui.colored_label(WARNING, trouble)));
        let offer = |ui: &mut Ui| {
            ui.colored_label(WARNING, "This run's scene has changed.");
            CARRY_OVER.button(ui)
        };
        request.or((run.is_outdated && ui.horizontal(offer).inner).then_some(EvolveRequest::CarryOver))
    }

    fn controls(&self, ui: &mut Ui, pace: &mut Pace, method: Option<&mut Method>) -> Option<EvolveRequest> {
        let mut request = None;
        let mut ask = |is_asked: bool, wanted| request = request.or(is_asked.then_some(wanted));
        let phase = self.run.as_ref().map(|run| run.phase);
        match phase {
            Some(RunPhase::Running) => {
                ask(PAUSE.button(ui), EvolveRequest::Pause);
                ask(STOP.button(ui), EvolveRequest::Stop);
            }
            Some(RunPhase::Paused) => {
                ask(RESUME.main_button(ui), EvolveRequest::Resume);
                ask(STOP.icon_button(ui), EvolveRequest::Stop);
                ask(EVOLVE.button(ui), EvolveRequest::Evolve);
            }
            None | Some(RunPhase::Over(_)) => {
                ask(EVOLVE.main_button(ui), EvolveRequest::Evolve);
                ask(ui.add_enabled_ui(self.has_brain, |ui| CARRY_ON.button(ui)).inner, EvolveRequest::CarryOn);
            }
        }
        if let Some(method) = method.filter(|_| phase != Some(&RunPhase::Running)) {
            let methods = Method::ALL;
            choose(ui, METHOD, method, methods, |method| (method.name().into(), method.about().into()));
        }
        let paces = [Pace::Narrated, Pace::Brisk, Pace::Full];
        choose(ui, PACE, pace, paces, Pace::describe);
        ask(ui.add_enabled_ui(self.has_brain, |ui| SAVE.icon_button(ui)).inner, EvolveRequest::Save);
        if self.run.is_some() && self.showing != Showing::Latest {
            ask(LATEST.icon_button(ui), EvolveRequest::Show(Showing::Latest));
        }
        request
    }
}
