//! Opening a scene, a maze, a lesson or a brain. One that has a mistake leaves everything as it was.

use std::path::{Path, PathBuf};

use super::panels::timeline::Alarm;
use super::prelude::*;
use crate::format::lesson::Lesson;
use crate::format::{self, Document, Draft, LESSONS, Scene};
use crate::sim::learners::problems::MAZES;
use crate::sim::math::random::Seed;
use crate::store::{self, here};

/// The text of a scene, a maze or a lesson. `name` is a path, or a built-in's name.
pub fn find(name: &Path) -> Result<Source, Problem> {
    match MAZES.iter().chain(LESSONS).find(|known| name == Path::new(known.0) && !store::has_file(name)) {
        Some((name, text)) => Ok(Source::built_in(name, text)),
        None => Scene::find(name, here()),
    }
}

/// What a new scene starts as.
pub fn template(has_animats: bool) -> Source {
    let (tanks, animats) =
        (include_str!("../../assets/templates/tanks.ron"), include_str!("../../assets/templates/animats.ron"));
    Source::built_in("untitled", if has_animats { animats } else { tanks })
}

/// Something that has been read and found good, and has only to be shown.
pub struct Opening {
    opened: Opened,
    players: Option<Players>,
    /// The scene's text, if it has one to edit.
    draft: Option<Draft>,
    teaching: Option<Teaching>,
    pub seed: Option<Seed>,
    /// The file to list among the recent ones.
    path: Option<PathBuf>,
}

impl Opening {
    pub fn new(opened: Opened, machine: &Machine) -> Self {
        let players = Players::open(&opened, None, machine.vectors).ok();
        Self { opened, players, draft: None, teaching: None, seed: None, path: None }
    }

    /// A scene, a maze, or the first step of a lesson.
    pub fn read(source: Source, machine: &Machine) -> Result<Self, Problem> {
        let path = source.path.clone();
        let opening = if format::is_maze(&source) {
            Self::new(Opened::Maze(source.stem(), format::read_maze(&source)?), machine)
        } else if let Ok(Document::Lesson(_)) = source.parse() {
            Self::of_step(Lesson::from_source(source)?, 0, machine)?
        } else {
            Self::of_draft(Draft::new(source), machine)?
        };
        Ok(Self { path, ..opening })
    }

    pub fn of_draft(draft: Draft, machine: &Machine) -> Result<Self, Problem> {
        let scene = draft.scene().ok_or_else(|| draft.problem().cloned().expect("it has a scene or a problem"))?;
        let opening = Self::new(Opened::Scene(scene.clone()), machine);
        Ok(Self { draft: Some(draft), ..opening })
    }

    pub fn of_step(lesson: Lesson, index: usize, machine: &Machine) -> Result<Self, Problem> {
        let (step, source) = (&lesson.steps[index], &lesson.source);
        let (scene, brain) =
            step.files(source).map_err(|it| source.locate(it.inside(format_args!("steps.{index}"))))?;
        let opening = Self::of_draft(Draft::new(scene), machine)?.with_brain(brain.as_deref(), machine)?;
        Ok(Self { seed: Some(step.seed), teaching: Some(Teaching { lesson, index, is_new: true }), ..opening })
    }

    pub fn with_brain(self, brain: Option<&Path>, machine: &Machine) -> Result<Self, Problem> {
        let players = brain.map(|brain| Players::open(&self.opened, Some(brain), machine.vectors)).transpose()?;
        Ok(Self { players: players.or(self.players), ..self })
    }
}

pub fn show(
    In(opening): In<Opening>,
    (mut playback, mut shown, mut mode): (ResMut<Playback>, ResMut<Shown>, ResMut<NextState<Mode>>),
    (machine, mut tab): (Res<Machine>, ResMut<NextState<SideTab>>),
    mut commands: Commands,
) -> Attempt {
    let Opening { opened, players, draft, teaching, seed, path } = opening;
    path.iter().for_each(|path| machine.remember(path));
    (playback.seed, playback.alarm) = (seed.unwrap_or(playback.seed), Alarm::Off);
    playback.begin(teaching.as_ref().map_or(0, |teaching| teaching.step().game - 1));
    match &opened {
        Opened::Scene(Scene::Tanks(_)) => shown.suggest_lower(Panel::Evolution),
        Opened::Scene(Scene::Animats(scene)) if scene.changes.is_empty() => shown.suggest_lower(Panel::Inside),
        Opened::Scene(Scene::Animats(_)) => shown.suggest_lower(Panel::Learning),
        Opened::Maze(..) => {}
    }
    mode.set(opened.mode());
    commands.insert_resource(opened);
    commands.remove_resource::<Live>();
    commands.remove_resource::<Players>();
    commands.remove_resource::<Editing>();
    players.into_iter().for_each(|players| commands.insert_resource(players));
    draft.into_iter().for_each(|draft| commands.insert_resource(Editing::new(draft)));
    if let Some(teaching) = teaching {
        commands.insert_resource(teaching);
        tab.set(SideTab(Tab::Agent));
    }
    Ok(())
}

/// Opens a scene, a maze or a lesson.
pub fn open(In(source): In<Source>, machine: Res<Machine>, mut actions: ResMut<Actions>) -> Attempt {
    Opening::read(source, &machine).map(|opening| actions.run(show, opening))
}

/// The same for a path or a built-in's name, which is read only now.
pub fn open_name(In(name): In<PathBuf>, mut actions: ResMut<Actions>) -> Attempt {
    find(&name).map(|source| actions.run(open, source))
}

/// Plays a brain in the open scene. With none, it is the scene's own.
pub fn open_brain(
    In(brain): In<Option<PathBuf>>,
    (opened, machine): (Res<Opened>, Res<Machine>),
    mut playback: ResMut<Playback>,
    mut commands: Commands,
) -> Attempt {
    commands.insert_resource(Players::open(&opened, brain.as_deref(), machine.vectors)?);
    playback.restart();
    Ok(())
}
