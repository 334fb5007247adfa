//! A layer's network: its weights, and what flows through them now.

use super::palette::{BACKDROP, INK, OUTLINE, QUIET};
use super::{Anchor, Colour, Pen, Picture, Text};
use crate::sim::math::plane::Point;
use crate::sim::network::MAX_WEIGHT;
use crate::sim::subsumption::{AnyActuator, LayerRecord, Output};
use crate::sim::tank::TankLayer;

const POSITIVE: Colour = Colour::themed(0xf2a65a, 0xb85c00);
const NEGATIVE: Colour = Colour::themed(0x7fb2ff, 0x1f5fc4);
const LABELS: f32 = 112.0;
const FOOTER: f32 = 18.0;

/// `record` is the layer's part in a decision over these `actuators`. The layer must be trained.
pub fn draw(layer: &TankLayer, record: &LayerRecord, actuators: &[AnyActuator], size: Point) -> Picture {
    let inputs: Vec<_> = record.readings.iter().map(|reading| reading.value).collect();
    let columns = layer.shape().trace(&layer.weights, &inputs);
    let tallest = columns.iter().map(Vec::len).max().unwrap_or(1) as f32;
    let gap = ((size.y - FOOTER) / tallest).min(70.0);
    let radius = (0.42 * gap).min(19.0);
    let place = |column: usize, neuron: usize| {
        let (left, right) = (LABELS + radius, size.x - 0.8 * LABELS - radius);
        let from_middle = neuron as f32 - (columns[column].len() - 1) as f32 / 2.0;
        Point::new(left + (right - left) * column as f32 / 3.0, (size.y - FOOTER) / 2.0 + gap * from_middle)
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
        for (neuron, &value) in values.iter().enumerate() {
            let at = place(column, neuron);
            picture.disc(at, radius, BACKDROP, Pen::NONE);
            picture.disc(at, radius, sign(value).faded(0.55 * value.abs().min(1.0)), Pen::solid(1.2, OUTLINE));
            if radius >= 12.0 {
                let number = if value.abs() < 10.0 { format!("{value:.2}") } else { format!("{value:.0}") };
                picture.text(Text::new(number, at, 0.66 * radius, INK));
            }
        }
    }
    let letters = gap.min(13.0);
    for (neuron, reading) in record.readings.iter().enumerate() {
        let label = Text::new(reading.sense.label(), place(0, neuron) - Point::new(radius + 6.0, 0.0), letters, INK);
        picture.text(Text { anchor: Anchor::Right, max_width: LABELS - 6.0, ..label });
    }
    for (neuron, actuator) in layer.drives.iter().enumerate() {
        let output =
            actuators.iter().position(|&it| it == AnyActuator::Tank(*actuator)).map(|index| record.outputs[index]);
        let action = if let Some(Output::Proposes(action, _)) = output { action } else { "silent" };
        let at = place(3, neuron) + Point::new(radius + 0.4 * LABELS, 0.0);
        picture.text(Text { bold: true, ..Text::new(format!("{}: {action}", actuator.label()), at, letters, INK) });
    }
    let legend = "width: weight;  dashed: negative;  bright: carrying a signal";
    picture.text(Text::new(legend, Point::new(size.x / 2.0, size.y - FOOTER / 2.0), 12.0, QUIET));
    picture
}

fn sign(value: f32) -> Colour {
    if value < 0.0 { NEGATIVE } else { POSITIVE }
}
