//! Going through a lesson.

use std::path::{Path, PathBuf};

use super::evolution::Demonstrate;
use super::layout;
use super::opened::PendingView;
use super::opening::{self, Opening};
use super::panels::lesson::{LessonBar, LessonRequest};
use super::panels::transport::Transport;
use super::prelude::*;
use super::saving::unless_unsaved;
use crate::draw::palette::PANEL;
use crate::format::lesson::{Lesson, LessonStep};
use crate::format::references::copy_named_files;
use crate::store::here;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameSchedule::Begin, set_up.run_if(resource_exists::<PendingView>).after(Mode::Maze))
        .add_systems(Panels, bar.run_if(resource_exists::<Teaching>).in_set(Area::LessonBar));
}

/// Shows a step, once any unsaved edits are seen to.
fn go(lesson: &Lesson, index: usize) -> Action {
    let open = |In((lesson, index)), machine: Res<Machine>, mut actions: ResMut<Actions>| {
        Opening::of_step(lesson, index, &machine).map(|opening| actions.run(opening::show, opening))
    };
    unless_unsaved(|| Action::new::<In<(Lesson, usize)>, _>(open, (lesson.clone(), index)))
}

/// Takes the lesson's file as it now is. The step on show is set up again only if more than its caption has changed.
pub fn reload(path: &Path, teaching: &mut Teaching, actions: &mut Actions) -> Attempt {
    let lesson = Lesson::from_source(Source::read(path, here())?)?;
    let index = teaching.index.min(lesson.steps.len() - 1);
    let step = &lesson.steps[index];
    if *step != (LessonStep { caption: step.caption.clone(), ..teaching.step().clone() }) {
        actions.push(go(&lesson, index));
    }
    *teaching = Teaching { lesson, index };
    Ok(())
}

/// Saves the scene. But in a lesson from a bundle, with no edits to the scene, it asks which of the two is meant.
pub fn save_lesson_or(
    In(save_scene): In<Action>,
    (teaching, editing): (Option<Res<Teaching>>, Option<Res<Editing>>),
    (mut dialogs, mut actions): (ResMut<Dialogs>, ResMut<Actions>),
) -> Attempt {
    let is_edited = editing.is_some_and(|editing| editing.draft.is_modified());
    let Some(teaching) = teaching.filter(|it| it.lesson.source.bundled().is_some() && !is_edited) else {
        actions.push(save_scene);
        return Ok(());
    };
    let save_lesson = Action::new(save_copy, (teaching.lesson.source.clone(), teaching.index));
    dialogs.ask(Question {
        title: "What is to be saved?",
        text: "This lesson was shared with you. Its scenes and brains will be saved beside it.".into(),
        answers: vec![("The lesson", save_lesson), ("Only this scene", save_scene), ("Cancel", Action::nothing())],
    });
    Ok(())
}

fn save_copy(In((lesson, index)): In<(Source, usize)>, mut dialogs: ResMut<Dialogs>) -> Attempt {
    dialogs
        .save_file(format!("{}.ron", lesson.stem()), &[], move |path| Action::new(write_copy, (lesson, index, path)));
    Ok(())
}

fn write_copy(
    In((lesson, index, path)): In<(Source, usize, PathBuf)>,
    machine: Res<Machine>,
    mut actions: ResMut<Actions>,
) -> Attempt {
    let copy = Source { text: copy_named_files(&lesson, &path, here())?, ..lesson }.save_as(&path, here())?;
    machine.remember(&path);
    actions.push(go(&Lesson::from_source(copy)?, index));
    Ok(())
}

/// Sets the game that has just begun, and the panels, as the view has them.
fn set_up(
    (view, teaching): (Res<PendingView>, Option<Res<Teaching>>),
    (mut live, mut playback): (ResMut<Live>, ResMut<Playback>),
    (mut lens, mut shown): (ResMut<Lens>, ResMut<Shown>),
    mut demonstrations: MessageWriter<Demonstrate>,
    mut commands: Commands,
) {
    commands.remove_resource::<PendingView>();
    let step = &view.0;
    playback.transport = Transport { playing: step.play.is_some(), speed: step.play.unwrap_or(1.0) };
    playback.holds_the_end = teaching.is_some() && step.evolve.is_none();
    live.replay = step.replay(&live.watched().agents());
    lens.zoom = step.zoom.unwrap_or(1.0);
    *shown = Shown::of(step.show.iter().copied().filter(|panel| panel.other_games().is_none()));
    demonstrations.write_batch(step.evolve.map(Demonstrate));
}

fn bar(mut ui: ResMut<WindowUi>, teaching: Res<Teaching>, mut actions: ResMut<Actions>) {
    let Teaching { lesson, index, .. } = &*teaching;
    let bar =
        LessonBar { title: &lesson.title, caption: &teaching.step().caption, step: *index, steps: lesson.steps.len() };
    match egui::Panel::top("lesson").frame(layout::frame(PANEL, 14, 7)).show(&mut ui, |ui| bar.show(ui)).inner {
        Some(LessonRequest::Go(index)) => actions.push(go(lesson, index)),
        Some(LessonRequest::Close) => actions.run(close, ()),
        None => {}
    }
}

/// Leaves the lesson, if one is open. Its scene stays.
pub fn close(
    teaching: Option<Res<Teaching>>,
    (mut playback, mut shown): (ResMut<Playback>, ResMut<Shown>),
    mut commands: Commands,
) -> Attempt {
    if teaching.is_some() {
        commands.remove_resource::<Teaching>();
        playback.holds_the_end = false;
        shown.extend([Panel::Hierarchy, Panel::Timeline]);
    }
    Ok(())
}
