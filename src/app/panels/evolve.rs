//! Starting, steering and keeping a run.

use std::time::Duration;

use egui::{Key, Label, Modifiers, Ui};
use egui_phosphor::fill as icon;

use super::widgets::{Control, choose};
use crate::draw::palette::WARNING;
use crate::sim::evolve::Method;

pub(super) const EVOLVE: Control = Control::new("Evolve", icon::DNA, Key::E, "Evolve a new brain from nothing");
pub(super) const CARRY_ON: Control =
    Control::new("Carry on", icon::TREND_UP, Key::C, "Train the brain that is playing further");
const CARRY_OVER: Control = Control::new(
    "Carry on in the new one",
    icon::TREND_UP,
    Key::O,
    "Train its champion further in the scene as it is now",
);
pub(super) const PAUSE: Control = Control::new("Pause run", icon::PAUSE, Key::P, "Pause or resume evolution");
const RESUME: Control = Control { label: "Resume", icon: icon::PLAY, ..PAUSE };
pub(super) const STOP: Control = Control::new("Stop", icon::STOP, Key::X, "Stop evolution, and keep its champion");
pub(super) const LATEST: Control = Control::new("Latest", icon::FAST_FORWARD, Key::L, "Go back to the latest champion");
pub(super) const METHOD: Control = Control::new("Method", "", Key::M, "Choose how to search");
pub(super) const PACE: Control =
    Control::new("Pace", "", Key::F, "Choose how fast evolution runs; it changes no result");
pub(super) const SAVE: Control =
    Control::new("Save brain", icon::FLOPPY_DISK, Key::B, "Save the brain that is playing").with(Modifiers::COMMAND);

/// How much a run is slowed down so that it can be watched. This changes no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// A run takes at least a minute, which is time enough to talk through it.
    #[default]
    Narrated,
    /// A run takes at least 15 seconds.
    Brisk,
    /// A run goes as fast as all cores allow.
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

/// Which of a run's champions is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// None of them is, since another brain has been opened.
    None,
    /// The newest is, and each new one takes its place.
    Latest,
    /// The one at this index of the run's curve is.
    Moment(usize),
}

impl Showing {
    /// The index in the run's curve, if an earlier champion was chosen.
    pub fn moment(self) -> Option<usize> {
        if let Self::Moment(moment) = self { Some(moment) } else { None }
    }
}

/// Whether a run is at work, which decides the buttons that are offered.
#[derive(Clone, Debug, PartialEq)]
pub enum RunPhase {
    /// It is playing games.
    Running,
    /// It can be resumed.
    Paused,
    /// It has finished or been stopped, with this verdict on its champion.
    Over(String),
}

/// What the user has asked of the Evolution panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvolveRequest {
    /// Start a run from random brains.
    Evolve,
    /// Start a run from the brain that is playing.
    CarryOn,
    /// Start a run from this run's champion, in the scene as it is now.
    CarryOver,
    /// Hold the run where it is.
    Pause,
    /// Go on with a paused run.
    Resume,
    /// End the run early, and keep its champion.
    Stop,
    /// Write the brain that is playing to a file.
    Save,
    /// Play another of the run's champions.
    Show(Showing),
}

/// What the panel tells of the present run.
pub struct RunState<'a> {
    /// Whether it is at work.
    pub phase: &'a RunPhase,
    /// A line on its progress, and then a line for each warning.
    pub status: String,
    /// Whether the scene has been edited since the run began.
    pub is_outdated: bool,
}

/// The part of the Evolution panel that both worlds share.
pub struct EvolvePanel<'a> {
    /// It is `None` until a run has been started.
    pub run: Option<RunState<'a>>,
    /// Which of the run's champions is playing.
    pub showing: Showing,
    /// Whether a trained brain is playing, which can be saved or trained further.
    pub has_brain: bool,
}

impl EvolvePanel<'_> {
    /// Shows the controls and the status. A world with only one way to search has no `method`.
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
