//! A window draws nothing while nothing happens in it, or nobody can see it. Input wakes it, and so do background work
//! and a change to an open file.

use std::path::PathBuf;
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::window::{RequestRedraw, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::app::following::Following;
use crate::app::prelude::*;

/// For this many slow frames after anything has happened, edits are still autosaved and the open files are read.
const SLOW_FRAMES: u8 = 5;
const SLOW_FRAME: Duration = Duration::from_millis(250);
const SLEEP: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct FileWatcher {
    paths: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

pub(super) fn plugin(app: &mut App) {
    let connect = |proxy: Res<EventLoopProxyWrapper>, workers: Res<Workers>| {
        let proxy = proxy.clone();
        workers.wake_with(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    };
    app.add_systems(Startup, connect).add_systems(PreUpdate, notice_hiding).add_systems(Last, watch_files.pipe(rest));
}

/// macOS and X11 report a covered window, and Windows only answers whether it is minimised. Wayland tells neither.
fn notice_hiding(
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
    mut hidden: ResMut<Hidden>,
    _on_the_main_thread: NonSendMarker,
) {
    *is_covered = occlusions.read().last().map_or(*is_covered, |it| it.occluded);
    let is_minimised = WINIT_WINDOWS.with_borrow(|it| it.windows.values().any(|it| it.is_minimized() == Some(true)));
    hidden.0 = *is_covered || is_minimised;
}

/// Says whether some file that matters cannot be watched, and so must be read again and again.
fn watch_files(
    (following, editing, workers): (Res<Following>, Option<Res<Editing>>, Res<Workers>),
    mut files: Local<FileWatcher>,
) -> bool {
    if !following.paths().eq(&files.paths) {
        files.paths = following.paths().cloned().collect();
        files.watcher = watch(&files.paths, workers.waker());
    }
    // A scene with a mistake may be mended in a file that is not there yet.
    !files.paths.is_empty() && files.watcher.is_none() || editing.is_some_and(|it| it.draft.problem().is_some())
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

fn rest(
    In(must_poll): In<bool>,
    (mut redraws, hidden, workers): (MessageReader<RequestRedraw>, Res<Hidden>, Res<Workers>),
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u8>,
) {
    let wants_a_frame = workers.take_news() | (redraws.read().count() > 0);
    if wants_a_frame && hidden.0 {
        // No screen paces a hidden window.
        std::thread::sleep(SLOW_FRAME);
    }
    *quiet_frames = if wants_a_frame || must_poll { 0 } else { quiet_frames.saturating_add(1) };
    let mode = UpdateMode::reactive_low_power(if *quiet_frames < SLOW_FRAMES { SLOW_FRAME } else { SLEEP });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
