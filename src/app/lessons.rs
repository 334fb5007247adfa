//! Going through a lesson, and saving the present view as a step of one.

use std::path::Path;

use bevy::prelude::*;
use egui::Ui;

use super::dialogues::{self, Dialogues};
use super::editing::Editing;
use super::editing::saving::unless_unsaved;
use super::layout::{Shown, Side};
use super::live::Live;
use super::opening::{self, Opened};
use super::playback::{self, Playback};
use super::view::Lens;
use super::{Machine, animats, tanks};
use crate::files::{self, Problem, Source};
use crate::panels::lesson::{LessonBar, Request};
use crate::panels::timeline::Alarm;
use crate::panels::toolbar::Tab;
use crate::panels::transport::Transport;
use crate::scene::lesson::{Change, Lesson, Panel, Step};
use crate::scene::{BUILT_INS, Draft, Scene, Shelved};
use crate::study::Cast;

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
    let flawed = |flaw: files::Flaw| lesson.source.locate(flaw.inside(format_args!("steps.{index}")));
    let (scene, brain) = step.files(&lesson.source).map_err(flawed)?;
    world.resource_mut::<Playback>().seed = step.seed;
    opening::edit(world, Draft::new(scene))?;
    opening::cast(world, brain.as_deref())?;
    direct(world, step);
    world.insert_resource(Teaching { lesson, step: index });
    Ok(())
}

/// Sets the open scene's game and the panels as a step has them.
fn direct(world: &mut World, step: &Step) {
    let mut playback = world.resource_mut::<Playback>();
    playback.transport = Transport { playing: step.play.is_some(), speed: step.play.unwrap_or(1.0) };
    (playback.alarm, playback.holds_the_end) = (Alarm::Off, step.evolve.is_none());
    playback.begin(step.game - 1);
    playback::settle(world);
    let mut live = world.resource_mut::<Live>();
    (live.session, live.spawned) = (step.session(&live.take().cast()), None);
    playback::settle(world);
    world.resource_mut::<Lens>().zoom = step.zoom.unwrap_or(1.0);
    world.insert_resource(Side(Tab::Agent));
    world.insert_resource(Shown::of(step.show.iter().copied().filter(|panel| panel.company().is_none())));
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
        Some(Request::Go(index)) => {
            let lesson = lesson.clone();
            dialogues::attempt(world, |world| go(world, lesson, index));
        }
        Some(Request::Close) => {
            world.remove_resource::<Teaching>();
            world.resource_mut::<Playback>().holds_the_end = false;
            world.resource_mut::<Shown>().extend([Panel::Hierarchy, Panel::Timeline]);
        }
        None => {}
    }
}

/// Asks for a caption, and adds the view after the present step of the user's lesson. With none open it starts one.
pub fn save_step(world: &mut World) -> Result<(), Problem> {
    let view = present_view(world)?;
    world.resource_mut::<Playback>().transport.playing = false;
    world.resource_mut::<Dialogues>().ask_caption(Box::new(move |world, caption| {
        let view = View { step: Step { caption, ..view.step }, ..view };
        let open = world.get_resource::<Teaching>().and_then(|it| Some((it.lesson.source.path.clone()?, it.step + 1)));
        if let Some((path, index)) = open {
            // It is read again, since it may have been edited meanwhile.
            let lesson = Lesson::from_source(Source::read(&path)?)?;
            return view.add_to(world, &lesson.source, &path, index.min(lesson.steps.len()));
        }
        let start = move |world: &mut World, path: &Path| {
            let blank = Lesson::blank(&path.file_stem().unwrap_or_default().to_string_lossy());
            view.add_to(world, &Source { path: Some(path.into()), ..Source::built_in("", &blank) }, path, 0)
        };
        world.resource_mut::<Dialogues>().save_file("lesson.ron".into(), Box::new(start));
        Ok(())
    }));
    Ok(())
}

/// A step that has yet to be given the names of its files.
struct View {
    step: Step,
    scene: Source,
    /// The text of a brain that has no name.
    brain: Option<String>,
}

fn present_view(world: &World) -> Result<View, Problem> {
    let refusal = |cause| Problem::with("This view cannot be a lesson's step", cause);
    let (Some(live), Some(Editing { draft, .. })) = (world.get_resource::<Live>(), world.get_resource()) else {
        return Err(refusal("it has no scene file"));
    };
    let is_stored = draft.source().path.is_some() || BUILT_INS.iter().any(|it| it.name == draft.source().name);
    let scene = draft.scene().filter(|_| is_stored && !draft.is_modified()).ok_or(refusal("save its scene first"))?;

    let (playback, vectors) = (world.resource::<Playback>(), world.resource::<Machine>().vectors);
    let brain = live.take().cast().brain_text();
    let mut names = [None].into_iter().chain(Shelved::of(scene.name()).map(|shelved| Some(&shelved.brain)));
    let open = |name: Option<&String>| Cast::open(scene, name.map(Path::new), vectors);
    let name = names.find(|&name| open(name).is_ok_and(|cast| cast.brain_text() == brain));

    let mut changes: Vec<_> =
        live.changes().iter().map(|(at, what_if)| Change { at: *at, what_if: what_if.clone() }).collect();
    let company = Panel::COMPANIES.into_iter().find(|it| it.1 == live.company() && live.beside.is_none());
    let step = Step {
        brain: name.flatten().cloned(),
        seed: playback.seed,
        game: playback.game.saturating_add(1),
        animal: live.take().agent() + 1,
        moment: live.steps(),
        zoom: Some(world.resource::<Lens>().zoom).filter(|&zoom| zoom > 1.0),
        play: playback.transport.playing.then_some(playback.transport.speed),
        what_if: changes.extract_if(.., |change| change.at == 0).last().map(|it| it.what_if).unwrap_or_default(),
        changes,
        fork: live.fork().filter(|&step| step > 0),
        show: world.resource::<Shown>().iter().copied().chain(company.map(|it| it.0)).collect(),
        ..Step::default()
    };
    let cast = match (open(None)?, live.take().cast()) {
        (Cast::Tanks(own), Cast::Tanks(shown)) => Cast::Tanks(crate::tank::trials::Ground { task: own.task, ..shown }),
        (Cast::Animats(own, _), Cast::Animats(_, minds)) => Cast::Animats(own, minds),
        _ => return Err(refusal("its scene has changed")),
    };
    if step.session(&cast).take().state_hash() != live.take().state_hash() {
        return Err(refusal(
            "the scene and brain alone do not lead to it, as when a brain is still learning or evolving",
        ));
    }
    Ok(View { step, scene: draft.source().clone(), brain: name.is_none().then_some(brain) })
}

impl View {
    fn add_to(mut self, world: &mut World, lesson: &Source, path: &Path, index: usize) -> Result<(), Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        self.step.scene = self.scene.path.map_or(self.scene.name, |scene| files::named_from(folder, &scene));
        if let Some(brain) = self.brain {
            self.step.brain = Some(files::add_brain_beside(path, brain)?);
        }
        let source = Lesson::with_step(lesson, index, &self.step)?;
        let lesson = Lesson::from_source(Source { name: path.display().to_string(), ..source })?;
        lesson.source.save_as(path)?;
        world.insert_resource(Teaching { lesson, step: index });
        Ok(())
    }
}
