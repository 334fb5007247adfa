//! Starting, steering and keeping a run.

use std::time::Duration;

use clap::ValueEnum;
use egui::{Key, Label, Modifiers, RichText, Ui};
use egui_phosphor::fill as icon;

use super::curve;
use super::widgets::{Control, choose, count};
use crate::evolve::{Method, Trainer};
use crate::tank::trials::Score;

pub const EVOLVE: Control = Control::new("Evolve", icon::DNA, Key::E, "Evolve a new brain from nothing");
pub const CARRY_ON: Control = Control::new("Carry on", icon::TREND_UP, Key::C, "Train the brain in the arena further");
pub const PAUSE: Control = Control::new("Pause run", icon::PAUSE, Key::P, "Pause or resume evolution");
const RESUME: Control = Control { label: "Resume", icon: icon::PLAY, ..PAUSE };
pub const STOP: Control = Control::new("Stop", icon::STOP, Key::X, "Stop evolution, and keep its champion");
pub const LATEST: Control = Control::new("Latest", icon::FAST_FORWARD, Key::L, "Go back to the latest champion");
pub const METHOD: Control = Control::new("Method", "", Key::M, "Choose how to search");
pub const PACE: Control = Control::new("Pace", "", Key::F, "Choose how fast evolution runs; it changes no result");
pub const SAVE: Control =
    Control::new("Save brain", icon::FLOPPY_DISK, Key::S, "Save the brain in the arena").with(Modifiers::COMMAND);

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub method: Method,
    pub pace: Pace,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Running,
    Paused,
    /// Finished or stopped, with the champion's fresh games.
    Over(Score),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Evolve,
    CarryOn,
    Pause,
    Resume,
    Stop,
    Save,
    /// Play the champion of a moment, or else the latest.
    Show(Option<usize>),
}

pub struct EvolvePanel<'a> {
    pub run: Option<(&'a Trainer, &'a Phase)>,
    /// The moment whose champion is in the arena, unless that is the latest.
    pub moment: Option<usize>,
    pub has_brain: bool,
}

impl EvolvePanel<'_> {
    pub fn show(&self, ui: &mut Ui, choices: &mut Choices) -> Option<Request> {
        let mut request = ui.horizontal_wrapped(|ui| self.controls(ui, choices)).inner;
        let Some((trainer, phase)) = self.run else {
            ui.centered_and_justified(|ui| {
                ui.weak("Press Evolve to train a new tank from nothing,\nand watch its fitness climb here.")
            });
            return request;
        };
        ui.add(Label::new(status(trainer, phase)).truncate());
        request = request.or(curve::show(ui, trainer, self.moment).map(|moment| Request::Show(Some(moment))));
        request
    }

    fn controls(&self, ui: &mut Ui, choices: &mut Choices) -> Option<Request> {
        let mut request = None;
        let mut ask = |is_asked: bool, wanted| request = request.or(is_asked.then_some(wanted));
        let phase = self.run.map(|(_, phase)| phase);
        match phase {
            Some(Phase::Running) => {
                ask(PAUSE.button(ui), Request::Pause);
                ask(STOP.button(ui), Request::Stop);
            }
            Some(Phase::Paused) => {
                ask(RESUME.main_button(ui), Request::Resume);
                ask(STOP.icon_button(ui), Request::Stop);
                ask(EVOLVE.button(ui), Request::Evolve);
            }
            None | Some(Phase::Over(_)) => {
                ask(EVOLVE.main_button(ui), Request::Evolve);
                ask(ui.add_enabled_ui(self.has_brain, |ui| CARRY_ON.button(ui)).inner, Request::CarryOn);
            }
        }
        if phase != Some(&Phase::Running) {
            let methods = Method::value_variants().iter().copied();
            choose(ui, METHOD, &mut choices.method, methods, |method| (method.name(), method.about()));
        }
        let paces = [Pace::Narrated, Pace::Brisk, Pace::Full];
        choose(ui, PACE, &mut choices.pace, paces, Pace::describe);
        ask(ui.add_enabled_ui(self.has_brain, |ui| SAVE.icon_button(ui)).inner, Request::Save);
        if self.moment.is_some() {
            ask(LATEST.icon_button(ui), Request::Show(None));
        }
        request
    }
}

fn status(trainer: &Trainer, phase: &Phase) -> RichText {
    let (job, state) = (trainer.job(), trainer.state());
    let stage = trainer.stages().get(state.stage).map_or("", |stage| &stage.label);
    let progress = format!("{} of {} games, seed {}", count(state.games), count(job.settings.games), job.seed);
    RichText::new(match phase {
        Phase::Running => format!("Training {stage}: {progress}"),
        Phase::Paused => format!("Paused at {progress}"),
        Phase::Over(fresh) => format!(
            "{}: training fitness {:.3}, fresh {:.3}; it {} in {:.0}% of games",
            if trainer.is_done() { "Done" } else { "Stopped" },
            state.training_fitness,
            fresh.fitness(),
            job.task.goal.success(),
            100.0 * fresh.success_rate(),
        ),
    })
}
