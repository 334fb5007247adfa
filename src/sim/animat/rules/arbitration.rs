//! Which rules hold, and which layer they leave in control.

use serde::{Deserialize, Serialize};

use super::wiring::Antecedent;
use super::{MAX_TIMER, WireKind, Wiring};
use crate::sim::animat::object::members;
use crate::sim::animat::sight::touched;
use crate::sim::animat::{Action, Animal, Grid, MAX_LAYERS, Objects};

/// Remembers the rules that matched earlier and still hold, as a set of bits for each step to come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timers([u32; MAX_TIMER as usize]);

impl Timers {
    pub(in crate::sim::animat) fn holding(&self) -> u32 {
        self.0[0]
    }

    pub(in crate::sim::animat) fn advance(&mut self, matched: u32, wiring: &Wiring) {
        self.0 = std::array::from_fn(|ahead| self.0.get(ahead + 1).unwrap_or(&0) | matched & wiring.lasting[ahead]);
    }
}

/// What the rules and the order of the layers made of one step. Sets of rules are bits, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    /// The layer whose proposal is acted on.
    pub winner: Option<usize>,
    /// For each layer, how a rule overruled it and by which layer.
    pub overruled: [Option<(WireKind, u8)>; MAX_LAYERS],
    /// The rules that matched in this step, or whose timers are still running.
    pub holding: u32,
    /// The rules that overruled a layer.
    pub fired: u32,
    /// The rules by which a layer tried to overrule its own overruler.
    pub contradictions: u32,
}

impl Ruling {
    /// The winner's proposal. With none, the animal stops.
    #[inline(always)]
    pub(in crate::sim::animat) fn action(&self, proposal_of: impl FnOnce(usize) -> Option<Action>) -> Action {
        self.winner.and_then(proposal_of).unwrap_or(Action::Stop)
    }

    /// The layer whose proposal stands in a layer's place. There is no cycle, since an overruled layer overrules
    /// nobody.
    fn substitute(&self, mut place: usize) -> Option<usize> {
        while let Some((kind, by)) = self.overruled[place] {
            place = (kind == WireKind::Suppress).then_some(by.into())?;
        }
        Some(place)
    }
}

impl Wiring {
    /// Bits for the rules whose conditions are met now.
    #[inline(always)]
    pub(in crate::sim::animat) fn matches(&self, animal: &Animal, felt: Objects, seen: Objects, grid: &Grid) -> u32 {
        let possible = self.during[animal.running.unwrap_or(MAX_LAYERS)];
        let sure = self.unconditional | self.by_object.of(felt);
        let mut matched = possible & (sure | self.by_object.of(seen));
        for rule in members(matched & self.narrow & !sure) {
            let Antecedent { objects, sensors, fields } = &self.antecedents[rule];
            let read = grid.objects_in(&fields[animal.heading.eighths()], animal.place);
            let misses = !(read | touched(*sensors, animal, grid)).meets(*objects);
            matched ^= u32::from(misses) << rule;
        }
        matched
    }

    /// Applies the rules that hold, in order. The highest place that still has a proposal wins.
    #[inline(always)]
    pub(in crate::sim::animat) fn rule(&self, holding: u32, awake: u16, ruling: &mut Ruling) {
        *ruling = Ruling { holding, ..Ruling::default() };
        let mut overruled = 0;
        for effect in &self.effects {
            let holds = (holding >> effect.rule & 1) as u16;
            for from in members((effect.sources & (awake * holds)).into()) {
                if let Some((_, by)) = ruling.overruled[from] {
                    ruling.contradictions |= u32::from(effect.contradicts(from, by.into())) << effect.rule;
                } else {
                    let targets = effect.targets & !overruled & !(1 << from);
                    members(targets.into()).for_each(|to| ruling.overruled[to] = Some((effect.kind, from as u8)));
                    ruling.fired |= u32::from(targets != 0) << effect.rule;
                    overruled |= targets;
                }
            }
        }
        let places = awake | overruled;
        ruling.winner = members(places.into()).find_map(|place| ruling.substitute(place));
    }
}
