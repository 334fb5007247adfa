//! The app in a real window.

use std::panic::{AssertUnwindSafe, catch_unwind, set_hook, take_hook};

use anyhow::{Result, anyhow, ensure};
use bevy::camera::{CompositingSpace, Hdr};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::RenderCreation;
use bevy::window::{WindowMode, WindowResizeConstraints};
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
        .add_systems(Startup, start_camera)
        .add_systems(
            PreUpdate,
            (let_egui_rest, keep_modifiers)
                .after(EguiPreUpdateSet::ProcessInput)
                .after(bevy::input::InputSystems)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw);
    ensure!(app.run().is_success(), "the window closed on an error");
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
        resolution: (1280, 760).into(),
        resize_constraints: WindowResizeConstraints { min_width: 800.0, min_height: 500.0, ..default() },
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
