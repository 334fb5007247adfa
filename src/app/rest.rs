//! A window in which nothing happens draws nothing. Input wakes it, and so does a change to the scene's file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::Unfinished;
use super::editing::Editing;

/// For this many slow frames after anything has happened, edits are still put by and the scene's file is read.
const DROWSY_FRAMES: u8 = 5;
const DROWSY: Duration = Duration::from_millis(250);
const ASLEEP: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Lookout {
    path: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    has_news: Arc<AtomicBool>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (watch_file, doze).chain());
}

fn watch_file(
    editing: Option<Res<Editing>>,
    proxy: Res<EventLoopProxyWrapper>,
    mut lookout: Local<Lookout>,
    mut unfinished: ResMut<Unfinished>,
) {
    let draft = editing.as_ref().map(|editing| &editing.draft);
    let path = draft.and_then(|draft| draft.source().path.as_ref());
    if path != lookout.path.as_ref() {
        let (proxy, has_news) = (proxy.clone(), lookout.has_news.clone());
        let wake = move || {
            has_news.store(true, Relaxed);
            let _ = proxy.send_event(WinitUserEvent::WakeUp);
        };
        (lookout.path, lookout.watcher) = (path.cloned(), path.and_then(|path| watch(path.canonicalize().ok()?, wake)));
    }
    // A scene with a mistake may be mended in another file, which nothing watches.
    let must_poll = path.is_some() && lookout.watcher.is_none() || draft.is_some_and(|draft| draft.problem().is_some());
    unfinished.0 |= lookout.has_news.swap(false, Relaxed) || must_poll;
}

/// Editors save by replacing a file, so its folder is watched.
fn watch(file: PathBuf, wake: impl Fn() + Send + 'static) -> Option<RecommendedWatcher> {
    let folder = file.parent()?.to_owned();
    let handler = move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.contains(&file)) {
            wake();
        }
    };
    let mut watcher = notify::recommended_watcher(handler).ok()?;
    watcher.watch(&folder, RecursiveMode::NonRecursive).ok().map(|()| watcher)
}

fn doze(
    mut redraws: MessageReader<RequestRedraw>,
    mut unfinished: ResMut<Unfinished>,
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u8>,
) {
    let is_stirring = std::mem::take(&mut unfinished.0) | (redraws.read().count() > 0);
    *quiet_frames = if is_stirring { 0 } else { quiet_frames.saturating_add(1) };
    let mode = UpdateMode::reactive_low_power(if *quiet_frames < DROWSY_FRAMES { DROWSY } else { ASLEEP });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
