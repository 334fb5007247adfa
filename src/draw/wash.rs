//! A control map: the ground, coloured by the layer that would be in control at each place.

use super::{Figure, Pen, Picture, palette};
use crate::sim::math::plane::Point;
use crate::sim::subsumption::Decision;

/// `layers` has a square cell of side `side` for each place, row by row.
pub fn draw(layers: &[Option<usize>], columns: usize, side: f32, decision: &Decision) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (row, cells) in layers.chunks(columns).enumerate() {
        let mut corner = Point::new(0.0, row as f32 * side);
        for run in cells.chunk_by(|a, b| a == b) {
            let size = Point::new(run.len() as f32 * side, side);
            let fill = run[0].map(|layer| palette::of(decision, layer).faded(0.36));
            figures.extend(fill.map(|fill| Figure::Box { corner, size, rounding: 0.0, fill, edge: Pen::NONE }));
            corner.x += size.x;
        }
    }
    figures
}

/// The layers' names on their colours, along the bottom of a picture.
pub fn legend(picture: &mut Picture, decision: &Decision) {
    let letters = picture.lettering();
    let mut corner = Point::new(0.5 * letters, picture.size.y - 1.9 * letters);
    for (index, layer) in decision.layers.iter().enumerate() {
        let size = picture.tag_size(&layer.name);
        picture.tag(&layer.name, corner + size * 0.5, palette::of(decision, index));
        corner.x += size.x + 0.3 * letters;
    }
}
