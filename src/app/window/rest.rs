//! A window draws nothing while nothing happens in it, or nobody can see it. Input wakes it, and so do background work
//! and a change to an open file.

use std::time::Duration;

use bevy::ecs::system::NonSendMarker;
use bevy::time::TimeReceiver;
use bevy::window::{RequestRedraw, WindowOccluded};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent};

use crate::app::prelude::*;

/// For this many slow frames after anything has happened, edits are still autosaved and the open files are read.
const SLOW_FRAMES: u8 = 5;
const SLOW_FRAME: Duration = Duration::from_millis(250);
const SLEEP: Duration = Duration::from_secs(3600);

/// Some file that matters cannot be watched, and so must be read again and again.
#[derive(Default, Resource)]
pub struct MustPoll(pub bool);

pub(super) fn plugin(app: &mut App) {
    let connect = |proxy: Res<EventLoopProxyWrapper>, workers: Res<Workers>| {
        let proxy = proxy.clone();
        workers.wake_with(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    };
    app.init_resource::<MustPoll>()
        .add_systems(Startup, (connect, read_the_clock))
        .add_systems(PreUpdate, notice_hiding)
        .add_systems(Last, rest);
}

/// Bevy would date a frame by the end of the one before. A press that wakes the window would then seem to have been
/// held all through its sleep, and be no click.
fn read_the_clock(mut commands: Commands) {
    commands.remove_resource::<TimeReceiver>();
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

fn rest(
    must_poll: Res<MustPoll>,
    (mut redraws, hidden, workers): (MessageReader<RequestRedraw>, Res<Hidden>, Res<Workers>),
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u8>,
) {
    let wants_a_frame = workers.take_news() | (redraws.read().count() > 0);
    // No screen paces a hidden window, though a browser does.
    if wants_a_frame && hidden.0 && !cfg!(target_family = "wasm") {
        std::thread::sleep(SLOW_FRAME);
    }
    *quiet_frames = if wants_a_frame || must_poll.0 { 0 } else { quiet_frames.saturating_add(1) };
    let mode = UpdateMode::reactive_low_power(if *quiet_frames < SLOW_FRAMES { SLOW_FRAME } else { SLEEP });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
