//! Opening the window.

use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};

use anyhow::{Result, anyhow, ensure};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{Monitor, PrimaryMonitor, WindowResizeConstraints};
use bevy::winit::{DisplayHandleWrapper, WinitPlugin};

use super::{adapter, watching_files};
use crate::app::start::{self, StartOptions};
use crate::app::window::{self, SMALLEST};

/// The first window's size, on a screen with room for it.
const FIRST: Vec2 = Vec2::new(1280.0, 760.0);
/// What a desktop's bars and a window's frame may take from a screen, and how much of that is a bar along the top.
const DESKTOP: Vec2 = Vec2::new(16.0, 120.0);
const TOP_BAR: f32 = 32.0;

/// Shows the window until it is closed. `advice` is added to the error when there can be no window.
pub fn run(options: StartOptions, advice: &str) -> Result<()> {
    let mut app = start::build(options)?;
    ensure!(
        reach_display(&mut app),
        "no display could be opened: there is none, or its libraries are missing.\n{advice}"
    );
    let renderer = adapter::find(app.world().resource::<DisplayHandleWrapper>().0.clone()).map_err(|cause| {
        anyhow!("no graphics adapter (Vulkan, Metal, Direct3D 12 or OpenGL) could be used: {cause}\n{advice}")
    })?;
    let resize_constraints = WindowResizeConstraints { min_width: SMALLEST.x, min_height: SMALLEST.y, ..default() };
    let engine =
        window::engine(Window { resolution: FIRST.as_uvec2().into(), resize_constraints, ..default() }, renderer)
            // It would show each frame one late, and so never the last before the window sleeps.
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
    app.add_plugins((engine, window::plugin, watching_files::plugin)).add_systems(Startup, fit_screen);
    ensure!(
        app.run().is_success(),
        "the window closed on an error. Runs and unsaved edits are kept, and will be offered again"
    );
    Ok(())
}

/// Screens are known only once the window is open. Wayland names none as primary, and then the lowest counts.
fn fit_screen(mut window: Single<&mut Window>, screens: Query<(&Monitor, Has<PrimaryMonitor>)>) {
    let Some((screen, _)) = screens.iter().min_by_key(|(screen, is_primary)| (!is_primary, screen.physical_height))
    else {
        return;
    };
    let scale = screen.scale_factor as f32;
    let room = screen.physical_size().as_vec2() / scale;
    let size = (room - DESKTOP).floor().clamp(SMALLEST, FIRST);
    if size != FIRST {
        window.resolution.set(size.x, size.y);
        let corner = Vec2::new((room.x - size.x).max(0.0) / 2.0, TOP_BAR) * scale;
        window.position.set(screen.physical_position + corner.as_ivec2());
    }
}

/// Bevy's only way to say that there is no display is to panic.
fn reach_display(app: &mut App) -> bool {
    let hook = take_hook();
    set_hook(Box::new(|_| {}));
    let added = catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(WinitPlugin::default())));
    set_hook(hook);
    added.is_ok()
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn the_first_window_leaves_room_for_the_desktop() {
        for (screen, scale_factor, size) in [
            ([1920, 1080], 1.0, [1280.0, 760.0]),
            ([1366, 768], 1.0, [1280.0, 648.0]),
            ([1024, 768], 1.0, [1008.0, 648.0]),
            ([1920, 1080], 1.5, [1264.0, 600.0]),
            ([640, 480], 1.0, [800.0, 500.0]),
        ] {
            let mut world = World::new();
            let window = world.spawn(Window { resolution: FIRST.as_uvec2().into(), ..default() }).id();
            world.spawn(Monitor {
                name: None,
                physical_width: screen[0],
                physical_height: screen[1],
                physical_position: IVec2::ZERO,
                refresh_rate_millihertz: None,
                scale_factor,
                video_modes: Vec::new(),
            });
            world.run_system_once(fit_screen).unwrap();
            assert_eq!(world.get::<Window>(window).unwrap().size().to_array(), size);
        }
    }
}
