//! Paints pictures.

use egui::emath::{Rot2, TSTransform};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, ColorImage, Context, FontId, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind};
use egui::{TextFormat, TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2};
use resvg::{tiny_skia, usvg};

use super::theme;
use crate::draw::{Anchor, Banner, Figure, Pen, Picture, Sprite, Text, fonts};
use crate::sim::math::plane::Point;

/// The transform that centres a picture in `rect`, as large as it fits.
pub fn fit(picture: &Picture, rect: Rect) -> TSTransform {
    let size = vec2(picture.size.x, picture.size.y);
    let scale = (rect.size() / size).min_elem().max(1e-3);
    TSTransform::new(rect.center().to_vec2() - size * scale / 2.0, scale)
}

pub fn paint(painter: &Painter, picture: &Picture, to_screen: TSTransform) {
    let scale = to_screen.scaling;
    let at = |point: Point| to_screen * pos2(point.x, point.y);
    let stroke = |pen: Pen| Stroke::new(pen.width * scale, pen.colour);
    let mut shapes = Vec::with_capacity(picture.figures.len());
    let mut last_sprite = None;
    for figure in &picture.figures {
        match *figure {
            Figure::Line { ref points, pen } => {
                let points: Vec<_> = points.iter().copied().map(at).collect();
                if pen.dashed {
                    let [dash, gap] = Pen::DASHES.map(|length| length * scale);
                    shapes.extend(Shape::dashed_line(&points, stroke(pen), dash, gap));
                } else {
                    shapes.push(Shape::line(points, stroke(pen)));
                }
            }
            Figure::Disc { centre, radius, fill, edge } => {
                let (center, radius, fill, stroke) = (at(centre), radius * scale, fill.into(), stroke(edge));
                shapes.push(egui::epaint::CircleShape { center, radius, fill, stroke }.into());
            }
            Figure::Box { corner, size, rounding, fill, edge } => {
                let rect = Rect::from_two_pos(at(corner), at(corner + size));
                let shape =
                    egui::epaint::RectShape::new(rect, rounding * scale, fill, stroke(edge), StrokeKind::Middle);
                shapes.push(shape.into());
            }
            Figure::Patch { ref corners, fill } => {
                shapes.push(Shape::convex_polygon(corners.iter().copied().map(at).collect(), fill, Stroke::NONE));
            }
            Figure::Band { ref rungs, fill } => {
                let mut mesh = Mesh::default();
                rungs.iter().flatten().for_each(|&point| mesh.colored_vertex(at(point), fill.into()));
                (2..mesh.vertices.len() as u32).for_each(|last| mesh.add_triangle(last - 2, last - 1, last));
                shapes.push(mesh.into());
            }
            Figure::Sprite { sprite, centre, size, heading, tint } => {
                // Sprites come in long runs of one kind, which one look-up serves.
                let id = match last_sprite {
                    Some((last, id)) if last == (sprite.name, size) => id,
                    _ => texture(painter.ctx(), sprite, size * scale * painter.pixels_per_point()),
                };
                last_sprite = Some(((sprite.name, size), id));
                let mut mesh = Mesh::with_texture(id);
                let rect = Rect::from_center_size(at(centre), Vec2::splat(size * scale));
                mesh.add_rect_with_uv(rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), tint.into());
                mesh.rotate(Rot2::from_angle(heading.degrees().to_radians()), at(centre));
                shapes.push(mesh.into());
            }
            Figure::Text(ref text) => shapes.push(lettering(painter, text, at(text.at), scale)),
        }
    }
    painter.extend(shapes);
}

/// Paints a banner within the part of the screen that is `seen`, in letters of this many points.
pub fn banner(painter: &Painter, banner: &Banner, to_screen: TSTransform, seen: Rect, letters: f32) {
    let (mut picture, seen) = (Picture::default(), to_screen.inverse() * seen);
    banner.draw(&mut picture, [seen.min, seen.max].map(|at| Point::new(at.x, at.y)), letters / to_screen.scaling);
    paint(painter, &picture, to_screen);
}

fn lettering(painter: &Painter, text: &Text, at: Pos2, scale: f32) -> Shape {
    // Whole and half sizes only, so that resizing the window does not fill the font atlas.
    let size = ((text.size * scale * 2.0).round() / 2.0).clamp(1.0, 200.0);
    let font = if text.bold { theme::bold(size) } else { FontId::proportional(size) };
    let mut format = TextFormat::simple(font, text.colour.into());
    format.strikethrough = if text.struck { Stroke::new(scale, text.colour) } else { Stroke::NONE };
    let mut job = LayoutJob::single_section(fonts::in_visual_order(&text.words), format);
    job.wrap = TextWrapping::truncate_at_width(text.max_width * scale);
    let galley = painter.layout_job(job);
    let align = match text.anchor {
        Anchor::Left => Align2::LEFT_CENTER,
        Anchor::Centre => Align2::CENTER_CENTER,
        Anchor::Right => Align2::RIGHT_CENTER,
    };
    Shape::galley(align.anchor_size(at, galley.size()).min, galley, text.colour.into())
}

/// The sprite, rasterised once for each size at which it looks sharp.
fn texture(context: &Context, sprite: Sprite, pixels: f32) -> TextureId {
    let side = ((pixels * 1.2) as u32).clamp(8, 1024).next_power_of_two();
    let id = Id::new((sprite.name, side));
    let known = context.data(|data| data.get_temp::<TextureHandle>(id));
    let handle = known.unwrap_or_else(|| {
        let handle = context.load_texture(sprite.name, rasterise(sprite, side), TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, handle.clone()));
        handle
    });
    handle.id()
}

fn rasterise(sprite: Sprite, side: u32) -> ColorImage {
    let tree =
        usvg::Tree::from_str(sprite.svg, &Default::default(), &Default::default()).expect("our art is valid SVG");
    let mut pixels = tiny_skia::Pixmap::new(side, side).expect("the side is positive");
    let scale = side as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    ColorImage::from_rgba_premultiplied([side as usize; 2], pixels.data())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_draws_something() {
        for &sprite in Sprite::ALL {
            let solid = rasterise(sprite, 32).pixels.iter().filter(|pixel| pixel.a() > 128).count();
            assert!(solid > 30, "{} has {solid} solid pixels", sprite.name);
        }
    }
}
