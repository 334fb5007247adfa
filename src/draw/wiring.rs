//! A decision as a wiring diagram, after Brooks: senses feed layers, and each layer's wire joins its actuator's
//! line at a node, where a higher signal suppresses (S) it, or another layer inhibits (I) it.
//!
//! Its letters are never smaller than [`LEGIBLE`]. Where there is little room it has less [`Detail`].

use std::collections::BTreeSet;

use super::lettering::{LEGIBLE, Lettering};
use super::palette::{self, BACKDROP, BAD, INK, OUTLINE, PANEL, QUIET, RAISED, WARNING};
use super::{Anchor, Colour, Pen, Picture, Text};
use crate::sim::math::Point;
use crate::sim::subsumption::{Activity, Arbitration, Decision, Fate, LayerRecord, Output, Reading, Wire, WireState};

/// The width at which any diagram can be laid out.
pub const MIN_WIDTH: f32 = 520.0;
/// The height of the line of headings.
pub const HEADER: f32 = 20.0;
const SENSE_ROW: f32 = 16.0;
const WIRE_ROW: f32 = 21.0;
const LABEL_WIDTH: f32 = 116.0;
const GAUGE_WIDTH: f32 = 40.0;
const COLUMN_WIDTH: f32 = 58.0;
const NODE_RADIUS: f32 = 9.5;
const IDLE: Pen = Pen::solid(1.2, OUTLINE);

/// How much a diagram shows of each layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Every sense has a gauge or a lamp.
    Full,
    /// Only the senses that are not zero are named, so that a layer is no taller than its wires.
    Compact,
}

/// One decision's diagram, ready to be measured or drawn.
#[derive(Clone, Copy)]
pub struct WiringDiagram<'a> {
    /// The step that it shows.
    pub decision: &'a Decision,
    /// More detail takes more height.
    pub detail: Detail,
}

impl WiringDiagram<'_> {
    /// The narrowest that it can be laid out. With no rules to find room for, that is less than [`MIN_WIDTH`].
    pub fn least_width(self) -> f32 {
        let is_simple = self.decision.wires.is_empty() && self.decision.actuators.len() < 3 && !self.is_slim();
        if is_simple { MIN_WIDTH - COLUMN_WIDTH } else { MIN_WIDTH }
    }

    /// Its height, which is the same at every width and in every step of a game.
    pub fn height(self) -> f32 {
        let rows: f32 = self.decision.layers.iter().map(|layer| self.row_height(layer)).sum();
        HEADER + rows + self.actuator_height() + 6.0
    }

    /// Lays it out across this width.
    pub fn draw(self, width: f32) -> Picture {
        let (decision, mut top) = (self.decision, HEADER);
        let middle = |layer| {
            top += self.row_height(layer);
            top - self.row_height(layer) / 2.0
        };
        let column_width = if decision.actuators.len() == 1 { 1.5 * COLUMN_WIDTH } else { COLUMN_WIDTH };
        let senses_width = if self.is_slim() { LABEL_WIDTH } else { LABEL_WIDTH + GAUGE_WIDTH + 22.0 };
        let mut layout = WiringLayout {
            diagram: self,
            picture: Picture::new(Point::new(width, self.height())),
            rows: decision.layers.iter().map(middle).collect(),
            layer_left: senses_width + (width - MIN_WIDTH).max(0.0) * if self.is_slim() { 0.8 } else { 0.3 },
            column_width,
            columns_left: width - column_width * decision.actuators.len() as f32,
        };
        layout.headings();
        (0..decision.actuators.len()).for_each(|actuator| layout.line(actuator));
        for layer in 0..decision.layers.len() {
            if self.has_gauges() {
                layout.gauges(layer)
            } else {
                layout.active_senses(layer)
            }
            (0..decision.actuators.len()).for_each(|actuator| layout.wire(layer, actuator));
            layout.layer(layer);
        }
        layout.rule_wires();
        layout.picture
    }

    fn has_gauges(self) -> bool {
        self.detail == Detail::Full && !self.decision.senses_are_flags
    }

    /// Whether each box has one line of text, and not two.
    fn is_slim(self) -> bool {
        self.detail == Detail::Compact && self.decision.actuators.len() == 1
    }

    fn layer_size(self) -> Point {
        let wires = self.decision.actuators.len() as f32 * WIRE_ROW;
        if self.is_slim() { Point::new(164.0, 25.0) } else { Point::new(104.0, wires.max(40.0)) }
    }

    fn actuator_height(self) -> f32 {
        if self.is_slim() { 25.0 } else { 40.0 }
    }

    fn row_height(self, layer: &LayerRecord) -> f32 {
        let gauges = if self.has_gauges() { layer.readings.len() as f32 * SENSE_ROW + 10.0 } else { 0.0 };
        gauges.max(self.layer_size().y + if self.has_gauges() { 10.0 } else { 4.0 })
    }
}

struct WiringLayout<'a> {
    diagram: WiringDiagram<'a>,
    picture: Picture,
    /// The middle of each layer's row.
    rows: Vec<f32>,
    layer_left: f32,
    columns_left: f32,
    column_width: f32,
}

impl WiringLayout<'_> {
    fn colour(&self, layer: usize) -> Colour {
        palette::of(self.diagram.decision, layer)
    }

    fn layer_right(&self) -> f32 {
        self.layer_left + self.diagram.layer_size().x
    }

    /// Where a layer's wire meets an actuator's line. Wires to farther lines run higher.
    fn junction(&self, layer: usize, actuator: usize) -> Point {
        let from_middle = (self.diagram.decision.actuators.len() - 1) as f32 / 2.0 - actuator as f32;
        let x = self.columns_left + (actuator as f32 + 0.5) * self.column_width;
        Point::new(x, self.rows[layer] + from_middle * WIRE_ROW)
    }

    fn highest_wired(&self, actuator: usize) -> usize {
        self.diagram.decision.layers.iter().position(|layer| layer.outputs[actuator] != Output::Unwired).unwrap_or(0)
    }

    fn headings(&mut self) {
        let senses_right = if self.diagram.has_gauges() { LABEL_WIDTH + GAUGE_WIDTH } else { self.layer_left - 8.0 };
        let actuators = if self.diagram.decision.actuators.len() == 1 { "Actuator" } else { "Actuators" };
        let places = [
            ("Senses", senses_right, Anchor::Right),
            ("Layers", (self.layer_left + self.layer_right()) / 2.0, Anchor::Centre),
            (actuators, (self.columns_left + self.picture.size.x) / 2.0, Anchor::Centre),
        ];
        for (heading, x, anchor) in places {
            self.picture.text(Text { anchor, ..Text::new(heading, Point::new(x, 8.0), LEGIBLE, QUIET) });
        }
    }

    /// Names the senses that are not zero. In full detail, each sense also has a lamp under those names.
    fn active_senses(&mut self, layer: usize) {
        let (record, colour, mut y) = (&self.diagram.decision.layers[layer], self.colour(layer), self.rows[layer]);
        let is_lit = |reading: &&Reading| reading.value != 0.0;
        if self.diagram.detail == Detail::Full {
            let first = Point::new(self.layer_left - 22.0, y + 10.0);
            let pen = if record.awake { Pen::solid(1.5, colour) } else { IDLE };
            self.picture.line([first, Point::new(self.layer_left, first.y)], pen);
            for (index, reading) in record.readings.iter().rev().enumerate() {
                let fill = if is_lit(&reading) { colour } else { PANEL };
                self.picture.disc(first - Point::new(12.0 * index as f32, 0.0), 4.0, fill, Pen { width: 1.2, ..pen });
            }
            y -= 7.0;
        }
        let lit: Vec<_> = record.readings.iter().filter(is_lit).map(|reading| reading.sense.label()).collect();
        let label = Text::new(lit.join(", "), Point::new(self.layer_left - 8.0, y), LEGIBLE, INK);
        self.picture.text(Text { anchor: Anchor::Right, max_width: self.layer_left - 8.0, ..label });
    }

    /// A rule's wire runs from its source layer's wire to a node on its target's. Those that leave one layer share a
    /// column, and idle ones are left out when the columns would not fit.
    fn rule_wires(&mut self) {
        const GAP: f32 = 2.0 * NODE_RADIUS + 2.0;
        let left = self.layer_right() + self.column_width + NODE_RADIUS + 4.0;
        let room = self.columns_left + self.column_width / 2.0 - left;
        let column = |wire: &Wire| (wire.from, wire.inhibits);
        let columns_of = |wires: &[Wire]| BTreeSet::from_iter(wires.iter().map(column));
        let mut wires = self.diagram.decision.wires.clone();
        if columns_of(&wires).len() as f32 * GAP > room {
            wires.retain(|wire| wire.state != WireState::Idle);
        }
        wires.sort_by_key(|wire| wire.state);
        let (columns, mut nodes) = (columns_of(&wires), Vec::new());
        for wire in &wires {
            let x = left + GAP.min(room / columns.len() as f32) * columns.range(..column(wire)).count() as f32;
            let [from, to] = [wire.from, wire.to].map(|layer| Point::new(x, self.rows[layer]));
            let (colour, letter) = (self.colour(wire.from), if wire.inhibits { "I" } else { "S" });
            let (pen, fill, letter, ink) = match wire.state {
                WireState::Idle => (Pen::solid(1.0, colour.faded(0.4)), PANEL, letter, QUIET),
                WireState::Firing => (Pen::solid(2.5, colour), colour, letter, BACKDROP),
                WireState::Contradicting => (Pen::dashed(2.0, BAD), BAD, "!", BACKDROP),
            };
            self.picture.line([from, to], pen);
            self.picture.disc(from, 3.0, pen.colour, Pen::NONE);
            nodes.push((to, letter, [fill, pen.colour, ink]));
        }
        nodes.into_iter().for_each(|(at, letter, colours)| self.node(at, letter, colours));
    }

    fn node(&mut self, at: Point, letter: &str, [fill, edge, ink]: [Colour; 3]) {
        self.picture.disc(at, NODE_RADIUS, fill, Pen::solid(1.3, edge));
        self.picture.text(Text { bold: true, ..Text::new(letter, at, LEGIBLE, ink) });
    }

    fn gauges(&mut self, layer: usize) {
        let (record, colour) = (&self.diagram.decision.layers[layer], self.colour(layer));
        let middle = (record.readings.len() as f32 - 1.0) / 2.0;
        for (index, reading) in record.readings.iter().enumerate() {
            let (y, is_live) = (self.rows[layer] + (index as f32 - middle) * SENSE_ROW, reading.value != 0.0);
            let label = Text::new(
                reading.sense.label(),
                Point::new(LABEL_WIDTH - 7.0, y),
                LEGIBLE,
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
        let (record, colour) = (&self.diagram.decision.layers[layer], self.colour(layer));
        let (fill, edge, name_ink, state_ink) = match record.activity() {
            Activity::InControl => (colour, Pen::NONE, BACKDROP, BACKDROP),
            Activity::Overruled | Activity::Silent => (colour.faded(0.14), Pen::solid(1.5, colour), colour, INK),
            Activity::Asleep | Activity::Untrained => (PANEL, Pen::solid(1.2, colour.faded(0.45)), colour, QUIET),
            Activity::Muted => (PANEL, Pen::solid(1.2, OUTLINE), QUIET, WARNING),
        };
        let size = self.diagram.layer_size();
        let (centre, room) = (Point::new(self.layer_left + size.x / 2.0, self.rows[layer]), size.x - 12.0);
        self.picture.rectangle_around(centre, size, 7.0, fill, edge);
        // The box's colour still tells whether a forced layer is in control.
        let state = if record.forced && !record.muted { "forced" } else { record.activity().label() };
        let state = Text::new(state, centre + Point::new(0.0, 9.0), LEGIBLE, state_ink);
        let name = Text::new(&record.name, centre - Point::new(0.0, 8.5), 15.0, name_ink);
        let name = Text { bold: true, struck: record.muted, max_width: room, ..name };
        if self.diagram.is_slim() {
            let half = Point::new(room / 2.0 - 1.0, 0.0);
            let max_width = room - Lettering::plain(LEGIBLE).width(&state.words) - 6.0;
            self.picture.text(Text { at: centre - half, anchor: Anchor::Left, max_width, ..name });
            self.picture.text(Text { at: centre + half, anchor: Anchor::Right, ..state });
        } else {
            self.picture.text(name);
            self.picture.text(state);
        }
    }

    fn wire(&mut self, layer: usize, actuator: usize) {
        let (output, colour) = (self.diagram.decision.layers[layer].outputs[actuator], self.colour(layer));
        let joint = match self.diagram.decision.arbitration {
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
        let start = Point::new(self.layer_right(), end.y);
        self.picture.line([start, end], pen);
        if layer == self.highest_wired(actuator) && node_colour.is_none() {
            self.picture.disc(end, pen.width / 2.0, pen.colour, Pen::NONE);
        } else {
            self.node(end, node, node_colour.map_or([PANEL, pen.colour, QUIET], |colour| [colour, colour, BACKDROP]));
        }
        if let Output::Proposes(action, fate) = output {
            let size = Point::new(self.column_width - 6.0, WIRE_ROW - 2.0);
            let centre = start + Point::new(6.0 + size.x / 2.0, 0.0);
            let (fill, ink) = if fate == Fate::Won { (colour, BACKDROP) } else { (PANEL, colour) };
            self.picture.rectangle_around(centre, size, size.y / 2.0, fill, Pen::solid(1.0, colour));
            let text = Text::new(action, centre, LEGIBLE, ink);
            self.picture.text(Text { bold: fate == Fate::Won, struck: fate != Fate::Won, ..text });
        }
    }

    /// An actuator's line, which carries the winner's colour from the winner down.
    fn line(&mut self, actuator: usize) {
        let top = self.junction(self.highest_wired(actuator), actuator);
        let size = Point::new(self.column_width - 4.0, self.diagram.actuator_height());
        let centre = Point::new(top.x, self.picture.size.y - size.y / 2.0 - 1.0);
        self.picture.line([top, centre], IDLE);
        let (fill, ink, action) = match self.diagram.decision.winner(actuator) {
            Some((layer, action)) => {
                self.picture.line([self.junction(layer, actuator), centre], Pen::solid(3.0, self.colour(layer)));
                (self.colour(layer), BACKDROP, action)
            }
            None => (RAISED, QUIET, "idle"),
        };
        self.picture.rectangle_around(centre, size, 6.0, fill, Pen::NONE);
        let offset = Point::new(0.0, if self.diagram.is_slim() { 0.0 } else { 8.5 });
        if !self.diagram.is_slim() {
            self.picture.text(Text::new(
                self.diagram.decision.actuators[actuator].label(),
                centre - offset,
                LEGIBLE,
                ink,
            ));
        }
        self.picture.text(Text { bold: true, ..Text::new(action, centre + offset, LEGIBLE, ink) });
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
        let decision = &Decision { actuators: vec![AnyActuator::Tank(Actuator::Turn)], layers, ..Default::default() };
        let picture = WiringDiagram { decision, detail: Detail::Full }.draw(MIN_WIDTH);
        let struck =
            |word| picture.words().filter(|text| text.words == word).map(|text| text.struck).collect::<Vec<_>>();
        assert_eq!((struck("left"), struck("right")), (vec![false, false], vec![true]));
        assert_eq!((struck("in control").len(), struck("overruled").len(), struck("S").len()), (1, 1, 1));
    }
}
