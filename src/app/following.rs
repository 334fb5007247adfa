//! The open lesson, scene and brain follow their files. A file with a mistake leaves the last good version on show.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;

use super::Frame;
use super::dialogues::Dialogues;
use super::editing::{self, Editing, saving};
use super::lessons::{self, Teaching};
use super::opening::{self, OpenBrain};
use crate::format::text::{MAX_MEGABYTES, Problem};

/// How often the files are read while the window is awake.
const INTERVAL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Lesson,
    Scene,
    /// The brains that the scene names.
    SceneBrains,
    /// A brain that was opened in place of the scene's own.
    Brain,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Lesson, Self::Scene, Self::SceneBrains, Self::Brain];

    fn name(self) -> &'static str {
        match self {
            Self::Lesson => "lesson",
            Self::Scene | Self::SceneBrains => "scene",
            Self::Brain => "brain",
        }
    }

    fn paths(self, world: &World) -> Vec<PathBuf> {
        let editing = world.get_resource::<Editing>();
        Vec::from_iter(match self {
            Self::Lesson => world.get_resource::<Teaching>().and_then(|it| it.lesson.source.path.clone()),
            Self::Scene => editing.and_then(|it| it.draft.source().path.clone()),
            Self::SceneBrains => return editing.map(Editing::brain_files).unwrap_or_default(),
            Self::Brain => world.get_resource::<OpenBrain>().map(|it| it.0.clone()),
        })
    }

    fn reload(self, world: &mut World, path: &Path) -> Result<(), Problem> {
        match self {
            Self::Lesson => lessons::reload(world, path),
            Self::Scene => saving::follow_file(world),
            Self::SceneBrains => {
                world.resource_mut::<Editing>().reload_brains();
                Ok(())
            }
            Self::Brain => opening::open_brain(world, path),
        }
    }
}

#[derive(Default, Resource)]
pub struct Following(BTreeMap<Kind, Followed>);

#[derive(Default)]
struct Followed {
    /// With the hash of what each last held. A built-in brain's name is among them, and never has one.
    files: Vec<(PathBuf, Option<u64>)>,
    /// Why the last change could not be taken.
    problem: Option<Problem>,
}

impl Following {
    /// The files whose changes matter.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.values().flat_map(|it| &it.files).filter_map(|(path, hash)| hash.and(Some(path)))
    }
}

impl Followed {
    /// A file that has changed since the last call. One that is missing is being replaced, or may come back.
    fn changed(&mut self) -> Option<PathBuf> {
        let mut changed = None;
        for (path, known) in &mut self.files {
            if hash(path).is_some_and(|now| known.replace(now) != Some(now)) {
                changed = Some(path.clone());
            }
        }
        changed
    }
}

fn hash(path: &Path) -> Option<u64> {
    let (file, mut bytes) = (path.is_file().then(|| File::open(path))?.ok()?, Vec::new());
    file.take(MAX_MEGABYTES << 20).read_to_end(&mut bytes).ok()?;
    Some(xxhash_rust::xxh3::xxh3_64(&bytes))
}

pub fn plugin(app: &mut App) {
    let systems = (list, follow.run_if(on_timer(INTERVAL))).chain();
    app.init_resource::<Following>().add_systems(Update, systems.before(editing::apply).in_set(Frame::Listen));
}

/// Starts to follow what has been opened, and stops following what has been closed.
pub fn list(world: &mut World) {
    for kind in Kind::ALL {
        let paths = kind.paths(world);
        let followed = world.resource_mut::<Following>().into_inner().0.entry(kind).or_default();
        if !followed.files.iter().map(|(path, _)| path).eq(&paths) {
            let files = paths.iter().map(|path| (path.clone(), hash(path))).collect();
            *followed = Followed { files, problem: None };
        }
    }
}

fn follow(world: &mut World) {
    for kind in Kind::ALL {
        // A lesson can open another scene, and the user's answer is about this one.
        if kind == Kind::Lesson && world.resource::<Dialogues>().is_asking() {
            continue;
        }
        let changed = world.resource_mut::<Following>().0.entry(kind).or_default().changed();
        // A conflict with unsaved edits is asked about until it is settled, and a mistake may be mended elsewhere.
        let draft = world.get_resource::<Editing>().map(|it| &it.draft);
        let unsettled = draft.filter(|it| kind == Kind::Scene && (it.is_modified() || it.problem().is_some()));
        if let Some(path) = changed.or_else(|| unsettled?.source().path.clone().filter(|path| path.is_file())) {
            let problem = kind.reload(world, &path).err();
            world.resource_mut::<Following>().0.entry(kind).or_default().problem = problem;
            list(world);
        }
    }
}

/// What is wrong with each thing that is open, and what that thing is called.
pub fn mistakes(world: &World) -> Vec<(&'static str, &Problem)> {
    let in_draft = world.get_resource::<Editing>().and_then(|it| Some((Kind::Scene.name(), it.draft.problem()?)));
    let followed = world.resource::<Following>().0.iter();
    followed.filter_map(|(kind, it)| Some((kind.name(), it.problem.as_ref()?))).chain(in_draft).collect()
}
