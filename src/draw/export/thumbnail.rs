//! Small pictures of games, for the window's gallery.

use resvg::tiny_skia::Pixmap;

use super::raster::Painter;
use crate::draw::{Figure, Pen, Picture, Theme};
use crate::sim::math::plane::Point;

/// A thumbnail's width and height in pixels, which is enough for a card on a screen of double density.
pub const THUMBNAIL: [u32; 2] = [384, 256];

/// Paints the part of a world that lies around `focus`, without its words, in the dark theme and in the light one.
/// At a `zoom` of 1 that part is as large as fits inside the world.
pub fn thumbnail(world: &Picture, focus: Point, zoom: f32) -> [Pixmap; 2] {
    let frame = Point::new(THUMBNAIL[0] as f32, THUMBNAIL[1] as f32);
    let size = frame * ((world.size.x / frame.x).min(world.size.y / frame.y) / zoom);
    let (wanted, last) = (focus - size * 0.5, world.size - size);
    let corner = Point::new(wanted.x.min(last.x).max(0.0), wanted.y.min(last.y).max(0.0));
    let mut part = Picture::new(size);
    part.place(wordless(world), corner * -1.0, 1.0);
    [Theme::Dark, Theme::Light].map(|theme| Painter::new(theme, size, THUMBNAIL).paint(&part))
}

/// Words would be too small to read, and a trail too thin to see.
fn wordless(world: &Picture) -> Picture {
    let mut picture = Picture::new(world.size);
    for figure in world.figures.iter().cloned() {
        match figure {
            // A name tag is a box and then its text.
            Figure::Text(text) => {
                picture.figures.pop_if(|last| {
                    matches!(*last, Figure::Box { corner, size, .. } if (corner + size * 0.5 - text.at).length() < 0.5)
                });
            }
            Figure::Line { points, pen } if pen.width > 2.0 => {
                picture.line(points, Pen { width: 1.6 * pen.width, ..pen })
            }
            other => picture.figures.push(other),
        }
    }
    picture
}
