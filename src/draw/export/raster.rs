//! A picture as pixels. Plain shapes are filled directly. Words and sprites go through SVG, which is slow, so each is
//! kept as a stamp for the frames that follow.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use resvg::tiny_skia::{Color, FillRule, IntRect, LineJoin, Paint, Path, PathBuilder, Pixmap};
use resvg::tiny_skia::{Rect, Stroke, StrokeDash, Transform};

use super::svg;
use crate::draw::palette::BACKDROP;
use crate::draw::{Colour, Figure, Pen, Picture, Theme, fonts};
use crate::sim::math::Point;

/// Moving things never need their old stamps again, so all are dropped when they come to this many bytes.
const MOST_STAMP_BYTES: usize = 16 << 20;

/// Paints pictures of one size, on any number of threads.
pub struct Painter {
    theme: Theme,
    frame: IntRect,
    scale: Transform,
    stamps: Mutex<Stamps>,
}

#[derive(Default)]
struct Stamps {
    /// By the figure's SVG. None is out of sight.
    known: HashMap<String, Option<Arc<Stamp>>>,
    bytes: usize,
}

struct Stamp {
    place: IntRect,
    pixels: Pixmap,
}

impl Painter {
    pub fn new(theme: Theme, size: Point, [width, height]: [u32; 2]) -> Self {
        let frame = IntRect::from_xywh(0, 0, width, height).expect("the size was checked");
        let scale = Transform::from_scale(width as f32 / size.x, height as f32 / size.y);
        Self { theme, frame, scale, stamps: Mutex::default() }
    }

    pub fn paint(&self, picture: &Picture) -> Pixmap {
        let mut pixels = Pixmap::new(self.frame.width(), self.frame.height()).expect("the size was checked");
        pixels.fill(self.colour(BACKDROP));
        for figure in &picture.figures {
            let (path, fill, pen) = match *figure {
                Figure::Line { ref points, pen } => (through(points), Colour::CLEAR, pen),
                Figure::Disc { centre, radius, fill, edge } => {
                    (PathBuilder::from_circle(centre.x, centre.y, radius), fill, edge)
                }
                Figure::Box { corner, size, rounding, fill, edge } => (rounded(corner, size, rounding), fill, edge),
                Figure::Patch { ref corners, fill } => (through(corners), fill, Pen::NONE),
                Figure::Band { ref rungs, fill } => (through(&svg::around(rungs)), fill, Pen::NONE),
                Figure::Text(ref text) => {
                    let stamps = text.by_face().into_iter().filter_map(|run| self.stamp(&Figure::Text(run)));
                    stamps.for_each(|stamp| stamp.press(&mut pixels));
                    continue;
                }
                Figure::Sprite { .. } => {
                    self.stamp(figure).iter().for_each(|stamp| stamp.press(&mut pixels));
                    continue;
                }
            };
            path.iter().for_each(|path| self.shape(&mut pixels, path, fill, pen));
        }
        pixels
    }

    fn shape(&self, pixels: &mut Pixmap, path: &Path, fill: Colour, pen: Pen) {
        let paint = |colour| {
            let mut paint = Paint::default();
            paint.set_color(self.colour(colour));
            paint
        };
        if fill != Colour::CLEAR {
            pixels.fill_path(path, &paint(fill), FillRule::Winding, self.scale, None);
        }
        if pen.width > 0.0 {
            let dash = pen.dashed.then(|| StrokeDash::new(Pen::DASHES.into(), 0.0)).flatten();
            let stroke = Stroke { width: pen.width, line_join: LineJoin::Round, dash, ..Stroke::default() };
            pixels.stroke_path(path, &paint(pen.colour), &stroke, self.scale, None);
        }
    }

    fn colour(&self, colour: Colour) -> Color {
        let [red, green, blue, opacity] = colour.rgba(self.theme);
        Color::from_rgba8(red, green, blue, opacity)
    }

    fn stamps(&self) -> MutexGuard<'_, Stamps> {
        self.stamps.lock().expect("nothing panics while it holds the stamps")
    }

    fn stamp(&self, figure: &Figure) -> Option<Arc<Stamp>> {
        let key = svg::element(figure, self.theme).into_string();
        if let Some(stamp) = self.stamps().known.get(&key) {
            return stamp.clone();
        }
        let (stamp, mut stamps) = (self.cut_stamp(figure).map(Arc::new), self.stamps());
        if stamps.bytes > MOST_STAMP_BYTES {
            *stamps = Stamps::default();
        }
        stamps.bytes += key.len() + stamp.as_ref().map_or(0, |stamp| stamp.pixels.data().len());
        stamps.known.insert(key, stamp.clone());
        stamp
    }

    fn cut_stamp(&self, figure: &Figure) -> Option<Stamp> {
        let tree = fonts::typeset(&svg::alone(figure, self.theme));
        let place = tree.root().abs_layer_bounding_box()?.transform(self.scale)?.to_rect().round_out()?;
        let place = place.make_outset(1, 1)?.intersect(&self.frame)?;
        let mut pixels = Pixmap::new(place.width(), place.height())?;
        resvg::render(&tree, self.scale.post_translate(-place.x() as f32, -place.y() as f32), &mut pixels.as_mut());
        Some(Stamp { place, pixels })
    }
}

impl Stamp {
    /// Several times quicker than `draw_pixmap`, which samples a pattern.
    fn press(&self, onto: &mut Pixmap) {
        let (left, top, width) = (self.place.x() as usize, self.place.y() as usize, onto.width() as usize);
        let rows = onto.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(top);
        for (row, ink) in rows.zip(self.pixels.data().as_chunks::<4>().0.chunks(self.place.width() as usize)) {
            for (under, over) in row[left..].iter_mut().zip(ink).filter(|(_, over)| over[3] > 0) {
                let left_over = |under: u8| ((u16::from(under) * u16::from(255 - over[3]) + 127) / 255) as u8;
                under.iter_mut().zip(over).for_each(|(under, over)| *under = over.saturating_add(left_over(*under)));
            }
        }
    }
}

fn through(points: &[Point]) -> Option<Path> {
    let (mut path, (first, rest)) = (PathBuilder::new(), points.split_first()?);
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn rounded(corner: Point, size: Point, rounding: f32) -> Option<Path> {
    /// How far towards a corner the handles of a quarter circle reach.
    const HANDLE: f32 = 0.5523;
    let radius = rounding.min(size.x / 2.0).min(size.y / 2.0);
    if radius <= 0.0 {
        return Rect::from_xywh(corner.x, corner.y, size.x, size.y).map(PathBuilder::from_rect);
    }
    let (mut path, mut along) = (PathBuilder::new(), Point::new(radius, 0.0));
    path.move_to(corner.x + radius, corner.y);
    for offset in [Point::new(size.x, 0.0), size, Point::new(0.0, size.y), Point::default()] {
        let (tip, onward) = (corner + offset, Point::new(-along.y, along.x));
        let (start, end) = (tip - along, tip + onward);
        let (first, second) = (start + along * HANDLE, end - onward * HANDLE);
        path.line_to(start.x, start.y);
        path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        along = onward;
    }
    path.close();
    path.finish()
}
