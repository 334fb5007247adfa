//! Which rules hold, and which layer they leave in control.

use super::{Link, MAX_TIMER, Wiring};
use crate::animat::object::members;
use crate::animat::{Animal, Grid, MAX_LAYERS, Objects};

/// For each step to come, bits for the rules that an earlier match still holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timers([u32; MAX_TIMER as usize]);

impl Timers {
    pub(in crate::animat) fn holding(&self) -> u32 {
        self.0[0]
    }

    pub(in crate::animat) fn advance(&mut self, matched: u32, wiring: &Wiring) {
        self.0 = std::array::from_fn(|ahead| self.0.get(ahead + 1).unwrap_or(&0) | matched & wiring.lasting[ahead]);
    }
}

/// What the rules and the order of the layers made of one step. Sets of rules are bits, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ruling {
    /// The layer whose proposal is acted on.
    pub winner: Option<usize>,
    /// For each layer, how a rule overruled it and by which layer.
    pub overruled: [Option<(Link, u8)>; MAX_LAYERS],
    pub holding: u32,
    /// The rules that overruled a layer.
    pub fired: u32,
    /// The rules by which a layer tried to overrule its own overruler.
    pub contradictions: u32,
}

impl Ruling {
    /// The layer whose proposal stands in a layer's place. There is no cycle: the overruled overrule nobody.
    fn speaker(&self, place: usize) -> Option<usize> {
        match self.overruled[place] {
            None => Some(place),
            Some((Link::Suppress, by)) => self.speaker(by.into()),
            Some((Link::Inhibit, _)) => None,
        }
    }
}

impl Wiring {
    /// Bits for the rules whose conditions are met now.
    pub(in crate::animat) fn matches(&self, animal: &Animal, felt: Objects, grid: &Grid) -> u32 {
        let running = 1 << animal.running.unwrap_or(MAX_LAYERS);
        let mut matched = 0;
        for (rule, trigger) in self.triggers.iter().enumerate().filter(|(_, trigger)| trigger.running & running != 0) {
            let field = &trigger.fields[animal.heading.eighths()];
            let sensed = |objects| felt.meets(objects) || !grid.sight(objects, animal.place).within(field).is_empty();
            matched |= u32::from(trigger.objects.is_none_or(sensed)) << rule;
        }
        matched
    }

    /// Applies the rules that hold, in order. The highest place that still has a proposal wins.
    pub(in crate::animat) fn rule(&self, holding: u32, awake: u16) -> Ruling {
        let mut ruling = Ruling { holding, ..Ruling::default() };
        let is_awake = |layer: usize| awake >> layer & 1 == 1;
        let mut places = awake;
        for rule in members(holding) {
            for wire in self.wires()[self.triggers[rule].wires.clone()].iter().filter(|wire| is_awake(wire.from)) {
                match (ruling.overruled[wire.from], ruling.overruled[wire.to]) {
                    (Some((_, by)), _) if usize::from(by) == wire.to => ruling.contradictions |= 1 << rule,
                    (None, None) => {
                        ruling.overruled[wire.to] = Some((wire.link, wire.from as u8));
                        ruling.fired |= 1 << rule;
                        places |= 1 << wire.to;
                    }
                    _ => {}
                }
            }
        }
        Ruling { winner: members(places.into()).find_map(|place| ruling.speaker(place)), ..ruling }
    }
}
