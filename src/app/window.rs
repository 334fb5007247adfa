//! The app in a real window.

use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};

use anyhow::{Result, anyhow, ensure};
use bevy::camera::{CompositingSpace, Hdr};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::RenderCreation;
use bevy::window::{Monitor, PrimaryMonitor, WindowMode, WindowResizeConstraints};
use bevy::winit::{DisplayHandleWrapper, WinitPlugin};
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};
use egui::{LayerId, Ui, UiBuilder};

use super::settings::Settings;
use super::{Start, adapter, layout, rest};

/// Past this size everything is drawn larger, so that a projector or a 4K screen shows the same layout.
const ROOMY: Vec2 = Vec2::new(1500.0, 860.0);
/// The first window's size, on a screen with room for it.
const FIRST: Vec2 = Vec2::new(1280.0, 760.0);
const SMALLEST: Vec2 = Vec2::new(800.0, 500.0);
/// What a desktop's bars and a window's frame may take from a screen, and how much of that is a bar along the top.
const DESKTOP: Vec2 = Vec2::new(16.0, 120.0);
const TOP_BAR: f32 = 32.0;

/// Shows the window until it is closed. `advice` is added to the error when there can be no window.
pub fn run(start: Start, advice: &str) -> Result<()> {
    let mut app = super::build(start)?;
    ensure!(
        reach_display(&mut app),
        "no display could be opened: there is none, or its libraries are missing.\n{advice}"
    );
    let renderer = adapter::find(app.world().resource::<DisplayHandleWrapper>().0.clone()).map_err(|cause| {
        anyhow!("no graphics adapter (Vulkan, Metal, Direct3D 12 or OpenGL) could be used: {cause}\n{advice}")
    })?;
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((engine(renderer), egui, rest::plugin))
        // Otherwise a letter's first use is drawn a frame before its glyph reaches the adapter.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems))
        .add_systems(Startup, (start_camera, fit_screen))
        .add_systems(
            PreUpdate,
            (let_egui_rest, keep_modifiers, scroll_in_points)
                .after(EguiPreUpdateSet::ProcessInput)
                .after(bevy::input::InputSystems)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw);
    ensure!(
        app.run().is_success(),
        "the window closed on an error. Runs and unsaved edits are kept, and will be offered again"
    );
    Ok(())
}

/// egui's colours are made to be blended in sRGB, as SVG's are. bevy_egui blends them in linear light, which turns
/// whatever is thin or translucent dark and grey. It can draw to an sRGB-composited target only if that is HDR.
fn start_camera(mut commands: Commands, mut shaders: ResMut<Assets<Shader>>) {
    commands.spawn((Camera2d, Msaa::Off, Hdr, CompositingSpace::Srgb));
    let mut shader = shaders.get_mut(&EGUI_SHADER_HANDLE).expect("the plugin adds its shader");
    let source = shader.source.as_str().replace("linear_from_gamma_rgb(color_gamma.rgb)", "color_gamma.rgb");
    *shader = Shader::from_wgsl(source, shader.path.clone());
}

fn engine(render_creation: RenderCreation) -> impl PluginGroup {
    let window = Window {
        title: "overrule".into(),
        resolution: FIRST.as_uvec2().into(),
        resize_constraints: WindowResizeConstraints { min_width: SMALLEST.x, min_height: SMALLEST.y, ..default() },
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        .set(RenderPlugin { render_creation, ..default() })
        // It would show each frame one late, and so never the last before the window sleeps.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>()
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

/// `bevy_egui` reports the modifier keys in every frame, and any event makes egui ask for another frame.
fn let_egui_rest(mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>, mut held: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

/// `bevy_egui` gives a key the modifiers that are held when the frame ends, so in a slow frame Ctrl+N arrives as N.
fn keep_modifiers(mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>, keys: Res<ButtonInput<KeyCode>>) {
    let command = if cfg!(target_os = "macos") {
        [KeyCode::SuperLeft, KeyCode::SuperRight]
    } else {
        [KeyCode::ControlLeft, KeyCode::ControlRight]
    };
    input.events.retain(|event| !(matches!(event, egui::Event::Text(_)) && keys.any_just_released(command)));
    for event in &mut input.events {
        if let egui::Event::Key { pressed: true, modifiers, .. } = event {
            modifiers.command |= keys.any_just_released(command);
            modifiers.shift |= keys.any_just_released([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
        }
    }
}

/// A trackpad scrolls in the screen's pixels, which `bevy_egui` passes on as points: twice too far on a Retina screen.
fn scroll_in_points(egui: Single<(&mut EguiInput, &mut EguiContext), With<PrimaryEguiContext>>) {
    let (mut input, mut context) = egui.into_inner();
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= context.get_mut().pixels_per_point();
        }
    }
}

fn draw(world: &mut World) -> bevy::ecs::error::Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    let &Settings { scale, is_presenting, .. } = world.resource();
    if let Ok(mut window) = world.query::<&mut Window>().single_mut(world) {
        let fitting = ((window.size() / ROOMY).min_element() * 8.0).floor().max(8.0) / 8.0;
        context.set_zoom_factor(scale.map_or(fitting, |percent| f32::from(percent) / 100.0));
        let mode = if is_presenting { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { default() };
        window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
    }
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    layout::draw(world, &mut Ui::new(context, "window".into(), root));
    Ok(())
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use egui::MouseWheelUnit::{Line, Point};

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

    #[test]
    fn a_trackpad_scrolls_as_far_on_a_retina_screen() {
        let scroll = |unit, y| egui::Event::MouseWheel {
            unit,
            delta: egui::vec2(0.0, y),
            phase: egui::TouchPhase::Move,
            modifiers: default(),
        };
        let (mut world, mut context, mut input) = (World::new(), EguiContext::default(), EguiInput::default());
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(2.0);
        context.get_mut().begin_pass(input.0.clone());
        input.events = vec![scroll(Point, 40.0), scroll(Line, 1.0)];
        let entity = world.spawn((PrimaryEguiContext, context, input)).id();
        world.run_system_once(scroll_in_points).unwrap();
        assert_eq!(world.get::<EguiInput>(entity).unwrap().events, [scroll(Point, 20.0), scroll(Line, 1.0)]);
    }
}
