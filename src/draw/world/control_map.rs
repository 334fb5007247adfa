//! A control map: the ground, coloured by the layer that would be in control at each place.

use super::Foreground;
use crate::draw::{Colour, Pen, Picture, palette};
use crate::sim::math::Point;
use crate::sim::subsumption::Decision;

/// The colours of a control map, and the names that they stand for.
#[derive(Clone, Debug, PartialEq)]
pub struct ControlMap {
    pub(super) tints: Picture,
    legend: Vec<(String, Colour)>,
}

impl ControlMap {
    /// `layers` has a square cell of side `side` for each place, row by row.
    pub(super) fn new(layers: &[Option<usize>], columns: usize, side: f32, decision: &Decision) -> Self {
        let mut tints = Picture::default();
        for (row, cells) in layers.chunks(columns).enumerate() {
            let mut corner = Point::new(0.0, row as f32 * side);
            for run in cells.chunk_by(|a, b| a == b) {
                let size = Point::new(run.len() as f32 * side, side);
                if let Some(layer) = run[0] {
                    tints.rectangle(corner, size, 0.0, palette::of(decision, layer).faded(0.36), Pen::NONE);
                }
                corner.x += size.x;
            }
        }
        let layers = decision.layers.iter().enumerate();
        Self {
            tints,
            legend: layers.map(|(index, layer)| (layer.name.clone(), palette::of(decision, index))).collect(),
        }
    }

    /// Adds the layers' names on their colours, along the bottom and clear of the watched `agent`.
    pub fn legend(&self, foreground: &mut Foreground, agent: Point) {
        foreground.legend(&self.legend, true, agent);
    }
}
