//! The worlds as entities that Bevy renders: for each game on show, a camera, two meshes and their sprites.
//!
//! The pictures come from `draw::world`, as exported ones do. Their y axis points down and Bevy's points up.

mod cameras;
mod meshes;
mod planes;
mod sprites;

use bevy::prelude::*;

pub use self::cameras::compositing;
pub use self::meshes::material_plugin;
use super::schedule::{Area, Panels};

pub(super) fn plugin(app: &mut App) {
    let systems = (cameras::aim, planes::update, meshes::update, sprites::update);
    app.init_resource::<sprites::Textures>()
        .add_systems(Startup, (cameras::spawn, planes::spawn))
        .add_systems(Panels, systems.chain().in_set(Area::Render));
}
