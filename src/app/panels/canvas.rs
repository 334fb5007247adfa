//! Pictures as egui's shapes.

use egui::emath::TSTransform;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, Vec2, pos2};

use super::theme;
use crate::draw::{Anchor, Figure, Pen, Picture, Text, fonts};
use crate::sim::math::Point;

/// The transform that centres something of this size in `rect`, as large as it fits.
pub fn fit(size: Point, rect: Rect) -> TSTransform {
    let size = Vec2::new(size.x, size.y);
    let scale = (rect.size() / size).min_elem().max(1e-3);
    TSTransform::new(rect.center().to_vec2() - size * scale / 2.0, scale)
}

/// Paints a picture's shapes and text. Only worlds have sprites, and Bevy renders those.
pub fn paint(painter: &Painter, picture: &Picture, to_screen: TSTransform) {
    let mut shapes = Vec::with_capacity(picture.figures.len());
    for figure in &picture.figures {
        match figure {
            Figure::Text(text) => {
                shapes.push(lettering(painter, text, to_screen * pos2(text.at.x, text.at.y), to_screen.scaling));
            }
            _ => add_shapes(figure, to_screen, &mut shapes),
        }
    }
    painter.extend(shapes);
}

/// Adds the shapes of a figure that is neither text nor a sprite.
pub fn add_shapes(figure: &Figure, to_screen: TSTransform, shapes: &mut Vec<Shape>) {
    let scale = to_screen.scaling;
    let at = |point: Point| to_screen * pos2(point.x, point.y);
    let stroke = |pen: Pen| Stroke::new(pen.width * scale, pen.colour);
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
            let shape = egui::epaint::RectShape::new(rect, rounding * scale, fill, stroke(edge), StrokeKind::Middle);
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
        Figure::Sprite { .. } | Figure::Text(_) => {}
    }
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
