//! Opening a scene, a maze, a lesson or a brain. One that has a mistake leaves everything as it was.

use std::path::{Path, PathBuf};

use super::opened::PendingView;
use super::panels::timeline::Alarm;
use super::prelude::*;
use crate::format::lesson::{Lesson, LessonStep};
use crate::format::{self, Bookmark, Bundle, Document, Draft, Folder, Scene};
use crate::sim::math::Seed;
use crate::store::here;

/// The text of a scene, a maze, a lesson or a bundle. `name` is a path, a built-in's name or a link.
pub fn find(name: &Path) -> Result<Source, Problem> {
    format::find_linked(name, here(), format::find_openable)
}

/// What a new scene starts as.
pub fn template(has_animats: bool) -> Source {
    let (tanks, animats) =
        (include_str!("../../assets/templates/tanks.ron"), include_str!("../../assets/templates/animats.ron"));
    Source::built_in("untitled", if has_animats { animats } else { tanks })
}

/// A bundle has been opened, from this file or else from a link.
#[derive(Message)]
pub struct BundleOpened(#[cfg_attr(not(target_family = "wasm"), expect(dead_code))] pub Option<PathBuf>);

/// Something that has been read and found good, and has only to be shown.
pub struct Opening {
    opened: Opened,
    players: Option<Players>,
    /// The scene's text, if it has one to edit.
    draft: Option<Draft>,
    teaching: Option<Teaching>,
    view: Option<LessonStep>,
    pub seed: Option<Seed>,
    is_bundle: bool,
    /// The file to list among the recent ones.
    path: Option<PathBuf>,
}

impl Opening {
    pub fn new(opened: Opened, machine: &Machine) -> Self {
        let players = Players::open(&opened, None, here(), machine.vectors).ok();
        Self { opened, players, draft: None, teaching: None, view: None, seed: None, is_bundle: false, path: None }
    }

    /// A scene, a maze, the first step of a lesson, or the place at which a bundle opens.
    pub fn read(source: Source, machine: &Machine) -> Result<Self, Problem> {
        let path = source.path.clone();
        let opening = match source.parse() {
            Ok(Document::Lesson(_)) => Self::of_step(Lesson::from_source(source)?, 0, machine)?,
            Ok(Document::Bundle(_)) => Self::of_bundle(&Bundle::from_source(&source)?, machine)?,
            _ if format::is_maze(&source) => {
                Self::new(Opened::Maze(source.stem(), format::read_maze(&source)?, source), machine)
            }
            _ => Self::of_draft(Draft::new(source), machine)?,
        };
        Ok(Self { path, ..opening })
    }

    fn of_bundle(bundle: &Bundle, machine: &Machine) -> Result<Self, Problem> {
        let opening = match &bundle.opens {
            Bookmark::Scene { brain, seed, .. } => {
                let (scene, brain) = (Self::read(bundle.subject()?, machine)?, brain.as_ref().map(Path::new));
                Self { seed: *seed, ..scene.with_brain(brain, bundle.source.folder(), machine)? }
            }
            Bookmark::View(view) => Self::of_view(view, &bundle.source, "opens", machine)?,
            Bookmark::Lesson { step, .. } => Self::of_step(Lesson::from_source(bundle.subject()?)?, step - 1, machine)?,
        };
        Ok(Self { is_bundle: true, ..opening })
    }

    pub fn of_draft(draft: Draft, machine: &Machine) -> Result<Self, Problem> {
        let scene = draft.scene().ok_or_else(|| draft.problem().cloned().expect("it has a scene or a problem"))?;
        let opening = Self::new(Opened::Scene(scene.clone()), machine);
        Ok(Self { draft: Some(draft), ..opening })
    }

    pub fn of_step(lesson: Lesson, index: usize, machine: &Machine) -> Result<Self, Problem> {
        let opening = Self::of_view(&lesson.steps[index], &lesson.source, &format!("steps.{index}"), machine)?;
        Ok(Self { teaching: Some(Teaching { lesson, index }), ..opening })
    }

    /// The view that is this `field` of a lesson or a bundle.
    fn of_view(view: &LessonStep, source: &Source, field: &str, machine: &Machine) -> Result<Self, Problem> {
        let (scene, brain) = view.files(source).map_err(|error| source.locate(error.inside(field)))?;
        let opening = Self::of_draft(Draft::new(scene), machine)?;
        let opening = opening.with_brain(brain.as_deref(), source.folder().base(), machine)?;
        Ok(Self { seed: Some(view.seed), view: Some(view.clone()), ..opening })
    }

    pub fn with_brain(self, brain: Option<&Path>, folder: Folder, machine: &Machine) -> Result<Self, Problem> {
        let players = brain.map(|_| Players::open(&self.opened, brain, folder, machine.vectors)).transpose()?;
        Ok(Self { players: players.or(self.players), ..self })
    }
}

pub fn show(
    In(opening): In<Opening>,
    (mut playback, mut shown, mut mode): (ResMut<Playback>, ResMut<Shown>, ResMut<NextState<Mode>>),
    (machine, mut tab): (Res<Machine>, ResMut<NextState<SideTab>>),
    mut commands: Commands,
) -> Attempt {
    let Opening { opened, players, draft, teaching, view, seed, is_bundle, path } = opening;
    path.iter().for_each(|path| machine.remember(path));
    (playback.seed, playback.alarm) = (seed.unwrap_or(playback.seed), Alarm::Off);
    playback.begin(view.as_ref().map_or(0, |view| view.game - 1));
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
    commands.remove_resource::<PendingView>();
    players.into_iter().for_each(|players| commands.insert_resource(players));
    draft.into_iter().for_each(|draft| commands.insert_resource(Editing::new(draft)));
    view.into_iter().for_each(|view| commands.insert_resource(PendingView(view)));
    if is_bundle {
        commands.remove_resource::<Teaching>();
        playback.holds_the_end = false;
        shown.extend([Panel::Hierarchy, Panel::Timeline]);
        commands.write_message(BundleOpened(path));
    }
    if is_bundle || teaching.is_some() {
        tab.set(SideTab(Tab::Agent));
    }
    teaching.into_iter().for_each(|teaching| commands.insert_resource(teaching));
    Ok(())
}

/// Opens a scene, a maze, a lesson or a bundle.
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
    commands.insert_resource(Players::open(&opened, brain.as_deref(), here(), machine.vectors)?);
    playback.restart();
    Ok(())
}
