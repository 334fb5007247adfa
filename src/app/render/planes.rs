//! The two pictures of each viewport as entities. Each has a mesh, and its sprites are its children.

use std::sync::Arc;

use bevy::camera::visibility::NoFrustumCulling;

use super::cameras;
use crate::app::prelude::*;
use crate::draw::{Picture, Theme};
use crate::sim::replay::OtherGames;

/// The bodies lie this far in front of the ground, and sprites lie between a plane and the next.
pub(super) const DEPTH: f32 = 400.0;

/// A picture as it is to be rendered. It is marked as changed only when it has to be rendered anew.
#[derive(Component, Default)]
#[require(Visibility, NoFrustumCulling)]
pub struct Plane {
    viewport: usize,
    is_ground: bool,
    pub picture: Arc<Picture>,
    /// Points on the screen for each unit of the picture, and pixels for each point.
    pub scale: f32,
    pub density: f32,
    pub theme: Theme,
}

pub(super) fn spawn(mut commands: Commands) {
    for viewport in 0..OtherGames::WALL as usize {
        for (is_ground, z) in [(true, 0.0), (false, DEPTH)] {
            let plane = Plane { viewport, is_ground, scale: 1.0, density: 1.0, ..default() };
            commands.spawn((plane, Transform::from_xyz(0.0, 0.0, z), cameras::layer(viewport)));
        }
    }
}

pub(super) fn update(
    (ui, viewports, settings): (Res<WindowUi>, Res<Viewports>, Res<Settings>),
    mut planes: Query<&mut Plane>,
) {
    for mut plane in &mut planes {
        let Some(viewport) = viewports.get(plane.viewport).filter(|viewport| viewport.rect.is_some()) else {
            if !plane.picture.figures.is_empty() {
                plane.picture = default();
            }
            continue;
        };
        let picture = if plane.is_ground { &viewport.ground } else { &viewport.bodies };
        let look = (viewport.to_screen.scaling, ui.pixels_per_point(), settings.theme);
        if !Arc::ptr_eq(picture, &plane.picture) || look != (plane.scale, plane.density, plane.theme) {
            (plane.picture, (plane.scale, plane.density, plane.theme)) = (picture.clone(), look);
        }
    }
}
