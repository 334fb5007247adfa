//! What a viewer shows of one animal. Training builds none of this.

use super::{AnimatSenses, Game, Verdict};
use crate::sim::animat::rules::{self, WireKind};
use crate::sim::animat::sight::{CellMask, touched};
use crate::sim::animat::{AnimatLayer, Object, Objects, Offset, SECTORS, SENSORS};
use crate::sim::subsumption::{AnyActuator, AnySense, Decision, Fate, LayerRecord, Output, Reading, Wire, WireState};

impl Game {
    /// The nearest object that each sensor reads, and where it is.
    pub fn sensors(&self, animal: usize) -> [Option<(Object, Offset)>; SENSORS] {
        let animal = &self.animals[animal];
        std::array::from_fn(|sensor| {
            if let Some(block) = touched(1 << sensor, animal, &self.grid).iter().next() {
                return Some((block, animal.heading.turned(if sensor == SECTORS { 0 } else { 4 }).step()));
            }
            let field = CellMask::field(1 << sensor, animal.heading);
            let nearest = self.grid.sight(Objects::VISIBLE, animal.place).within(&field).nearest()?;
            let there = self.grid.at(animal.place + nearest);
            // An animal is seen before what it stands on, unless that is a bush.
            Some((if there.has(Object::Bush) { Object::Bush } else { there.iter().last()? }, nearest))
        })
    }

    /// Records how a verdict came about. Call it before the animal is judged, while its layers would still propose the
    /// same.
    pub fn decision(&self, animal: usize, senses: &AnimatSenses, verdict: &Verdict) -> Decision {
        let fate = |layer: usize| match (verdict.ruling.overruled[layer], verdict.ruling.winner) {
            (Some((WireKind::Inhibit, by)), _) => Fate::Inhibited { by: by.into() },
            (Some((WireKind::Suppress, by)), _) => Fate::Suppressed { by: by.into() },
            (None, Some(by)) if by != layer => Fate::Suppressed { by },
            (None, _) => Fate::Won,
        };
        let record = |(index, layer): (usize, &AnimatLayer)| {
            let input = senses.percept(index).map_or(0, |percept| percept.input);
            let reading = |(bit, sense)| Reading { sense: AnySense::Animat(sense), value: f32::from(input >> bit & 1) };
            let proposal = self.propose(animal, index, senses);
            LayerRecord {
                name: layer.behaviour.name.clone(),
                readings: layer.behaviour.senses().into_iter().enumerate().map(reading).collect(),
                awake: proposal.is_some(),
                untrained: !layer.is_trained(),
                muted: layer.muted,
                outputs: vec![proposal.map_or(Output::Silent, |action| Output::Proposes(action.name(), fate(index)))],
                ..LayerRecord::default()
            }
        };
        let layers = self.animals[animal].mind.layers.iter().enumerate().map(record).collect();
        Decision {
            actuators: vec![AnyActuator::Animat],
            layers,
            wires: self.wires(animal, senses, verdict),
            senses_are_flags: true,
            ..Decision::default()
        }
    }

    /// Rules that wire the same two layers in the same way share a wire.
    fn wires(&self, animal: usize, senses: &AnimatSenses, Verdict { ruling, .. }: &Verdict) -> Vec<Wire> {
        let mut wires: Vec<Wire> = Vec::new();
        for &rules::RuleWire { rule, kind, from, to } in self.animals[animal].mind.wiring().wires() {
            let is_overruled_back = ruling.overruled[from].is_some_and(|(_, by)| usize::from(by) == to);
            let is_awake = |layer| senses.percept(layer).is_some();
            // Silencing a layer that sleeps does nothing, but taking its place can win the step.
            let matters = is_awake(to) || kind == WireKind::Suppress && ruling.winner == Some(from) && to < from;
            let state = if ruling.contradictions >> rule & 1 == 1 && is_overruled_back && is_awake(from) {
                WireState::Contradicting
            } else if ruling.overruled[to] == Some((kind, from as u8)) && matters {
                WireState::Firing
            } else {
                WireState::Idle
            };
            let inhibits = kind == WireKind::Inhibit;
            match wires.iter_mut().find(|wire| (wire.from, wire.to, wire.inhibits) == (from, to, inhibits)) {
                Some(wire) => wire.state = wire.state.max(state),
                None => wires.push(Wire { from, to, inhibits, state }),
            }
        }
        wires
    }

    /// What an animal would sense and choose if it were its turn now. The dead sense nothing.
    pub fn consider(&self, animal: usize) -> (AnimatSenses, Verdict) {
        let senses = if self.animals[animal].is_alive() { self.sense(animal) } else { AnimatSenses::default() };
        (senses, self.arbitrate(animal, &senses, |layer| self.propose(animal, layer, &senses)))
    }

    /// The record of what an animal would decide if it were its turn now.
    pub fn preview(&self, animal: usize) -> Decision {
        let (senses, verdict) = self.consider(animal);
        self.decision(animal, &senses, &verdict)
    }

    /// For each cell, row by row, the layer that would be in control if the animal stood there as it is now.
    pub fn control_map(&self, animal: usize) -> Vec<Option<usize>> {
        let (mut game, stander) = (self.clone(), &self.animals[animal]);
        let body = self.world.species[stander.species].diet.body();
        if stander.is_alive() {
            game.grid.take(body, stander.place);
        }
        (game.animals[animal].timers, game.animals[animal].resting) = (Default::default(), 0);
        let winner = |place| {
            (!game.grid.at(place).meets(Objects::SOLID | Objects::ANIMALS)).then_some(())?;
            game.animals[animal].place = place;
            game.grid.put(body, place);
            let winner = game.consider(animal).1.ruling.winner;
            game.grid.take(body, place);
            winner
        };
        self.grid.places().map(winner).collect()
    }
}
