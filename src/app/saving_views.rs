//! The present view as a lesson's step.

use std::path::{Path, PathBuf};

use super::prelude::*;
use crate::format::lesson::{Lesson, LessonStep, TimedWhatIf};
use crate::format::{BUILT_INS, ShelfEntry};
use crate::sim::replay::Agents;
use crate::sim::tank::evaluator::Evaluator;
use crate::store::{self, here};

/// A step that has yet to be given the names of its files.
struct NewStep {
    step: LessonStep,
    scene: Source,
    /// The text of a brain that has no name.
    brain: Option<String>,
}

/// Asks for a caption, and adds the view after the present step of the user's lesson. With none open it starts one.
pub fn save_step(
    (live, editing): (Option<Res<Live>>, Option<Res<Editing>>),
    (lens, shown, machine): (Res<Lens>, Res<Shown>, Res<Machine>),
    (mut playback, mut dialogs): (ResMut<Playback>, ResMut<Dialogs>),
) -> Attempt {
    let refusal = |cause| Problem::with("This view cannot be a lesson's step", cause);
    let (Some(live), Some(Editing { draft, .. })) = (live, editing.as_deref()) else {
        return Err(refusal("it has no scene file"));
    };
    let is_stored = draft.source().path.is_some() || BUILT_INS.iter().any(|it| it.name == draft.source().name);
    let scene = draft.scene().filter(|_| is_stored && !draft.is_modified()).ok_or(refusal("save its scene first"))?;

    let brain = live.watched().agents().brain_text();
    let mut names = [None].into_iter().chain(ShelfEntry::of(scene.name()).map(|shelved| Some(&shelved.brain)));
    let open = |name: Option<&String>| Agents::open(scene, name.map(Path::new), here(), machine.vectors);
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
        zoom: Some(lens.zoom).filter(|&zoom| zoom > 1.0),
        play: playback.transport.playing.then_some(playback.transport.speed),
        what_if: changes.extract_if(.., |change| change.at == 0).last().map(|it| it.what_if).unwrap_or_default(),
        changes,
        fork: live.fork().filter(|&step| step > 0),
        show: shown.iter().copied().chain(other_games.map(|it| it.0)).collect(),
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
    let new = NewStep { step, scene: draft.source().clone(), brain: name.is_none().then_some(brain) };
    playback.transport.playing = false;
    dialogs.ask_caption(move |caption| {
        Action::new(choose_lesson, NewStep { step: LessonStep { caption, ..new.step }, ..new })
    });
    Ok(())
}

fn choose_lesson(
    In(new): In<NewStep>,
    teaching: Option<Res<Teaching>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) -> Attempt {
    match teaching.and_then(|it| Some((it.lesson.source.path.clone()?, it.index + 1))) {
        Some((path, index)) => {
            // It is read again, since it may have been edited meanwhile.
            let lesson = Lesson::from_source(Source::read(&path, here())?)?;
            commands.insert_resource(new.add_to(&lesson.source, &path, index.min(lesson.steps.len()))?);
        }
        None => dialogs.save_file("lesson.ron".into(), &[], |path| Action::new(start_lesson, (new, path))),
    }
    Ok(())
}

fn start_lesson(In((new, path)): In<(NewStep, PathBuf)>, mut commands: Commands) -> Attempt {
    let blank = Lesson::blank(&path.file_stem().unwrap_or_default().to_string_lossy());
    commands.insert_resource(new.add_to(&Source::built_in("", &blank).placed_at(&path, here())?, &path, 0)?);
    Ok(())
}

impl NewStep {
    fn add_to(mut self, lesson: &Source, path: &Path, index: usize) -> Result<Teaching, Problem> {
        let folder = path.parent().unwrap_or(Path::new(""));
        self.step.scene = self.scene.path.map_or(self.scene.name, |scene| store::named_from(folder, &scene));
        if let Some(brain) = self.brain {
            self.step.brain = Some(store::add_brain_beside(path, brain)?);
        }
        let source = Lesson::with_step(lesson, index, &self.step)?;
        let lesson = Lesson::from_source(Source { name: path.display().to_string(), ..source })?;
        lesson.source.save_as(path, here())?;
        Ok(Teaching { lesson, index, is_new: false })
    }
}
