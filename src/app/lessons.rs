//! Going through a lesson.

use std::path::Path;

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

/// Sets the game that has just begun, and the panels, as the view has them.
fn set_up(
    (view, mut live, mut playback): (Res<PendingView>, ResMut<Live>, ResMut<Playback>),
    (mut lens, mut shown): (ResMut<Lens>, ResMut<Shown>),
    mut demonstrations: MessageWriter<Demonstrate>,
    mut commands: Commands,
) {
    commands.remove_resource::<PendingView>();
    let step = &view.0;
    playback.transport = Transport { playing: step.play.is_some(), speed: step.play.unwrap_or(1.0) };
    playback.holds_the_end = step.evolve.is_none();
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
