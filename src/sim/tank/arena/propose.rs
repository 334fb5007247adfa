//! The second stage: what one layer asks for.

use fearless_simd::{Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::Arena;
use super::reflexes::{Reflexes, Situation};
use crate::sim::math::{LaneSet, Lanes, Operand};
use crate::sim::network::{Activations, Topology};
use crate::sim::tank::proposal::{Arbiter, Push};
use crate::sim::tank::{Actuator, Proposal, TankLayer, TankSenses};

/// A network's output that is nearer to zero than this proposes nothing.
pub const THRESHOLD: f32 = 0.01;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Proposer {
    Network(NetworkLayer),
    Reflexes(Reflexes),
}

impl Proposer {
    pub fn reflexes(&mut self) -> Option<&mut Reflexes> {
        if let Self::Reflexes(reflexes) = self { Some(reflexes) } else { None }
    }
}

/// How a network is wired to senses and actuators. Its tank holds its weights, since they differ by lane.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct NetworkLayer {
    shape: Topology,
    senses: Vec<usize>,
    /// Which of its outputs goes to each actuator.
    outputs: [Option<usize>; Actuator::ALL.len()],
    first_weight: usize,
}

impl NetworkLayer {
    pub fn new(layer: &TankLayer, first_weight: usize) -> Self {
        let senses = layer.senses.iter().map(|&sense| sense as usize).collect();
        let outputs = Actuator::ALL.map(|actuator| layer.drives.iter().position(|&driven| driven == actuator));
        Self { shape: layer.shape(), senses, outputs, first_weight }
    }

    /// The second stage: what one of a tank's layers asks for, given what the tank has sensed. It may start a
    /// hand-written layer's timers, but asking again in the same step gives the same answer.
    #[inline(always)]
    fn propose<S: Simd>(
        &self,
        simd: S,
        weights: &[Lanes],
        playing: LaneSet,
        senses: &TankSenses,
        activations: &mut Activations,
    ) -> Proposal {
        if self.sleeps(simd, playing, senses) {
            return Proposal::default();
        }
        let weights = &weights[self.first_weight..];
        self.shape.activate(simd, weights, &senses.0, &self.senses, activations);
        Proposal::of([
            self.push(simd, weights, activations, Actuator::Move),
            self.push(simd, weights, activations, Actuator::Turn),
            self.push(simd, weights, activations, Actuator::Fire),
        ])
    }

    #[inline(always)]
    fn sleeps<S: Simd>(&self, simd: S, playing: LaneSet, senses: &TankSenses) -> bool {
        for &sense in &self.senses {
            if !((&senses.0[sense]).wide(simd).is_not(0.0).lanes() & playing).is_empty() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, weights: &[Lanes], activations: &Activations, actuator: Actuator) -> Push {
        let Some(index) = self.outputs[actuator as usize] else { return Push::default() };
        let output = self.shape.output(simd, weights, activations, index);
        // Two like comparisons would be packed into a vector, which is slower than leaving them apart.
        let (either, positive) = (output.abs().above(THRESHOLD).lanes(), output.above(THRESHOLD).lanes());
        Push { positive, negative: either & !positive }
    }

    /// The size of its output for each actuator.
    #[inline(always)]
    pub fn strengths<S: Simd>(
        &self,
        simd: S,
        weights: &[Lanes],
        senses: &TankSenses,
        activations: &mut Activations,
    ) -> [Lanes; Actuator::ALL.len()] {
        let (weights, mut strengths) = (&weights[self.first_weight..], [Lanes::default(); Actuator::ALL.len()]);
        self.shape.activate(simd, weights, &senses.0, &self.senses, activations);
        for (strength, index) in strengths.iter_mut().zip(self.outputs) {
            let Some(index) = index else { continue };
            self.shape.output(simd, weights, activations, index).abs().store(strength);
        }
        strengths
    }
}

impl Arena {
    /// May start a hand-written layer's timers. Asking again in the same step gives the same answer.
    pub fn propose(
        &mut self,
        tank: usize,
        layer: usize,
        senses: &TankSenses,
        activations: &mut Activations,
    ) -> Proposal {
        let Self { tanks, clock, task, vectors, playing, .. } = self;
        let tank = &mut tanks[tank];
        match &mut tank.layers[layer] {
            Proposer::Network(network) => {
                dispatch!(vectors.0, simd => network.propose(simd, &tank.weights, *playing, senses, activations))
            }
            Proposer::Reflexes(reflexes) => {
                reflexes.propose(&Situation { senses, clock, rules: &task.rules, vectors: *vectors })
            }
        }
    }

    /// Arbitrates among a tank's layers by priority, while each network's proposal is still in registers.
    pub(super) fn arbitrate_layers(
        &mut self,
        tank: usize,
        senses: &TankSenses,
        activations: &mut Activations,
        command: &mut Proposal,
    ) {
        dispatch!(self.vectors.0, simd => {
            let mut arbiter = Arbiter::default();
            for layer in 0..self.tanks[tank].layers.len() {
                let me = &self.tanks[tank];
                if let Proposer::Network(network) = &me.layers[layer] {
                    arbiter.add(layer, network.propose(simd, &me.weights, self.playing, senses, activations), command);
                } else {
                    arbiter.add(layer, self.propose(tank, layer, senses, activations), command);
                }
            }
        });
    }
}
