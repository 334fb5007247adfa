//! Small pictures of games, for the window's gallery.

use resvg::tiny_skia::Pixmap;

use super::raster::Painter;
use crate::draw::world::{ControlMap, DrawWorld, Foreground, Viewpoint};
use crate::draw::{Figure, Picture, Theme};
use crate::sim::math::Point;

/// A thumbnail's width and height in pixels, which is enough for a card on a screen of double density.
pub const THUMBNAIL: [u32; 2] = [384, 256];
/// In a view wider than this, agents and their trails are drawn larger than life, or they could not be made out.
const TRUE_TO_SCALE: f32 = 300.0;

/// Paints the part of a world that lies around its agent, without labels, in the dark theme and in the light one.
/// At a `zoom` of 1 that part is as large as fits inside the world.
pub fn thumbnail(world: &dyn DrawWorld, control_map: Option<&ControlMap>, zoom: f32) -> [Pixmap; 2] {
    let (whole, frame) = (world.size(), Point::new(THUMBNAIL[0] as f32, THUMBNAIL[1] as f32));
    let size = frame * ((whole.x / frame.x).min(whole.y / frame.y) / zoom);
    let (wanted, last) = (world.focus(1.0) - size * 0.5, whole - size);
    let corner = Point::new(wanted.x.min(last.x).max(0.0), wanted.y.min(last.y).max(0.0));
    let (mut part, mut foreground) = (Picture::new(size), Foreground::new(Viewpoint::whole(whole, 1.0)));
    world.agents(&mut foreground);
    let boldness = (size.x / TRUE_TO_SCALE).max(1.0);
    for figure in &mut foreground.bodies.figures {
        match figure {
            Figure::Sprite { size, .. } => *size *= boldness,
            Figure::Line { pen, .. } => pen.width *= boldness,
            _ => {}
        }
    }
    [world.ground(control_map), foreground.bodies].into_iter().for_each(|layer| part.place(layer, corner * -1.0, 1.0));
    [Theme::Dark, Theme::Light].map(|theme| Painter::new(theme, size, THUMBNAIL).paint(&part))
}
