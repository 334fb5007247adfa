//! The present view as a lesson's step.

use std::path::Path;

use bevy::prelude::*;

use super::Machine;
use super::dialogues::Dialogues;
use super::editing::Editing;
use super::layout::Shown;
use super::lessons::Teaching;
use super::live::Live;
use super::playback::Playback;
use super::view::Lens;
use crate::format::lesson::{Lesson, LessonStep, Panel, TimedWhatIf};
use crate::format::text::{Problem, Source};
use crate::format::{BUILT_INS, ShelfEntry};
use crate::sim::replay::Agents;
use crate::sim::tank::evaluator::Evaluator;
use crate::store;
use crate::store::here;

/// Asks for a caption, and adds the view after the present step of the user's lesson. With none open it starts one.
pub fn save_step(world: &mut World) -> Result<(), Problem> {
    let view = present_view(world)?;
    world.resource_mut::<Playback>().transport.playing = false;
    world.resource_mut::<Dialogues>().ask_caption(Box::new(move |world, caption| {
        let view = View { step: LessonStep { caption, ..view.step }, ..view };
        let open = world.get_resource::<Teaching>().and_then(|it| Some((it.lesson.source.path.clone()?, it.step + 1)));
        if let Some((path, index)) = open {
            // It is read again, since it may have been edited meanwhile.
            let lesson = Lesson::from_source(Source::read(&path, here())?)?;
            return view.add_to(world, &lesson.source, &path, index.min(lesson.steps.len()));
        }
        let start = move |world: &mut World, path: &Path| {
            let blank = Lesson::blank(&path.file_stem().unwrap_or_default().to_string_lossy());
            view.add_to(world, &Source::built_in("", &blank).placed_at(path, here())?, path, 0)
        };
        world.resource_mut::<Dialogues>().save_file("lesson.ron".into(), Box::new(start));
        Ok(())
    }));
    Ok(())
}

/// A step that has yet to be given the names of its files.
struct View {
    step: LessonStep,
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
    let brain = live.watched().agents().brain_text();
    let mut names = [None].into_iter().chain(ShelfEntry::of(scene.name()).map(|shelved| Some(&shelved.brain)));
    let open = |name: Option<&String>| Agents::open(scene, name.map(Path::new), here(), vectors);
    let name = names.find(|&name| open(name).is_ok_and(|agents| agents.brain_text() == brain));

    let mut changes: Vec<_> =
        live.changes().iter().map(|(at, what_if)| TimedWhatIf { at: *at, what_if: what_if.clone() }).collect();
    let other_games = Panel::OTHER_GAMES.into_iter().find(|it| it.1 == live.other_games() && live.beside.is_none());
    let step = LessonStep {
        brain: name.flatten().cloned(),
        seed: playback.seed,
        game: playback.game.saturating_add(1),
        animal: live.watched().agent() + 1,
        moment: live.steps(),
        zoom: Some(world.resource::<Lens>().zoom).filter(|&zoom| zoom > 1.0),
        play: playback.transport.playing.then_some(playback.transport.speed),
        what_if: changes.extract_if(.., |change| change.at == 0).last().map(|it| it.what_if).unwrap_or_default(),
        changes,
        fork: live.fork().filter(|&step| step > 0),
        show: world.resource::<Shown>().iter().copied().chain(other_games.map(|it| it.0)).collect(),
        ..LessonStep::default()
    };
    let agents = match (open(None)?, live.watched().agents()) {
        (Agents::Tanks(own), Agents::Tanks(shown)) => Agents::Tanks(Evaluator { task: own.task, ..shown }),
        (Agents::Animats(own, _), Agents::Animats(_, minds)) => Agents::Animats(own, minds),
        _ => return Err(refusal("its scene has changed")),
    };
    if step.replay(&agents).watched().state_hash() != live.watched().state_hash() {
        return Err(refusal(
            "the scene and brain alone do not lead to it, as when a brain is learning, or plays a stage of its run",
        ));
    }
    Ok(View { step, scene: draft.source().clone(), brain: name.is_none().then_some(brain) })
}

impl View {
    fn add_to(mut self, world: &mut World, lesson: &Source, path: &Path, index: usize) -> Result<(), Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        self.step.scene = self.scene.path.map_or(self.scene.name, |scene| store::named_from(folder, &scene));
        if let Some(brain) = self.brain {
            self.step.brain = Some(store::add_brain_beside(path, brain)?);
        }
        let source = Lesson::with_step(lesson, index, &self.step)?;
        let lesson = Lesson::from_source(Source { name: path.display().to_string(), ..source })?;
        lesson.source.save_as(path, here())?;
        world.insert_resource(Teaching { lesson, step: index });
        Ok(())
    }
}
