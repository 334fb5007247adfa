//! What the grid worlds are drawn on. A cell is `CELL` wide, so that pens and letters have ordinary sizes.

use crate::draw::{Artwork, Colour, Pen, Picture};
use crate::sim::math::Point;

/// The side of a cell.
pub const CELL: f32 = 16.0;

const GRASS: Colour = Colour::themed(0x26382c, 0xc5dcae);
const FURROW: Colour = Colour::themed(0x2d4133, 0xb8d1a0);
const WALL: Colour = Colour::hex(0x66717f);
const WATER: Colour = Colour::hex(0x2f86d6);
const SHORE: Colour = Colour::hex(0x7cbcf2);

/// The middle of a cell.
pub fn centre(column: f32, row: f32) -> Point {
    Point::new(column + 0.5, row + 0.5) * CELL
}

/// The size of a grid with this many columns and rows.
pub fn size((width, height): (usize, usize)) -> Point {
    Point::new(width as f32, height as f32) * CELL
}

pub(super) fn field((width, height): (usize, usize)) -> Picture {
    let size = size((width, height));
    let mut picture = Picture::new(size);
    picture.rectangle(Point::default(), size, 0.0, GRASS, Pen::NONE);
    for x in (1..width).map(|column| column as f32 * CELL) {
        picture.line([Point::new(x, 0.0), Point::new(x, size.y)], Pen::solid(0.7, FURROW));
    }
    for y in (1..height).map(|row| row as f32 * CELL) {
        picture.line([Point::new(0.0, y), Point::new(size.x, y)], Pen::solid(0.7, FURROW));
    }
    picture
}

pub(super) fn wall(picture: &mut Picture, at: Point) {
    picture.rectangle_around(at, Point::new(CELL - 0.8, CELL - 0.8), 1.5, WALL, Pen::NONE);
}

/// Cells of water that touch run together into one pond.
pub(super) fn ponds(picture: &mut Picture, cells: &[Point]) {
    for (side, colour) in [(CELL + 4.5, SHORE), (CELL + 2.5, WATER)] {
        for &at in cells {
            picture.rectangle_around(at, Point::new(side, side), 3.5, colour, Pen::NONE);
        }
    }
    for &at in cells {
        let ripple = [(-4.0, 0.6), (-2.0, -0.8), (0.0, 0.6), (2.0, -0.8), (4.0, 0.6)];
        picture.line(ripple.map(|(x, y)| at + Point::new(x, y)), Pen::solid(0.8, SHORE));
    }
}

/// An upright sprite, `cells` wide.
pub(super) fn plant(picture: &mut Picture, sprite: Artwork, at: Point, cells: f32) {
    picture.sprite(sprite, at, cells * CELL, Artwork::UPRIGHT, Colour::WHITE);
}
