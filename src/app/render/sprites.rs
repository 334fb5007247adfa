//! A picture's tanks, shells, animals and plants, each as an entity with a sprite and a transform.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::planes::{DEPTH, Plane};
use crate::draw::{Artwork, Figure};

/// Each piece of art by its name, rasterised once for each size at which it looks sharp.
#[derive(Default, Resource)]
pub struct Textures(HashMap<(&'static str, u32), Handle<Image>>);

impl Textures {
    fn get(&mut self, art: Artwork, pixels: f32, images: &mut Assets<Image>) -> &Handle<Image> {
        let side = ((pixels * 1.2) as u32).clamp(8, 1024).next_power_of_two();
        self.0.entry((art.name, side)).or_insert_with(|| {
            let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
            let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
            images.add(Image::new(size, TextureDimension::D2, art.rasterise(side), format, usage))
        })
    }
}

/// The entities are kept from frame to frame, and only what differs is changed.
pub(super) fn update(
    planes: Query<(Entity, &Plane, &RenderLayers, Option<&Children>), Changed<Plane>>,
    mut sprites: Query<(&mut Sprite, &mut Transform)>,
    (mut textures, mut images): (ResMut<Textures>, ResMut<Assets<Image>>),
    mut commands: Commands,
) {
    for (parent, plane, layer, children) in &planes {
        let (mut children, mut z) = (children.into_iter().flatten(), 0.0);
        for figure in &plane.picture.figures {
            let Figure::Sprite { sprite, centre, size, heading, tint } = *figure else { continue };
            z += DEPTH / 2_f32.powi(20);
            let rotation = Quat::from_rotation_z(-heading.degrees().to_radians());
            let transform = Transform::from_xyz(centre.x, -centre.y, z).with_rotation(rotation);
            let image = textures.get(sprite, size * plane.scale * plane.density, &mut images);
            let (color, custom_size) = (Srgba::from_u8_array(tint.rgba(plane.theme)).into(), Some(Vec2::splat(size)));
            let wanted = || Sprite { image: image.clone(), color, custom_size, ..default() };
            match children.next().and_then(|&child| sprites.get_mut(child).ok()) {
                Some((mut sprite, mut place)) => {
                    place.set_if_neq(transform);
                    if (&sprite.image, sprite.color, sprite.custom_size) != (image, color, custom_size) {
                        *sprite = wanted();
                    }
                }
                None => _ = commands.spawn((wanted(), transform, layer.clone(), ChildOf(parent))),
            }
        }
        // From the last, since a parent takes longer to lose an early child.
        children.rev().for_each(|&spare| commands.entity(spare).despawn());
    }
}
