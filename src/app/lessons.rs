//! Going through a lesson.

use std::path::Path;

use bevy::prelude::*;
use egui::Ui;

use super::editing::saving::unless_unsaved;
use super::layout::{Shown, Side};
use super::live::Live;
use super::opening::{self, Opened};
use super::playback::{self, Playback};
use super::view::Lens;
use super::{animats, dialogues, tanks};
use crate::app::panels::lesson::{LessonBar, LessonRequest};
use crate::app::panels::timeline::Alarm;
use crate::app::panels::toolbar::Tab;
use crate::app::panels::transport::Transport;
use crate::format::lesson::{Lesson, LessonStep, Panel};
use crate::format::text::{self, Problem, Source};
use crate::format::{Draft, Scene};
use crate::store::here;

#[derive(Resource)]
pub struct Teaching {
    pub lesson: Lesson,
    pub step: usize,
}

/// Shows a step, once any unsaved edits are seen to.
pub fn go(world: &mut World, lesson: Lesson, index: usize) -> Result<(), Problem> {
    unless_unsaved(world, move |world| show(world, lesson.clone(), index))
}

pub fn show(world: &mut World, lesson: Lesson, index: usize) -> Result<(), Problem> {
    let step = &lesson.steps[index];
    let flawed = |flaw: text::FieldError| lesson.source.locate(flaw.inside(format_args!("steps.{index}")));
    let (scene, brain) = step.files(&lesson.source).map_err(flawed)?;
    world.resource_mut::<Playback>().seed = step.seed;
    opening::edit(world, Draft::new(scene))?;
    opening::agents(world, brain.as_deref())?;
    direct(world, step);
    world.insert_resource(Teaching { lesson, step: index });
    Ok(())
}

/// Takes the lesson's file as it now is. The step on show is set up again only if more than its caption has changed.
pub fn reload(world: &mut World, path: &Path) -> Result<(), Problem> {
    let lesson = Lesson::from_source(Source::read(path, here())?)?;
    let teaching = world.resource::<Teaching>();
    let index = teaching.step.min(lesson.steps.len() - 1);
    let (old, new) = (&teaching.lesson.steps[teaching.step], &lesson.steps[index]);
    let is_same_view = *new == LessonStep { caption: new.caption.clone(), ..old.clone() };
    world.insert_resource(Teaching { lesson: lesson.clone(), step: index });
    if is_same_view { Ok(()) } else { go(world, lesson, index) }
}

/// Sets the open scene's game and the panels as a step has them.
fn direct(world: &mut World, step: &LessonStep) {
    let mut playback = world.resource_mut::<Playback>();
    playback.transport = Transport { playing: step.play.is_some(), speed: step.play.unwrap_or(1.0) };
    (playback.alarm, playback.holds_the_end) = (Alarm::Off, step.evolve.is_none());
    playback.begin(step.game - 1);
    playback::settle(world);
    let mut live = world.resource_mut::<Live>();
    (live.replay, live.spawned) = (step.replay(&live.watched().agents()), None);
    playback::settle(world);
    world.resource_mut::<Lens>().zoom = step.zoom.unwrap_or(1.0);
    world.insert_resource(Side(Tab::Agent));
    world.insert_resource(Shown::of(step.show.iter().copied().filter(|panel| panel.other_games().is_none())));
    match (step.evolve, world.resource::<Opened>()) {
        (Some(method), Opened::Scene(Scene::Tanks(_))) => tanks::evolution::demonstrate(world, method),
        (Some(_), _) => animats::evolution::demonstrate(world),
        (None, _) => {}
    }
}

pub fn bar(world: &mut World, ui: &mut Ui) {
    let Teaching { lesson, step } = world.resource::<Teaching>();
    let caption = &lesson.steps[*step].caption;
    match (LessonBar { title: &lesson.title, caption, step: *step, steps: lesson.steps.len() }).show(ui) {
        Some(LessonRequest::Go(index)) => {
            let lesson = lesson.clone();
            dialogues::attempt(world, |world| go(world, lesson, index));
        }
        Some(LessonRequest::Close) => close(world),
        None => {}
    }
}

/// Leaves the lesson, if one is open. Its scene stays.
pub fn close(world: &mut World) {
    if world.remove_resource::<Teaching>().is_some() {
        world.resource_mut::<Playback>().holds_the_end = false;
        world.resource_mut::<Shown>().extend([Panel::Hierarchy, Panel::Timeline]);
    }
}
