//! Opening the window, and drawing in it.

use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};

use anyhow::{Result, anyhow, ensure};
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::RenderCreation;
use bevy::state::app::StatesPlugin;
use bevy::window::{Monitor, PrimaryMonitor, WindowMode, WindowResizeConstraints};
use bevy::winit::{DisplayHandleWrapper, WinitPlugin};
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};
use egui::{LayerId, Ui, UiBuilder};

use super::{adapter, input, rest};
use crate::app::layout::DrawPanels;
use crate::app::render;
use crate::app::settings::Settings;
use crate::app::start::{self, StartOptions};

/// Past this size everything is drawn larger, so that a projector or a 4K screen shows the same layout.
const ROOMY: Vec2 = Vec2::new(1500.0, 860.0);
/// The first window's size, on a screen with room for it.
const FIRST: Vec2 = Vec2::new(1280.0, 760.0);
const SMALLEST: Vec2 = Vec2::new(800.0, 500.0);
/// What a desktop's bars and a window's frame may take from a screen, and how much of that is a bar along the top.
const DESKTOP: Vec2 = Vec2::new(16.0, 120.0);
const TOP_BAR: f32 = 32.0;
/// The last thing that the shader of bevy_egui does to a colour.
const CONVERSION: &str = "linear_from_gamma_rgb(color_gamma.rgb)";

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
    let egui = EguiPlugin { bindless_mode_array_size: None };
    // What the panels ask for is rendered in the same frame: otherwise labels would lag behind what they name.
    let drawing = (EguiPostUpdateSet::EndPass, EguiPostUpdateSet::PostProcessOutput)
        .before(AssetEventSystems)
        .before(CameraUpdateSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate);
    app.add_plugins((engine(renderer), egui, render::material_plugin, input::plugin, rest::plugin))
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .configure_sets(PostUpdate, drawing)
        .add_systems(Startup, (spawn_camera, blend_in_srgb, fit_screen))
        .add_systems(EguiPrimaryContextPass, draw);
    ensure!(
        app.run().is_success(),
        "the window closed on an error. Runs and unsaved edits are kept, and will be offered again"
    );
    Ok(())
}

/// The panels' camera draws over the worlds' cameras.
fn spawn_camera(mut commands: Commands) {
    let camera = Camera { clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((PrimaryEguiContext, render::compositing(), camera));
}

/// egui's colours are made to be blended in sRGB, as SVG's are. bevy_egui blends them in linear light, which turns
/// whatever is thin or translucent dark and grey. It has no setting for this.
fn blend_in_srgb(mut shaders: ResMut<Assets<Shader>>) {
    let mut shader = shaders.get_mut(&EGUI_SHADER_HANDLE).expect("the plugin adds its shader");
    *shader = Shader::from_wesl(shader.source.as_str().replace(CONVERSION, "color_gamma.rgb"), shader.path.clone());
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
        // A window that falls asleep must not be waiting for a shader.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        // It would show each frame one late, and so never the last before the window sleeps.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>()
        .disable::<StatesPlugin>()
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

fn draw(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut window: Single<&mut Window>,
    settings: Res<Settings>,
    mut panels: DrawPanels,
) {
    let (context, Settings { scale, is_presenting, .. }) = (context.get_mut().clone(), &*settings);
    let fitting = ((window.size() / ROOMY).min_element() * 8.0).floor().max(8.0) / 8.0;
    context.set_zoom_factor(scale.map_or(fitting, |percent| f32::from(percent) / 100.0));
    let mode = if *is_presenting { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { default() };
    window.reborrow().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    panels.draw(Ui::new(context, "window".into(), root));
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

    #[test]
    fn the_shader_still_has_the_conversion_that_is_taken_out() {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()))
            .init_asset::<Shader>()
            .init_asset::<Image>();
        app.add_plugins(EguiPlugin::default());
        let conversions = |app: &App| {
            let shader = app.world().resource::<Assets<Shader>>().get(&EGUI_SHADER_HANDLE).unwrap();
            shader.source.as_str().matches(CONVERSION).count()
        };
        assert_eq!(conversions(&app), 1);
        app.world_mut().run_system_once(blend_in_srgb).unwrap();
        assert_eq!(conversions(&app), 0);
    }
}
