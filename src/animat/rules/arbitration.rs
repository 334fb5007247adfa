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
    #[inline(always)]
    pub(in crate::animat) fn matches(&self, animal: &Animal, felt: Objects, grid: &Grid) -> u32 {
        let mut possible = self.during[animal.running.unwrap_or(MAX_LAYERS)];
        let mut matched = possible & felt.iter().fold(self.unconditional, |all, it| all | self.watching[it as usize]);
        possible &= !matched;
        // Object by object, so that each is looked for once, however many rules name it.
        for (object, watchers) in Objects::VISIBLE.iter().zip(self.watching) {
            if watchers & possible != 0 {
                let sight = grid.sight(object.into(), animal.place);
                for rule in members(watchers & possible) {
                    let field = &self.triggers[rule].fields[animal.heading.eighths()];
                    matched |= u32::from(!sight.within(field).is_empty()) << rule;
                }
                possible &= !matched;
            }
        }
        matched
    }

    /// Applies the rules that hold, in order. The highest place that still has a proposal wins.
    pub(in crate::animat) fn rule(&self, holding: u32, awake: u16) -> Ruling {
        let mut ruling = Ruling { holding, ..Ruling::default() };
        let mut overruled = 0;
        // Most rules that hold are from layers that sleep.
        let able = members(awake.into()).fold(0, |rules, layer| rules | self.sourcing[layer]);
        for effect in members(holding & able).flat_map(|rule| &self.triggers[rule].effects) {
            for from in members((effect.sources & awake).into()) {
                if let Some((_, by)) = ruling.overruled[from] {
                    ruling.contradictions |= u32::from(effect.targets >> by & 1) << effect.rule;
                } else {
                    let targets = effect.targets & !overruled & !(1 << from);
                    members(targets.into()).for_each(|to| ruling.overruled[to] = Some((effect.link, from as u8)));
                    ruling.fired |= u32::from(targets != 0) << effect.rule;
                    overruled |= targets;
                }
            }
        }
        let places = awake | overruled;
        Ruling { winner: members(places.into()).find_map(|place| ruling.speaker(place)), ..ruling }
    }
}
