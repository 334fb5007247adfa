//! A layer's network: its weights, and what flows through them now.

use super::lettering::LEGIBLE;
use super::palette::{BACKDROP, INK, OUTLINE, QUIET};
use super::{Anchor, Colour, Pen, Picture, Text};
use crate::sim::math::Point;
use crate::sim::network::MAX_WEIGHT;
use crate::sim::subsumption::{AnyActuator, LayerRecord, Output};
use crate::sim::tank::TankLayer;

const POSITIVE: Colour = Colour::themed(0xf2a65a, 0xb85c00);
const NEGATIVE: Colour = Colour::themed(0x7fb2ff, 0x1f5fc4);
/// The room for the senses' names on the left, and for the actions on the right.
const LABELS: [f32; 2] = [116.0, 100.0];
const FOOTER: f32 = 20.0;
/// The size of a neuron that shows its value. In a column with no room for those, neurons are plain dots.
const NEURON: Point = Point::new(46.0, 21.0);

/// The height below which the names of a layer's senses or actions would run into each other.
pub fn least_height(layer: &TankLayer) -> f32 {
    layer.senses.len().max(layer.drives.len()) as f32 * (LEGIBLE + 3.0) + FOOTER
}

/// Draws a trained layer's network. `record` is the layer's part in a decision over these `actuators`.
pub fn draw(layer: &TankLayer, record: &LayerRecord, actuators: &[AnyActuator], size: Point) -> Picture {
    let inputs: Vec<_> = record.readings.iter().map(|reading| reading.value).collect();
    let columns = layer.shape().trace(&layer.weights, &inputs);
    let gap = |column: usize| ((size.y - FOOTER) / columns[column].len() as f32).min(70.0);
    let (left, right) = (LABELS[0] + NEURON.x / 2.0, size.x - LABELS[1] - NEURON.x / 2.0);
    let place = |column: usize, neuron: usize| {
        let from_middle = neuron as f32 - (columns[column].len() - 1) as f32 / 2.0;
        Point::new(left + (right - left) * column as f32 / 3.0, (size.y - FOOTER) / 2.0 + gap(column) * from_middle)
    };

    let (mut picture, mut weights) = (Picture::new(size), layer.weights.iter());
    for column in 1..columns.len() {
        for to in 0..columns[column].len() {
            for ((from, value), &weight) in columns[column - 1].iter().enumerate().zip(&mut weights) {
                let colour = sign(weight).faded(0.4 + 0.6 * (weight * value).abs().min(1.0));
                let pen = Pen { width: 0.6 + 3.6 * weight.abs() / MAX_WEIGHT, colour, dashed: weight < 0.0 };
                picture.line([place(column - 1, from), place(column, to)], pen);
            }
        }
    }
    for (column, values) in columns.iter().enumerate() {
        let has_values = gap(column) > NEURON.y && right - left > 3.0 * NEURON.x;
        let size = if has_values { NEURON } else { Point::new(1.0, 1.0) * (0.84 * gap(column)).min(NEURON.y) };
        for (neuron, &value) in values.iter().enumerate() {
            let (at, fill) = (place(column, neuron), sign(value).faded(0.55 * value.abs().min(1.0)));
            picture.rectangle_around(at, size, size.y / 2.0, BACKDROP, Pen::NONE);
            picture.rectangle_around(at, size, size.y / 2.0, fill, Pen::solid(1.2, OUTLINE));
            if has_values {
                let number = if value.abs() < 10.0 { format!("{value:.2}") } else { format!("{value:.0}") };
                picture.text(Text::new(number.replace("-0.00", "0.00"), at, LEGIBLE, INK));
            }
        }
    }
    let beside = Point::new(NEURON.x / 2.0 + 6.0, 0.0);
    for (neuron, reading) in record.readings.iter().enumerate() {
        let label = Text::new(reading.sense.label(), place(0, neuron) - beside, LEGIBLE, INK);
        picture.text(Text { anchor: Anchor::Right, max_width: LABELS[0] - 6.0, ..label });
    }
    for (neuron, actuator) in layer.drives.iter().enumerate() {
        let output =
            actuators.iter().position(|&it| it == AnyActuator::Tank(*actuator)).map(|index| record.outputs[index]);
        let action = if let Some(Output::Proposes(action, _)) = output { action } else { "silent" };
        let label = Text::new(format!("{}: {action}", actuator.label()), place(3, neuron) + beside, LEGIBLE, INK);
        picture.text(Text { anchor: Anchor::Left, bold: true, ..label });
    }
    let legend = "width: weight;  dashed: negative;  bright: carrying a signal";
    picture.text(Text::new(legend, Point::new(size.x / 2.0, size.y - FOOTER / 2.0), LEGIBLE, QUIET));
    picture
}

fn sign(value: f32) -> Colour {
    if value < 0.0 { NEGATIVE } else { POSITIVE }
}
