//! What a tank's layers ask of its actuators, and the arbitration by priority that picks a winner for each.

use serde::{Deserialize, Serialize};

use super::{Actuator, MAX_LAYERS, TankLayer, TankSenses};
use crate::sim::math::LaneSet;
use crate::sim::subsumption::{AnyActuator, AnySense, Decision, Fate, LayerRecord, Output, Reading, Wire, WireState};

/// A request to one actuator, in every lane. A lane is in at most one of the two sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Push {
    /// The lanes in which it is asked to go ahead, turn right or fire.
    pub positive: LaneSet,
    /// The lanes in which it is asked to go back, turn left or hold fire.
    pub negative: LaneSet,
}

impl Push {
    /// The lanes in which it is asked to do anything.
    #[inline(always)]
    pub fn either(self) -> LaneSet {
        self.positive | self.negative
    }

    /// The same request in these lanes, and none in the others.
    #[inline(always)]
    pub fn within(self, lanes: LaneSet) -> Self {
        Self { positive: self.positive & lanes, negative: self.negative & lanes }
    }

    /// Takes `lower`'s push in the lanes that have none yet.
    #[inline(always)]
    pub fn fall_back_on(&mut self, lower: Self) {
        let lower = lower.within(!self.either());
        self.positive |= lower.positive;
        self.negative |= lower.negative;
    }
}

/// What one layer asks of each actuator, in every lane. The result of arbitration has the same form, and is called the
/// tank's command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pushes: [Push; Actuator::ALL.len()],
    pub(super) inhibition: Inhibition,
}

/// A signal on a layer's inhibit wires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Inhibition {
    pub lanes: LaneSet,
    /// A bit for each layer that the wires lead to.
    pub layers: u32,
}

impl Inhibition {
    #[inline(always)]
    fn targets(self) -> impl Iterator<Item = usize> {
        LaneSet(self.layers.into()).iter()
    }
}

impl Proposal {
    /// A push for each of [`Actuator::ALL`], and no inhibition.
    #[inline(always)]
    pub(super) fn of(pushes: [Push; Actuator::ALL.len()]) -> Self {
        Self { pushes, inhibition: Inhibition::default() }
    }

    /// The name of what it asks of an actuator in one lane, if it asks anything.
    pub fn action(&self, actuator: Actuator, lane: usize) -> Option<&'static str> {
        let push = self[actuator];
        push.either().has(lane).then(|| actuator.actions()[usize::from(push.negative.has(lane))])
    }
}

impl std::ops::Index<Actuator> for Proposal {
    type Output = Push;

    #[inline(always)]
    fn index(&self, actuator: Actuator) -> &Push {
        &self.pushes[actuator as usize]
    }
}

impl std::ops::IndexMut<Actuator> for Proposal {
    #[inline(always)]
    fn index_mut(&mut self, actuator: Actuator) -> &mut Push {
        &mut self.pushes[actuator as usize]
    }
}

/// Gives each actuator to the highest layer that proposes something for it and is not inhibited.
/// Proposals come from the top down.
pub fn arbitrate(proposals: impl IntoIterator<Item = Proposal>) -> Proposal {
    let (mut command, mut arbiter) = (Proposal::default(), Arbiter::default());
    proposals.into_iter().enumerate().for_each(|(layer, proposal)| arbiter.add(layer, proposal, &mut command));
    command
}

/// Does what [`arbitrate`] does, one layer at a time. It holds the lanes in which each layer is inhibited.
#[derive(Default)]
pub(super) struct Arbiter([LaneSet; MAX_LAYERS]);

impl Arbiter {
    #[inline(always)]
    pub fn add(&mut self, layer: usize, proposal: Proposal, command: &mut Proposal) {
        let uninhibited = !self.0.get(layer).copied().unwrap_or_default();
        for (command, push) in command.pushes.iter_mut().zip(proposal.pushes) {
            command.fall_back_on(push.within(uninhibited));
        }
        for target in proposal.inhibition.targets() {
            self.0[target] |= proposal.inhibition.lanes & uninhibited;
        }
    }
}

/// The record of one lane's arbitration by priority, for people to read.
pub fn decision(layers: &[TankLayer], senses: &TankSenses, proposals: &[Proposal], lane: usize) -> Decision {
    let wired = |actuator: &Actuator| layers.iter().any(|layer| layer.drives.contains(actuator));
    let actuators: Vec<_> = Actuator::ALL.into_iter().filter(wired).collect();
    let (mut inhibitors, mut wires) = (vec![None; proposals.len()], Vec::new());
    for (from, Proposal { inhibition, .. }) in proposals.iter().enumerate() {
        let fires = inhibition.lanes.has(lane) && inhibitors[from].is_none();
        for to in inhibition.targets() {
            inhibitors[to] = inhibitors[to].or(fires.then_some(from));
            wires.push(Wire {
                from,
                to,
                inhibits: true,
                state: if fires { WireState::Firing } else { WireState::Idle },
            });
        }
    }
    let output = |index: usize, actuator: Actuator| match proposals[index].action(actuator, lane) {
        Some(action) => {
            let is_uninhibited = |&by: &usize| inhibitors[by].is_none() && proposals[by][actuator].either().has(lane);
            let suppressed = (0..index).find(is_uninhibited).map(|by| Fate::Suppressed { by });
            let inhibited = inhibitors[index].map(|by| Fate::Inhibited { by });
            Output::Proposes(action, inhibited.or(suppressed).unwrap_or(Fate::Won))
        }
        None if layers[index].drives.contains(&actuator) => Output::Silent,
        None => Output::Unwired,
    };
    let record = |(index, layer): (usize, &TankLayer)| {
        let read = |&sense: &_| Reading { sense: AnySense::Tank(sense), value: senses[sense][lane] };
        let readings: Vec<_> = layer.senses.iter().map(read).collect();
        LayerRecord {
            name: layer.name.clone(),
            awake: readings.iter().any(|reading| reading.value != 0.0) || proposals[index].inhibition.lanes.has(lane),
            untrained: !layer.is_trained(),
            level: layers.len() - 1 - index,
            readings,
            outputs: actuators.iter().map(|&actuator| output(index, actuator)).collect(),
            ..LayerRecord::default()
        }
    };
    Decision {
        layers: layers.iter().enumerate().map(record).collect(),
        actuators: actuators.iter().copied().map(AnyActuator::Tank).collect(),
        wires,
        ..Decision::default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sim::tank::Sense;

    fn proposal(signs: [i8; 3]) -> Proposal {
        let push = |sign: i8| Push { positive: LaneSet((sign > 0).into()), negative: LaneSet((sign < 0).into()) };
        Proposal { pushes: signs.map(push), ..Proposal::default() }
    }

    #[test]
    fn each_actuator_has_its_own_winner() {
        let command = arbitrate([proposal([0, -1, -1]), proposal([1, 1, 1])]);
        assert_eq!(Actuator::ALL.map(|actuator| command.action(actuator, 0)), ["ahead", "left", "hold"].map(Some));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_record_names_the_highest_proposer_and_the_command(signs: Vec<[Option<bool>; 3]>) {
            prop_assume!(!signs.is_empty());
            let as_sign = |sign: Option<bool>| sign.map_or(0, |positive| if positive { 1 } else { -1 });
            let proposals: Vec<_> = signs.iter().map(|signs| proposal(signs.map(as_sign))).collect();
            let layers = vec![TankLayer::new("any", &[Sense::RayAhead], &Actuator::ALL); signs.len()];
            let record = decision(&layers, &TankSenses::default(), &proposals, 0);
            let command = arbitrate(proposals);
            for (index, actuator) in Actuator::ALL.into_iter().enumerate() {
                let highest = signs.iter().position(|signs| signs[index].is_some());
                prop_assert_eq!(record.winner(index), highest.zip(command.action(actuator, 0)));
            }
        }
    }
}
