//! Drawing the panels and the worlds in a real window.

use bevy::app::MainScheduleOrder;
use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::window::WindowMode;
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
};
use egui::{LayerId, Ui, UiBuilder};

use crate::app::layout::DrawPanels;
use crate::app::prelude::*;
use crate::app::render;

/// Past this size everything is drawn larger, so that a projector or a 4K screen shows the same layout.
const ROOMY: Vec2 = Vec2::new(1500.0, 860.0);
/// The least room that the panels need. A web page can give less, and then everything is drawn smaller.
pub const SMALLEST: Vec2 = Vec2::new(800.0, 500.0);
/// The last thing that the shader of bevy_egui does to a colour.
const CONVERSION: &str = "linear_from_gamma_rgb(color_gamma.rgb)";

/// egui's pass, in which the panels are drawn and the worlds' entities change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, ScheduleLabel)]
struct DrawPass;

pub(super) fn plugin(app: &mut App) {
    // bevy_egui would run it in the midst of `PostUpdate`. Bevy's systems there must see a frame's entities whole:
    // otherwise labels lag behind what they name, and giving a mesh to a sprite that has just gone is a panic.
    app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Update, DrawPass);
    let post_update =
        (EguiPostUpdateSet::EndPass.run_if(|| false), EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, render::material_plugin))
        .insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() })
        .configure_sets(PostUpdate, post_update)
        .add_systems(DrawPass, bevy_egui::run_egui_context_pass_loop_system)
        .add_systems(Startup, (spawn_camera, blend_in_srgb))
        .add_systems(EguiPrimaryContextPass, draw);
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

fn draw(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    mut window: Single<&mut Window>,
    settings: Res<Settings>,
    mut panels: DrawPanels,
) {
    let (context, Settings { scale, is_presenting, .. }) = (context.get_mut().clone(), &*settings);
    let larger = ((window.size() / ROOMY).min_element() * 8.0).floor().max(8.0) / 8.0;
    let fitting = larger.min((window.size() / SMALLEST).min_element()).max(0.4);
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
