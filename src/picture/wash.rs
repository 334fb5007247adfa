//! A control map: the ground, coloured by the layer that would be in control at each place.

use super::{Figure, Pen, palette};
use crate::math::plane::Point;
use crate::subsumption::Decision;

/// `layers` has a square cell of side `side` for each place, row by row.
pub fn draw(layers: &[Option<usize>], columns: usize, side: f32, decision: &Decision) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (row, cells) in layers.chunks(columns).enumerate() {
        let mut corner = Point::new(0.0, row as f32 * side);
        for run in cells.chunk_by(|a, b| a == b) {
            let size = Point::new(run.len() as f32 * side, side);
            let fill = run[0].map(|layer| palette::of(decision, layer).faded(0.3));
            figures.extend(fill.map(|fill| Figure::Box { corner, size, rounding: 0.0, fill, edge: Pen::NONE }));
            corner.x += size.x;
        }
    }
    figures
}
