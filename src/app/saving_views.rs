//! The present view as a lesson's step.

use std::path::{Path, PathBuf};

use super::prelude::*;
use super::present_view::{PlayingBrain, PresentView};
use crate::format::BUILT_INS;
use crate::format::lesson::{Lesson, LessonStep};
use crate::store::{self, here};

/// A step that has yet to be given the names of its files.
struct NewStep {
    step: LessonStep,
    scene: Source,
    brain: PlayingBrain,
}

/// Asks for a caption, and adds the view after the present step of the user's lesson. With none open it starts one.
pub fn save_step(mut view: PresentView, editing: Option<Res<Editing>>, mut dialogs: ResMut<Dialogs>) -> Attempt {
    let refusal = |cause| Problem::with("This view cannot be a lesson's step", cause);
    let draft = &editing.as_ref().ok_or(refusal("it has no scene file"))?.draft;
    let is_stored = draft.source().path.is_some() || BUILT_INS.iter().any(|it| it.name == draft.source().name);
    let scene = draft.scene().filter(|_| is_stored && !draft.is_modified()).ok_or(refusal("save its scene first"))?;
    let new =
        NewStep { step: view.step(scene).map_err(refusal)?, scene: draft.source().clone(), brain: view.brain(scene) };
    view.playback.transport.playing = false;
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
        self.step.brain = match self.brain {
            PlayingBrain::ScenesOwn => None,
            PlayingBrain::BuiltIn(name) => Some(name.into()),
            PlayingBrain::Text(text) => Some(store::add_brain_beside(path, text)?),
        };
        let source = Lesson::with_step(lesson, index, &self.step)?;
        let lesson = Lesson::from_source(Source { name: path.display().to_string(), ..source })?;
        lesson.source.save_as(path, here())?;
        Ok(Teaching { lesson, index })
    }
}
