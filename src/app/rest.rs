//! A window draws nothing while nothing happens in it, or nobody can see it. Input wakes it, and so does a change to
//! an open file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::editing::Editing;
use super::following::Following;
use super::{Hidden, Unfinished};

/// For this many slow frames after anything has happened, edits are still put by and the open files are read.
const DROWSY_FRAMES: u8 = 5;
const DROWSY: Duration = Duration::from_millis(250);
const ASLEEP: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Lookout {
    paths: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    has_news: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, notice_hiding).add_systems(Last, (watch_files, doze).chain());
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

fn watch_files(
    (following, editing): (Res<Following>, Option<Res<Editing>>),
    proxy: Res<EventLoopProxyWrapper>,
    mut lookout: Local<Lookout>,
    mut unfinished: ResMut<Unfinished>,
) {
    if !following.paths().eq(&lookout.paths) {
        let (proxy, has_news) = (proxy.clone(), lookout.has_news.clone());
        let wake = move || {
            has_news.store(true, Relaxed);
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        };
        lookout.paths = following.paths().cloned().collect();
        lookout.watcher = watch(&lookout.paths, wake);
    }
    // A scene with a mistake may be mended in a file that is not there yet, which nothing watches.
    let has_mistake = editing.is_some_and(|editing| editing.draft.problem().is_some());
    let must_poll = !lookout.paths.is_empty() && lookout.watcher.is_none() || has_mistake;
    unfinished.0 |= lookout.has_news.swap(false, Relaxed) || must_poll;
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

fn doze(
    mut redraws: MessageReader<RequestRedraw>,
    hidden: Res<Hidden>,
    mut unfinished: ResMut<Unfinished>,
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u8>,
) {
    let wants_a_frame = redraws.read().count() > 0;
    if wants_a_frame && hidden.0 {
        // A panel that shows work under way wakes the loop itself, and no screen paces a hidden window.
        std::thread::sleep(DROWSY);
    }
    let is_stirring = std::mem::take(&mut unfinished.0) | wants_a_frame;
    *quiet_frames = if is_stirring { 0 } else { quiet_frames.saturating_add(1) };
    let mode = UpdateMode::reactive_low_power(if *quiet_frames < DROWSY_FRAMES { DROWSY } else { ASLEEP });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
