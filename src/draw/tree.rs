//! A rule as a tree.

use super::lettering::{LEGIBLE, Lettering};
use super::palette::{self, BACKDROP, INK, OUTLINE, RAISED};
use super::{Pen, Picture, Text};
use crate::sim::animat::rules::Tree;
use crate::sim::math::Point;

const LEVEL: f32 = 36.0;

/// Draws a rule with its root at the top, in a picture that is just large enough for it.
pub fn draw(tree: &Tree) -> Picture {
    let mut picture = Picture::new(Point::new(width(tree), depth(tree) as f32 * LEVEL - 12.0));
    branch(&mut picture, tree, Point::new(width(tree) / 2.0, 12.0));
    picture
}

fn label_width(tree: &Tree) -> f32 {
    Lettering::bold(LEGIBLE).width(tree.symbol().name()) + 12.0
}

fn width(tree: &Tree) -> f32 {
    (label_width(tree) + 6.0).max(tree.arguments().iter().map(width).sum())
}

fn depth(tree: &Tree) -> usize {
    1 + tree.arguments().iter().map(depth).max().unwrap_or(0)
}

fn branch(picture: &mut Picture, tree: &Tree, at: Point) {
    let mut left = at.x - tree.arguments().iter().map(width).sum::<f32>() / 2.0;
    for argument in tree.arguments() {
        let below = Point::new(left + width(argument) / 2.0, at.y + LEVEL);
        picture.line([at, below], Pen::solid(1.4, OUTLINE));
        branch(picture, argument, below);
        left += width(argument);
    }
    let is_function = !tree.arguments().is_empty();
    let (fill, ink, rounding) = if is_function { (palette::series(0), BACKDROP, 4.0) } else { (RAISED, INK, 10.0) };
    picture.rectangle_around(at, Point::new(label_width(tree), 22.0), rounding, fill, Pen::NONE);
    picture.text(Text { bold: is_function, ..Text::new(tree.symbol().name(), at, LEGIBLE, ink) });
}
