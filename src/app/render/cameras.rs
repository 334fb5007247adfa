//! A camera for each game on show, which zooms and pans as its viewport says.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{self, CameraOutputMode, CompositingSpace, Hdr, ScalingMode};

use crate::app::prelude::*;
use crate::draw::palette::BACKDROP;
use crate::sim::replay::OtherGames;

/// The number of the viewport that a camera shows.
#[derive(Component)]
pub struct WorldCamera(usize);

/// What all cameras have, so that they share one texture and blend colours in sRGB, as egui and SVG do. bevy_egui can
/// draw to such a texture only if it is HDR.
pub fn compositing() -> impl Bundle {
    (Camera2d, Msaa::Off, Hdr, CompositingSpace::Srgb)
}

/// The render layer of a viewport's entities. Layer 0 is the panels' camera's.
pub(super) fn layer(viewport: usize) -> RenderLayers {
    RenderLayers::layer(viewport + 1)
}

pub(super) fn spawn(mut commands: Commands) {
    for index in 0..OtherGames::WALL as usize {
        // The first clears the whole window. The panels' camera comes last, and puts it all on the screen.
        let camera = Camera {
            order: index as isize - OtherGames::WALL as isize,
            is_active: index == 0,
            clear_color: if index == 0 { ClearColorConfig::Default } else { ClearColorConfig::None },
            output_mode: CameraOutputMode::Skip,
            ..default()
        };
        commands.spawn((WorldCamera(index), compositing(), camera, layer(index)));
    }
}

pub(super) fn aim(
    (ui, viewports, settings): (Res<WindowUi>, Res<Viewports>, Res<Settings>),
    mut cameras: Query<(&WorldCamera, &mut Camera, &mut Projection, &mut Transform)>,
    mut commands: Commands,
) {
    let ([red, green, blue, _], density) = (BACKDROP.rgba(settings.theme), ui.pixels_per_point());
    commands.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    for (&WorldCamera(index), mut camera, mut projection, mut transform) in &mut cameras {
        let shown = viewports.get(index).and_then(|viewport| Some((viewport.rect?, viewport.to_screen)));
        if camera.is_active != (shown.is_some() || index == 0) {
            camera.is_active ^= true;
        }
        let Some((rect, to_screen)) = shown else { continue };
        let [corner, end, origin] = [rect.min, rect.max, to_screen.translation.to_pos2()]
            // Whole pixels, so that the meshes' lines stay sharp.
            .map(|at| (Vec2::new(at.x, at.y) * density).round());
        let (size, pixel) = ((end - corner).max(Vec2::ONE), 1.0 / (to_screen.scaling * density));
        camera.viewport = Some(camera::Viewport {
            physical_position: corner.as_uvec2(),
            physical_size: size.as_uvec2(),
            ..default()
        });
        let scaling_mode = ScalingMode::Fixed { width: size.x * pixel, height: size.y * pixel };
        *projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }.into();
        let centre = (corner + size / 2.0 - origin) * pixel;
        transform.translation = Vec3::new(centre.x, -centre.y, 0.0);
    }
}
