//! What lies over the window: questions, the file picker, the keys, and problems.

use std::path::PathBuf;

use bevy::prelude::*;

use super::actions::{Action, Actions, Notice};
use super::background::Workers;
use super::layout::WindowUi;
use super::machine::Machine;
use super::panels::help;
use super::panels::numbers::Refusal;
use super::panels::plots::Saving;
use super::picker::Picker;
use super::schedule::{AppSystems, Area, Panels};
use crate::jobs::export::Format;
use crate::store;

/// What to do with the user's answer.
type Reply<T> = Box<dyn FnOnce(T) -> Action + Send + Sync>;

pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// Each button's label, and what it does.
    pub answers: Vec<(&'static str, Action)>,
}

#[derive(Default, Resource)]
pub struct Dialogs {
    question: Option<Question>,
    /// What waits for a field that is being typed in to give up its text, and for how many more frames.
    after_typing: Option<(Action, u8)>,
    pub(super) picker: Picker,
    pub(super) with_path: Option<Reply<PathBuf>>,
    caption: Option<(String, Reply<String>)>,
    problem: Option<String>,
    pub shows_keys: bool,
}

pub(super) fn plugin(app: &mut App) {
    let picker = Picker::new(&app.world().resource::<Machine>().runs);
    app.insert_resource(Dialogs { picker, ..default() })
        .add_systems(Update, hear_problems.in_set(AppSystems::Show))
        .add_systems(Panels, (finish_typing, show).chain().in_set(Area::Dialogs));
}

impl Dialogs {
    /// Does an action once anything half typed has gone into the scene.
    pub fn after_typing(&mut self, action: Action) {
        self.after_typing = Some((action, 2));
    }

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn ask_caption(&mut self, reply: impl FnOnce(String) -> Action + Send + Sync + 'static) {
        self.caption = Some((String::new(), Box::new(reply)));
    }

    /// Whether the user has yet to answer, pick or read something.
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.caption.is_some() || self.problem.is_some() || self.picker.is_open()
    }

    pub fn pick_file(&mut self, reply: impl FnOnce(PathBuf) -> Action + Send + Sync + 'static) {
        self.with_path = Some(Box::new(reply));
        self.picker.ask_to_open();
    }

    /// The picker lists any `formats`, and asks before it returns a file that is already there.
    pub fn save_file(
        &mut self,
        name: String,
        formats: &[Format],
        reply: impl FnOnce(PathBuf) -> Action + Send + Sync + 'static,
    ) {
        self.with_path = Some(Box::new(reply));
        self.picker.ask_to_save(name, formats);
    }

    pub fn save_brain(&mut self, scene: &str, text: String) {
        self.save_file(format!("{scene}-brain.ron"), &[], |path| Action::call(move || store::replace(&path, text)));
    }
}

fn hear_problems(mut dialogs: ResMut<Dialogs>, mut notices: MessageReader<Notice>, workers: Res<Workers>) {
    let fault = "Some work in the background stopped on a fault in the program. What it had finished is kept.";
    for problem in notices.read().map(|notice| &*notice.0).chain(workers.take_fault().then_some(fault)) {
        dialogs.problem = Some(problem.into());
    }
}

fn finish_typing(ui: Res<WindowUi>, mut dialogs: ResMut<Dialogs>, mut actions: ResMut<Actions>) {
    let Some((action, frames)) = dialogs.after_typing.take() else { return };
    let focused = ui.memory(|memory| memory.focused());
    if frames == 0 || frames == 2 && focused.is_none() {
        return actions.push(action);
    }
    ui.memory_mut(|memory| focused.iter().for_each(|&field| memory.surrender_focus(field)));
    ui.ctx().request_repaint();
    dialogs.after_typing = Some((action, frames - 1));
}

fn show(ui: Res<WindowUi>, dialogs: ResMut<Dialogs>, mut actions: ResMut<Actions>) {
    let (context, dialogs) = (ui.ctx(), dialogs.into_inner());
    dialogs.shows_keys = dialogs.shows_keys && help::keys(context);
    if let Some(Refusal(cause)) = Refusal::take(context) {
        dialogs.problem = Some(cause);
    }
    dialogs.problem.take_if(|report| !help::problem(context, report));
    if let Some(plot) = Saving::take(context) {
        dialogs.save_file(plot.file_name(), &Format::PLOTS, |path| Action::call(move || plot.write(&path)));
    }
    if let Some(path) = dialogs.picker.show(context)
        && let Some(reply) = dialogs.with_path.take()
    {
        actions.push(reply(path));
    }
    if let Some(is_kept) = dialogs.caption.as_mut().and_then(|(text, _)| help::caption(context, text))
        && let Some((text, reply)) = dialogs.caption.take().filter(|_| is_kept)
    {
        actions.push(reply(text));
    }
    let labels: Vec<_> = dialogs.question.iter().flat_map(|it| &it.answers).map(|answer| answer.0).collect();
    if let Some(index) = dialogs.question.as_ref().and_then(|it| help::question(context, it.title, &it.text, &labels))
        && let Some(mut question) = dialogs.question.take()
    {
        actions.push(question.answers.swap_remove(index).1);
    }
}
