//! A tank arena's obstacles, as stone that stands on the ground.

use crate::draw::{Colour, Figure, Pen, Picture};
use crate::sim::math::{Point, Segment};
use crate::sim::tank::Obstacle;

const STONE: Colour = Colour::themed(0x4b5869, 0x8793a3);
const STONE_TOP: Colour = Colour::themed(0x5d6c80, 0xa2adbb);
/// Opaque, so that it is no darker where two obstacles meet.
const SHADOW: Colour = Colour::themed(0x181e25, 0xa7a9a4);
/// A wall that is thinner than this stands lower, or its shadow would look like a second wall.
const FULL_THICKNESS: f32 = 24.0;

/// Each coat goes on all of them before the next, so that those that touch look like one.
pub(super) fn draw(picture: &mut Picture, obstacles: &[Obstacle]) {
    for (shift, inset, fill) in [(4.0, 0.0, SHADOW), (0.0, 0.0, STONE), (-1.0, 5.0, STONE_TOP)] {
        for obstacle in obstacles {
            match *obstacle {
                Obstacle::Box { x, y, width, height } => {
                    let centre = Point::new(x + width / 2.0 + shift, y + height / 2.0 + shift);
                    let size = Point::new((width - 2.0 * inset).max(0.0), (height - 2.0 * inset).max(0.0));
                    picture.rectangle_around(centre, size, 2.0, fill, Pen::NONE);
                }
                Obstacle::Disc { x, y, radius } => {
                    picture.disc(Point::new(x + shift, y + shift), (radius - inset).max(0.0), fill, Pen::NONE);
                }
                Obstacle::Wall { from, to, thickness } => {
                    // However thin it is, it stops a tank, and so must be seen.
                    let thickness = thickness.max(picture.size.x / 300.0);
                    let height = (thickness / FULL_THICKNESS).min(1.0);
                    let [from, to] = [from, to].map(|end| Point::from(end) + Point::new(shift, shift) * height);
                    let corners = capsule(Segment::new(from, to), thickness / 2.0 - inset * height);
                    picture.figures.push(Figure::Patch { corners, fill });
                }
            }
        }
    }
}

/// The rim of all that is within `radius` of a line, clockwise.
pub fn capsule(line: Segment, radius: f32) -> Vec<Point> {
    let along = (line.to - line.from).degrees();
    let cap = |end: Point, first: f32| {
        (0..=12).map(move |corner| end + Point::at_degrees(along + first + 15.0 * corner as f32) * radius)
    };
    cap(line.to, -90.0).chain(cap(line.from, 90.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_is_drawn_where_it_stops_a_tank() {
        for to in [(400.0, 100.0), (30.0, 250.0), (100.0, 100.0)] {
            let (wall, mut picture) = (Obstacle::Wall { from: (100.0, 100.0), to, thickness: 8.0 }, Picture::default());
            draw(&mut picture, &[wall]);
            let Figure::Patch { corners, .. } = &picture.figures[1] else { panic!("it has a body") };
            assert!(corners.iter().all(|&corner| wall.touches(corner, 0.01) && !wall.touches(corner, -0.01)));
        }
    }
}
