//! What a hand-written layer asks for.

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use crate::sim::math::{LaneSet, Lanes, Mask, Operand, Vectors};
use crate::sim::tank::proposal::{Inhibition, Push};
use crate::sim::tank::{Actuator, Condition, MAX_LAYERS, Proposal, Reflex, Rules, Sense, TankLayer, TankSenses};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Reflexes {
    /// Each rule, and the step at which its sequence ends in each lane.
    rules: Vec<(Reflex, Lanes)>,
    /// A bit for each layer that it inhibits.
    inhibits: u32,
}

/// What conditions are tested against.
pub(super) struct Situation<'a> {
    pub senses: &'a TankSenses,
    pub clock: &'a Lanes,
    pub rules: &'a Rules,
    pub vectors: Vectors,
}

impl Reflexes {
    /// An inhibit wire leads nowhere while its target is left out of the brain, as in an early stage of training.
    pub fn new(layers: &[TankLayer], index: usize) -> Self {
        let layer = &layers[index];
        let targets =
            (index + 1..layers.len().min(MAX_LAYERS)).filter(|&lower| layer.inhibits.contains(&layers[lower].name));
        Self {
            rules: layer.rules.iter().map(|rule| (rule.clone(), Lanes::default())).collect(),
            inhibits: targets.map(|target| 1 << target).sum(),
        }
    }

    pub fn reset(&mut self, lane: usize) {
        self.rules.iter_mut().for_each(|(_, ends)| ends[lane] = 0.0);
    }

    /// Takes the timers of the same rules in an earlier brain.
    pub fn carry_on_from(&mut self, old: &Self) {
        if self.rules.iter().map(|(rule, _)| rule).eq(old.rules.iter().map(|(rule, _)| rule)) {
            self.rules.clone_from(&old.rules);
        }
    }

    pub fn propose(&mut self, now: &Situation) -> Proposal {
        let (mut proposal, mut running) = (Proposal::default(), LaneSet::NONE);
        for (rule, ends) in &mut self.rules {
            let fires = now.meets(&rule.when);
            running |= dispatch!(now.vectors.0, simd => run(simd, rule, fires, now.clock, ends, &mut proposal));
        }
        proposal.inhibition = Inhibition { lanes: running, layers: self.inhibits };
        proposal
    }
}

/// Starts a rule where it `fires` and is idle, adds its pushes below the `proposal`'s, and returns where it runs.
#[inline(always)]
fn run<S: Simd>(
    simd: S,
    rule: &Reflex,
    fires: LaneSet,
    clock: &Lanes,
    ends: &mut Lanes,
    proposal: &mut Proposal,
) -> LaneSet {
    let (clock, mut to_come) = (clock.wide(simd), rule.length());
    (clock + to_come as f32).store_where(Mask::of(simd, fires) & clock.at_least(&*ends), ends);
    let (left, mut running) = ((&*ends).wide(simd) - clock, LaneSet::NONE);
    for phase in rule.phases() {
        to_come -= phase.steps;
        let lanes = left.above(to_come as f32).lanes() & !running;
        running |= lanes;
        for actuator in Actuator::ALL {
            match phase.push(actuator) {
                Some(true) => proposal[actuator].fall_back_on(Push { positive: lanes, negative: LaneSet::NONE }),
                Some(false) => proposal[actuator].fall_back_on(Push { positive: LaneSet::NONE, negative: lanes }),
                None => {}
            }
        }
    }
    running
}

impl Situation<'_> {
    fn meets(&self, condition: &Condition) -> LaneSet {
        match condition {
            Condition::Always => !LaneSet::NONE,
            &Condition::Senses(sense) => self.has(sense),
            &Condition::Above(sense, amount) => self.has(sense) & self.compare(sense, amount, true),
            &Condition::Below(sense, amount) => self.has(sense) & self.compare(sense, amount, false),
            Condition::And(parts) => parts.iter().fold(!LaneSet::NONE, |all, part| all & self.meets(part)),
            Condition::Or(parts) => parts.iter().fold(LaneSet::NONE, |any, part| any | self.meets(part)),
            Condition::Not(part) => !self.meets(part),
        }
    }

    fn has(&self, sense: Sense) -> LaneSet {
        let Some(presence) = sense.presence() else { return !LaneSet::NONE };
        dispatch!(self.vectors.0, simd => (&self.senses[presence]).wide(simd).is_not(0.0).lanes())
    }

    fn compare(&self, sense: Sense, amount: f32, above: bool) -> LaneSet {
        let gauge = sense.gauge(self.rules);
        let (bound, above) = (gauge.reading(amount), above != gauge.is_nearness);
        dispatch!(self.vectors.0, simd => {
            let reading = (&self.senses[sense]).wide(simd);
            if above { reading.above(bound) } else { reading.below(bound) }.lanes()
        })
    }
}
