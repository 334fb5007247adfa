//! What lies over the window: the file picker, the keys, and problems.

use std::path::Path;

use bevy::prelude::*;
use egui::Context;
use egui_file_dialog::{DialogState, FileDialog, SaveExtension};

use super::Machine;
use crate::app::panels::help;
use crate::app::panels::numbers::Refusal;
use crate::app::panels::plots::Saving;
use crate::format::text::Problem;
use crate::jobs::export::Format;
use crate::store;

/// What to do with the path that the user picks.
type PathErrand = Box<dyn FnOnce(&mut World, &Path) -> Result<(), Problem> + Send + Sync>;

type CaptionErrand = Box<dyn FnOnce(&mut World, String) -> Result<(), Problem> + Send + Sync>;

pub type Errand = Box<dyn FnOnce(&mut World) -> Result<(), Problem> + Send + Sync>;

pub struct Question {
    title: &'static str,
    text: String,
    answers: Vec<(&'static str, Errand)>,
}

impl Question {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, answers: Vec::new() }
    }

    pub fn answer(
        mut self,
        label: &'static str,
        errand: impl FnOnce(&mut World) -> Result<(), Problem> + Send + Sync + 'static,
    ) -> Self {
        self.answers.push((label, Box::new(errand)));
        self
    }
}

#[derive(Resource)]
pub struct Dialogues {
    question: Option<Question>,
    /// What waits for a field that is being typed in to give up its text, and for how many more frames.
    waiting: Option<(Errand, u8)>,
    picker: FileDialog,
    errand: Option<PathErrand>,
    caption: Option<(String, CaptionErrand)>,
    problem: Option<String>,
    pub shows_keys: bool,
}

impl FromWorld for Dialogues {
    fn from_world(world: &mut World) -> Self {
        let runs = world.resource::<Machine>().runs.clone();
        let picker = FileDialog::new()
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
            .add_quick_access("overrule", |places| places.add_path("My runs", runs));
        Self { question: None, waiting: None, picker, errand: None, caption: None, problem: None, shows_keys: false }
    }
}

impl Dialogues {
    pub fn report(&mut self, problem: impl ToString) {
        self.problem = Some(problem.to_string());
    }

    /// Does an errand once anything half typed has gone into the scene.
    pub fn after_typing(&mut self, errand: impl FnOnce(&mut World) -> Result<(), Problem> + Send + Sync + 'static) {
        self.waiting = Some((Box::new(errand), 2));
    }

    pub fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    pub fn ask_caption(&mut self, errand: CaptionErrand) {
        self.caption = Some((String::new(), errand));
    }

    /// Whether the user has yet to answer, pick or read something.
    pub fn is_asking(&self) -> bool {
        self.question.is_some()
            || self.caption.is_some()
            || self.problem.is_some()
            || *self.picker.state() == DialogState::Open
    }

    pub fn pick_file(&mut self, errand: PathErrand) {
        self.errand = Some(errand);
        self.picker.pick_file();
    }

    pub fn save_brain(&mut self, scene: &str, text: String) {
        self.save_file(format!("{scene}-brain.ron"), Box::new(|_, path| store::replace(path, text)));
    }

    /// The picker asks before it returns a file that is already there.
    pub fn save_file(&mut self, name: String, errand: PathErrand) {
        self.save_as_one_of(&[], name, errand);
    }

    /// The picker lists the formats.
    pub fn save_as_one_of(&mut self, formats: &[Format], name: String, errand: PathErrand) {
        let extension = |format: &Format| SaveExtension {
            id: egui::Id::new(format.extension()),
            name: format.extension().to_uppercase(),
            file_extension: format.extension().into(),
        };
        self.errand = Some(errand);
        self.picker.config_mut().save_extensions = formats.iter().map(extension).collect();
        self.picker.config_mut().default_file_name = name;
        self.picker.save_file();
    }
}

/// Does something for the user, and tells them if it fails.
pub fn attempt(world: &mut World, action: impl FnOnce(&mut World) -> Result<(), Problem>) {
    if let Err(problem) = action(world) {
        world.resource_mut::<Dialogues>().report(problem);
    }
}

/// Does what the file picker was opened for.
pub fn picked(world: &mut World, path: &Path) {
    if let Some(errand) = world.resource_mut::<Dialogues>().errand.take() {
        attempt(world, |world| errand(world, path));
    }
}

fn finish_typing(world: &mut World, context: &Context) {
    let Some((errand, frames)) = world.resource_mut::<Dialogues>().waiting.take() else { return };
    let focused = context.memory(|memory| memory.focused());
    if frames == 0 || frames == 2 && focused.is_none() {
        return attempt(world, errand);
    }
    context.memory_mut(|memory| focused.iter().for_each(|&field| memory.surrender_focus(field)));
    context.request_repaint();
    world.resource_mut::<Dialogues>().waiting = Some((errand, frames - 1));
}

pub fn show(world: &mut World, context: &Context) {
    finish_typing(world, context);
    let mut dialogues = world.resource_mut::<Dialogues>();
    dialogues.shows_keys = dialogues.shows_keys && help::keys(context);
    Refusal::take(context).into_iter().for_each(|Refusal(cause)| dialogues.report(cause));
    dialogues.problem.take_if(|report| !help::problem(context, report));
    if let Some(plot) = Saving::take(context) {
        dialogues.save_file(plot.file_name(), Box::new(move |_, path| plot.write(path)));
    }
    dialogues.picker.update(context);
    if let Some(path) = dialogues.picker.take_picked() {
        picked(world, &path);
    }
    let caption = &mut world.resource_mut::<Dialogues>().into_inner().caption;
    if let Some(is_kept) = caption.as_mut().and_then(|(text, _)| help::caption(context, text))
        && let Some((text, errand)) = caption.take().filter(|_| is_kept)
    {
        attempt(world, |world| errand(world, text));
    }
    let question = &mut world.resource_mut::<Dialogues>().into_inner().question;
    let labels: Vec<_> = question.iter().flat_map(|question| &question.answers).map(|answer| answer.0).collect();
    if let Some(index) = question.as_ref().and_then(|it| help::question(context, it.title, &it.text, &labels))
        && let Some(mut question) = question.take()
    {
        attempt(world, question.answers.swap_remove(index).1);
    }
}
