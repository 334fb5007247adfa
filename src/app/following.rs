//! The open lesson, scene and brain follow their files. A file with a mistake leaves the last good version on show.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::time::common_conditions::on_timer;

use super::panels::help;
use super::prelude::*;
use super::{lessons, saving};
use crate::format::text::MAX_MEGABYTES;
use crate::store;

/// How often the files are read while the window is awake.
const INTERVAL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OpenFile {
    Lesson,
    Scene,
    /// The brains that the scene names.
    SceneBrains,
    /// A brain that was opened in place of the scene's own.
    Brain,
}

/// How much of the foot of the Edit tab the mistakes cover, in points.
#[derive(Default, Resource)]
pub struct CoveredByMistakes(pub f32);

#[derive(Default, Resource)]
pub struct Following(BTreeMap<OpenFile, Followed>);

#[derive(Default)]
struct Followed {
    /// With the hash of what each last held. A built-in brain's name is among them, and never has one.
    files: Vec<(PathBuf, Option<u64>)>,
    /// Why the last change could not be taken.
    problem: Option<Problem>,
}

impl Following {
    /// The files whose changes matter.
    #[cfg(not(target_family = "wasm"))]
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
    let (file, mut bytes) = (store::has_file(path).then(|| store::open(path))?.ok()?, Vec::new());
    file.take(MAX_MEGABYTES << 20).read_to_end(&mut bytes).ok()?;
    Some(xxhash_rust::xxh3::xxh3_64(&bytes))
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Following>()
        .init_resource::<CoveredByMistakes>()
        .add_systems(
            PreUpdate,
            reload.run_if(resource_exists::<Opened>.and_then(on_timer(INTERVAL))).in_set(AppSystems::Reload),
        )
        .add_systems(Update, list.in_set(AppSystems::Listen))
        .add_systems(Panels, show_mistakes.after(Area::Title).before(Area::Viewports));
}

/// Starts to follow what has been opened, and stops following what has been closed.
fn list(
    mut following: ResMut<Following>,
    teaching: Option<Res<Teaching>>,
    editing: Option<Res<Editing>>,
    players: Option<Res<Players>>,
) {
    for (file, paths) in [
        (OpenFile::Lesson, Vec::from_iter(teaching.and_then(|it| it.lesson.source.path.clone()))),
        (OpenFile::Scene, Vec::from_iter(editing.as_ref().and_then(|it| it.draft.source().path.clone()))),
        (OpenFile::SceneBrains, editing.as_ref().map(|it| it.brain_files()).unwrap_or_default()),
        (OpenFile::Brain, Vec::from_iter(players.and_then(|it| it.path.clone()))),
    ] {
        let followed = following.0.entry(file).or_default();
        if !followed.files.iter().map(|(path, _)| path).eq(&paths) {
            let files = paths.iter().map(|path| (path.clone(), hash(path))).collect();
            *followed = Followed { files, problem: None };
        }
    }
}

fn reload(
    (mut following, opened, machine): (ResMut<Following>, Res<Opened>, Res<Machine>),
    mut teaching: Option<ResMut<Teaching>>,
    mut editing: Option<ResMut<Editing>>,
    mut players: Option<ResMut<Players>>,
    (mut dialogs, mut actions, mut playback): (ResMut<Dialogs>, ResMut<Actions>, ResMut<Playback>),
) {
    for (&file, followed) in &mut following.0 {
        // A lesson can open another scene, and the user's answer is about this one.
        if file == OpenFile::Lesson && dialogs.is_asking() {
            continue;
        }
        // A conflict with unsaved edits is asked about until it is settled, and a mistake may be mended elsewhere.
        let draft = editing.as_ref().map(|it| &it.draft).filter(|_| file == OpenFile::Scene);
        let unsettled =
            draft.filter(|it| it.is_modified() || it.problem().is_some()).and_then(|it| it.source().path.clone());
        let Some(path) = followed.changed().or(unsettled.filter(|path| store::has_file(path))) else { continue };
        followed.problem = match (file, &mut teaching, &mut editing, &mut players) {
            (OpenFile::Lesson, Some(teaching), ..) => lessons::reload(&path, teaching, &mut actions).err(),
            (OpenFile::Scene, _, Some(editing), _) => saving::follow_file(editing, &mut dialogs).err(),
            (OpenFile::SceneBrains, _, Some(editing), _) => {
                editing.reload_brains();
                None
            }
            (OpenFile::Brain, .., Some(players)) => {
                let opened = Players::open(&opened, Some(&path), store::here(), machine.vectors);
                opened.map(|opened| **players = opened).map(|()| playback.restart()).err()
            }
            _ => None,
        };
    }
}

/// The mistakes lie on top of the Edit tab or the world, since nothing must move under a drag that has just made one.
fn show_mistakes(
    (ui, side, tab): (Res<WindowUi>, Option<Res<SideUi>>, Res<State<SideTab>>),
    (following, editing): (Res<Following>, Option<Res<Editing>>),
    mut covered: ResMut<CoveredByMistakes>,
) {
    let name = |file: &OpenFile| ["lesson", "scene", "scene", "brain"][*file as usize];
    let in_files = following.0.iter().filter_map(|(file, it)| Some((name(file), it.problem.as_ref()?.to_string())));
    let in_draft = editing.and_then(|it| Some(("scene", it.draft.problem()?.to_string())));
    let over_world = ui.available_rect_before_wrap().shrink2(egui::vec2(10.0, 3.0));
    let area = side.filter(|_| tab.0 == Tab::Edit).map_or(over_world, |side| side.max_rect());
    covered.0 = help::mistakes(ui.ctx(), area, &in_files.chain(in_draft).collect::<Vec<_>>());
}
