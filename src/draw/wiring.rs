//! A decision as a wiring diagram, after Brooks: senses feed layers, and each layer's wire joins its actuator's
//! line at a node, where a higher signal suppresses (S) it, or another layer inhibits (I) it.

use super::palette::{self, BACKDROP, BAD, INK, OUTLINE, PANEL, QUIET, RAISED, WARNING};
use super::{Anchor, Colour, Pen, Picture, Text};
use crate::sim::math::plane::Point;
use crate::sim::subsumption::{Activity, Arbitration, Decision, Fate, LayerRecord, Output, Reading, WireState};

/// The narrowest that any diagram can be laid out.
pub const MIN_WIDTH: f32 = 500.0;
const HEADER: f32 = 20.0;
const FOOTER: f32 = 54.0;
const SENSE_ROW: f32 = 16.0;
const WIRE_ROW: f32 = 19.0;
const LABEL_WIDTH: f32 = 104.0;
const GAUGE_WIDTH: f32 = 40.0;
const LAYER_WIDTH: f32 = 104.0;
const COLUMN_WIDTH: f32 = 56.0;
const IDLE: Pen = Pen::solid(1.2, OUTLINE);

/// With no rules to find room for, it can be narrower, and so drawn larger.
pub fn least_width(decision: &Decision) -> f32 {
    if decision.wires.is_empty() && decision.actuators.len() < 3 { MIN_WIDTH - COLUMN_WIDTH } else { MIN_WIDTH }
}

pub fn height(decision: &Decision) -> f32 {
    HEADER + decision.layers.iter().map(|layer| row_height(decision, layer)).sum::<f32>() + FOOTER
}

fn row_height(decision: &Decision, layer: &LayerRecord) -> f32 {
    if decision.senses_are_flags {
        box_height(layer) + 5.0
    } else {
        box_height(layer).max(layer.readings.len() as f32 * SENSE_ROW) + 12.0
    }
}

fn box_height(layer: &LayerRecord) -> f32 {
    (layer.outputs.len() as f32 * WIRE_ROW + 6.0).max(40.0)
}

pub fn draw(decision: &Decision, width: f32) -> Picture {
    let mut top = HEADER;
    let mut middle = |layer| {
        top += row_height(decision, layer);
        top - row_height(decision, layer) / 2.0
    };
    let column_width = if decision.actuators.len() == 1 { 1.6 * COLUMN_WIDTH } else { COLUMN_WIDTH };
    let mut diagram = Diagram {
        decision,
        picture: Picture::new(Point::new(width, height(decision))),
        rows: decision.layers.iter().map(&mut middle).collect(),
        layer_left: LABEL_WIDTH + GAUGE_WIDTH + 22.0 + (width - MIN_WIDTH).max(0.0) * 0.3,
        column_width,
        columns_left: width - column_width * decision.actuators.len() as f32,
    };
    diagram.headings();
    (0..decision.actuators.len()).for_each(|actuator| diagram.line(actuator));
    for layer in 0..decision.layers.len() {
        if decision.senses_are_flags {
            diagram.flags(layer)
        } else {
            diagram.gauges(layer)
        }
        (0..decision.actuators.len()).for_each(|actuator| diagram.wire(layer, actuator));
        diagram.layer(layer);
    }
    diagram.rule_wires();
    diagram.picture
}

struct Diagram<'a> {
    decision: &'a Decision,
    picture: Picture,
    /// The middle of each layer's row.
    rows: Vec<f32>,
    layer_left: f32,
    columns_left: f32,
    column_width: f32,
}

impl Diagram<'_> {
    fn colour(&self, layer: usize) -> Colour {
        palette::of(self.decision, layer)
    }

    /// Where a layer's wire meets an actuator's line. Wires to farther lines run higher.
    fn junction(&self, layer: usize, actuator: usize) -> Point {
        let from_middle = (self.decision.actuators.len() - 1) as f32 / 2.0 - actuator as f32;
        Point::new(
            self.columns_left + (actuator as f32 + 0.5) * self.column_width,
            self.rows[layer] + from_middle * WIRE_ROW,
        )
    }

    fn highest_wired(&self, actuator: usize) -> usize {
        self.decision.layers.iter().position(|layer| layer.outputs[actuator] != Output::Unwired).unwrap_or(0)
    }

    fn headings(&mut self) {
        let places = [
            ("SENSES", LABEL_WIDTH - 20.0),
            ("LAYERS", self.layer_left + LAYER_WIDTH / 2.0),
            ("ACTUATORS", (self.columns_left + self.picture.size.x) / 2.0),
        ];
        for (heading, x) in places {
            self.picture.text(Text { bold: true, ..Text::new(heading, Point::new(x, 7.0), 9.5, QUIET) });
        }
    }

    /// A lamp for each flag, under the names of those that are lit.
    fn flags(&mut self, layer: usize) {
        let (record, colour, y) = (&self.decision.layers[layer], self.colour(layer), self.rows[layer]);
        let (right, is_lit) = (self.layer_left - 22.0, |reading: &&Reading| reading.value != 0.0);
        let pen = if record.awake { Pen::solid(1.5, colour) } else { IDLE };
        self.picture.line([Point::new(right, y + 8.0), Point::new(self.layer_left, y + 8.0)], pen);
        for (index, reading) in record.readings.iter().rev().enumerate() {
            let fill = if is_lit(&reading) { colour } else { PANEL };
            self.picture.disc(Point::new(right - 12.0 * index as f32, y + 8.0), 4.0, fill, Pen { width: 1.2, ..pen });
        }
        let lit: Vec<_> = record.readings.iter().filter(is_lit).map(|reading| reading.sense.label()).collect();
        let label = Text::new(lit.join(", "), Point::new(self.layer_left - 8.0, y - 7.0), 12.0, INK);
        self.picture.text(Text { anchor: Anchor::Right, max_width: self.layer_left - 8.0, ..label });
    }

    /// Each runs from its source's wire to a node on its target's. Idle ones are left out when there is no room.
    fn rule_wires(&mut self) {
        const GAP: f32 = 15.0;
        let left = self.layer_left + LAYER_WIDTH + self.column_width + 12.0;
        let room = ((self.columns_left + self.column_width / 2.0 - left - 8.0) / GAP).max(1.0) as usize;
        let is_crowded = self.decision.wires.len() > room;
        let shown = self.decision.wires.iter().filter(|wire| !is_crowded || wire.state != WireState::Idle);
        for (lane, wire) in shown.take(room).enumerate() {
            let [from, to] = [wire.from, wire.to].map(|layer| Point::new(left + GAP * lane as f32, self.rows[layer]));
            let letter = if wire.inhibits { "I" } else { "S" };
            let (pen, fill, letter, ink) = match wire.state {
                WireState::Idle => (Pen::solid(1.0, self.colour(wire.from).faded(0.4)), PANEL, letter, QUIET),
                WireState::Firing => {
                    (Pen::solid(2.5, self.colour(wire.from)), self.colour(wire.from), letter, BACKDROP)
                }
                WireState::Contradicting => (Pen::dashed(2.0, BAD), BAD, "!", BACKDROP),
            };
            self.picture.line([from, to], pen);
            self.picture.disc(from, 2.5, pen.colour, Pen::NONE);
            self.picture.disc(to, 6.5, fill, Pen::solid(1.0, pen.colour));
            self.picture.text(Text { bold: true, ..Text::new(letter, to, 9.5, ink) });
        }
    }

    fn gauges(&mut self, layer: usize) {
        let (record, colour) = (&self.decision.layers[layer], self.colour(layer));
        let middle = (record.readings.len() as f32 - 1.0) / 2.0;
        for (index, reading) in record.readings.iter().enumerate() {
            let (y, is_live) = (self.rows[layer] + (index as f32 - middle) * SENSE_ROW, reading.value != 0.0);
            let label = Text::new(
                reading.sense.label(),
                Point::new(LABEL_WIDTH - 7.0, y),
                12.0,
                if is_live { INK } else { QUIET },
            );
            self.picture.text(Text { anchor: Anchor::Right, max_width: LABEL_WIDTH - 7.0, ..label });

            let entry = self.rows[layer] + (y - self.rows[layer]) * (0.5 / middle.max(1.0));
            let bend = LABEL_WIDTH + GAUGE_WIDTH + 5.0;
            let path = [(bend - 5.0, y), (bend, y), (bend + 10.0, entry), (self.layer_left, entry)];
            self.picture
                .line(path.map(|(x, y)| Point::new(x, y)), if is_live { Pen::solid(1.5, colour) } else { IDLE });

            let (zero, swing) = (Point::new(LABEL_WIDTH + GAUGE_WIDTH / 2.0, y), reading.value * GAUGE_WIDTH / 2.0);
            self.picture.rectangle_around(zero, Point::new(GAUGE_WIDTH, 9.0), 2.0, RAISED, Pen::NONE);
            self.picture.line([zero, zero + Point::new(swing, 0.0)], Pen::solid(7.0, colour));
            self.picture.line([-5.5, 5.5].map(|dy| zero + Point::new(0.0, dy)), Pen::solid(1.0, QUIET));
        }
    }

    fn layer(&mut self, layer: usize) {
        let (record, colour) = (&self.decision.layers[layer], self.colour(layer));
        let (fill, edge, name_ink, state_ink) = match record.activity() {
            Activity::InControl => (colour, Pen::NONE, BACKDROP, BACKDROP),
            Activity::Overruled | Activity::Silent => (colour.faded(0.14), Pen::solid(1.5, colour), colour, INK),
            Activity::Asleep | Activity::Untrained => (PANEL, Pen::solid(1.2, colour.faded(0.45)), colour, QUIET),
            Activity::Muted => (PANEL, Pen::solid(1.2, OUTLINE), QUIET, WARNING),
        };
        let centre = Point::new(self.layer_left + LAYER_WIDTH / 2.0, self.rows[layer]);
        self.picture.rectangle_around(centre, Point::new(LAYER_WIDTH, box_height(record)), 7.0, fill, edge);
        let name = Text::new(&record.name, centre - Point::new(0.0, 7.5), 15.0, name_ink);
        self.picture.text(Text { bold: true, struck: record.muted, max_width: LAYER_WIDTH - 8.0, ..name });
        let state = [if record.forced { "forced, " } else { "" }, record.activity().label()].concat();
        self.picture.text(Text::new(state, centre + Point::new(0.0, 9.5), 11.0, state_ink));
    }

    fn wire(&mut self, layer: usize, actuator: usize) {
        let (output, colour) = (self.decision.layers[layer].outputs[actuator], self.colour(layer));
        let joint = match self.decision.arbitration {
            Arbitration::Priority => "S",
            Arbitration::Vote => "+",
            Arbitration::Strongest => ">",
        };
        let (pen, node, node_colour) = match output {
            Output::Unwired => return,
            Output::Silent => (IDLE, joint, None),
            Output::Proposes(_, Fate::Won) => (Pen::solid(3.0, colour), joint, None),
            Output::Proposes(_, Fate::Tied) => (Pen::dashed(1.6, colour), joint, None),
            Output::Proposes(_, Fate::Suppressed { by }) => (Pen::dashed(1.6, colour), joint, Some(self.colour(by))),
            Output::Proposes(_, Fate::Inhibited { by }) => (Pen::dashed(1.6, colour), "I", Some(self.colour(by))),
        };
        let end = self.junction(layer, actuator);
        let start = Point::new(self.layer_left + LAYER_WIDTH, end.y);
        self.picture.line([start, end], pen);
        if layer == self.highest_wired(actuator) && node_colour.is_none() {
            self.picture.disc(end, pen.width / 2.0, pen.colour, Pen::NONE);
        } else {
            let edge = Pen::solid(1.5, node_colour.unwrap_or(pen.colour));
            self.picture.disc(end, 8.0, node_colour.unwrap_or(PANEL), edge);
            let ink = if node_colour.is_some() { BACKDROP } else { QUIET };
            self.picture.text(Text { bold: true, ..Text::new(node, end, 10.5, ink) });
        }
        if let Output::Proposes(action, fate) = output {
            let size = Point::new(self.column_width - 8.0, 16.0);
            let centre = start + Point::new(8.0 + size.x / 2.0, 0.0);
            let (fill, ink) = if fate == Fate::Won { (colour, BACKDROP) } else { (PANEL, colour) };
            self.picture.rectangle_around(centre, size, 8.0, fill, Pen::solid(1.0, colour));
            let text = Text::new(action, centre, 11.5, ink);
            self.picture.text(Text { bold: fate == Fate::Won, struck: fate != Fate::Won, ..text });
        }
    }

    /// An actuator's line, which carries the winner's colour from the winner down.
    fn line(&mut self, actuator: usize) {
        let top = self.junction(self.highest_wired(actuator), actuator);
        let centre = Point::new(top.x, self.picture.size.y - 20.0);
        self.picture.line([top, centre], IDLE);
        let (fill, ink, action) = match self.decision.winner(actuator) {
            Some((layer, action)) => {
                self.picture.line([self.junction(layer, actuator), centre], Pen::solid(3.0, self.colour(layer)));
                (self.colour(layer), BACKDROP, action)
            }
            None => (RAISED, QUIET, "idle"),
        };
        self.picture.rectangle_around(centre, Point::new(self.column_width - 5.0, 38.0), 6.0, fill, Pen::NONE);
        self.picture.text(Text::new(
            self.decision.actuators[actuator].label(),
            centre - Point::new(0.0, 8.5),
            11.0,
            ink,
        ));
        self.picture.text(Text { bold: true, ..Text::new(action, centre + Point::new(0.0, 7.0), 13.0, ink) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::subsumption::AnyActuator;
    use crate::sim::tank::Actuator;

    #[test]
    fn an_overruled_proposal_is_struck_out_and_the_winner_reaches_the_actuator() {
        let layer = |name: &str, output| LayerRecord { name: name.into(), outputs: vec![output], ..Default::default() };
        let layers = vec![
            layer("avoid", Output::Proposes("left", Fate::Won)),
            layer("seek", Output::Proposes("right", Fate::Suppressed { by: 0 })),
        ];
        let picture = draw(
            &Decision { actuators: vec![AnyActuator::Tank(Actuator::Turn)], layers, ..Default::default() },
            MIN_WIDTH,
        );
        let struck =
            |word| picture.words().filter(|text| text.words == word).map(|text| text.struck).collect::<Vec<_>>();
        assert_eq!((struck("left"), struck("right")), (vec![false, false], vec![true]));
        assert_eq!((struck("in control").len(), struck("overruled").len(), struck("S").len()), (1, 1, 1));
    }
}
