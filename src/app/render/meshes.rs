//! A picture's lines and shapes as one mesh. egui's tessellator makes it, with soft edges that need no multisampling.

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPipeline, Material2dPlugin};
use egui::emath::TSTransform;
use egui::epaint::{self, TessellationOptions, Tessellator};

use super::planes::Plane;
use crate::app::panels::canvas;

const SHADER: Handle<Shader> = uuid_handle!("5d0c1b7e-6f43-4c55-9b0a-2f6f0d8f3a61");
const MATERIAL: Handle<VertexColours> = uuid_handle!("b1a7c9d2-38e4-4f1b-8c6d-7e52a90f4d13");
const FRAGMENT: &str = "
import bevy_sprite_render::mesh2d::vertex_output::VertexOutput;
@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> { return in.color; }";

/// Shows vertices' colours as they are: in sRGB, and premultiplied by their opacity.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct VertexColours {}

impl Material2d for VertexColours {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        _: &Material2dPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let targets = pipeline.fragment.iter_mut().flat_map(|fragment| fragment.targets.iter_mut().flatten());
        targets.for_each(|target| target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        Ok(())
    }
}

/// The part that needs a graphics adapter.
pub fn material_plugin(app: &mut App) {
    let add = |mut shaders: ResMut<Assets<Shader>>, mut materials: ResMut<Assets<VertexColours>>| -> Result {
        shaders.insert(&SHADER, Shader::from_wesl(FRAGMENT, "overrule/vertex_colours.wesl"))?;
        Ok(materials.insert(&MATERIAL, VertexColours {})?)
    };
    app.add_plugins(Material2dPlugin::<VertexColours>::default()).add_systems(Startup, add);
}

/// The shapes that a plane's mesh was made of, in points. Most steps change only a ground's sprites.
#[derive(Component)]
pub struct Tessellated(Vec<egui::Shape>, f32);

pub(super) fn update(
    planes: Query<(Entity, &Plane), Changed<Plane>>,
    made: Query<(&Tessellated, &Mesh2d)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) -> Result {
    for (entity, plane) in &planes {
        let mut shapes = Vec::new();
        for figure in &plane.picture.figures {
            canvas::add_shapes(figure, TSTransform::from_scaling(plane.scale), &mut shapes);
        }
        let (before, mut entity) = (made.get(entity).ok(), commands.entity(entity));
        match before {
            Some((Tessellated(same, density), _)) if *same == shapes && *density == plane.density => continue,
            // Bevy cannot draw an empty mesh.
            _ if shapes.is_empty() => _ = entity.remove::<Mesh2d>(),
            Some((_, handle)) => meshes.insert(handle, mesh(&shapes, plane))?,
            None => _ = entity.insert((Mesh2d(meshes.add(mesh(&shapes, plane))), MeshMaterial2d(MATERIAL))),
        }
        entity.insert(Tessellated(shapes, plane.density));
    }
    Ok(())
}

fn mesh(shapes: &[egui::Shape], plane: &Plane) -> Mesh {
    // Discs could otherwise come from the font's texture, which this mesh does not have.
    let options = TessellationOptions { prerasterized_discs: false, coarse_tessellation_culling: false, ..default() };
    let (mut tessellator, mut mesh) =
        (Tessellator::new(plane.density, options, [1, 1], Vec::new()), epaint::Mesh::default());
    mesh.add_colored_rect(egui::Rect::ZERO, default());
    shapes.iter().for_each(|shape| tessellator.tessellate_shape(shape.clone(), &mut mesh));
    let places = mesh.vertices.iter().map(|vertex| [vertex.pos.x / plane.scale, -vertex.pos.y / plane.scale, 0.0]);
    let colours = mesh.vertices.iter().map(|vertex| vertex.color.to_normalized_gamma_f32());
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places.collect::<Vec<_>>())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours.collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(mesh.indices))
}
