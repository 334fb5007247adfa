//! Waking the window when another program changes an open file.

use std::path::PathBuf;

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::following::Following;
use crate::app::prelude::*;
use crate::app::window::MustPoll;

#[derive(Default)]
struct FileWatcher {
    paths: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, watch_files);
}

fn watch_files(
    (following, editing, workers): (Res<Following>, Option<Res<Editing>>, Res<Workers>),
    mut files: Local<FileWatcher>,
    mut must_poll: ResMut<MustPoll>,
) {
    if !following.paths().eq(&files.paths) {
        files.paths = following.paths().cloned().collect();
        files.watcher = watch(&files.paths, workers.waker());
    }
    // A scene with a mistake may be mended in a file that is not there yet.
    let has_mistake = editing.is_some_and(|editing| editing.draft.problem().is_some());
    must_poll.0 = has_mistake || !files.paths.is_empty() && files.watcher.is_none();
}

/// Editors save by replacing a file, so its folder is watched.
fn watch(paths: &[PathBuf], wake: impl Fn() + Send + 'static) -> Option<RecommendedWatcher> {
    let files: Vec<_> = paths.iter().map(|path| path.canonicalize().ok()).collect::<Option<_>>()?;
    let folders: Vec<_> = files.iter().filter_map(|file| file.parent()).map(PathBuf::from).collect();
    let handler = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))) {
            wake();
        }
    };
    let mut watcher = notify::recommended_watcher(handler).ok()?;
    folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive)).ok().map(|()| watcher)
}
