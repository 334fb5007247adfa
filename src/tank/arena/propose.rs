//! The second stage: what one layer asks for.

use fearless_simd::{Simd, dispatch};

use super::Arena;
use crate::math::lanes::LaneSet;
use crate::math::wide::{Mask, Operand};
use crate::neural::{Activations, Shape};
use crate::tank::proposal::Push;
use crate::tank::{Actuator, Layer, Proposal, Senses};

/// An output nearer to zero than this proposes nothing.
const THRESHOLD: f32 = 0.01;

/// A layer's wiring. Its weights are its tank's, since they differ by lane.
#[derive(Clone)]
pub(super) struct Network {
    shape: Shape,
    senses: Vec<usize>,
    /// Which of its outputs goes to each actuator.
    outputs: [Option<usize>; Actuator::ALL.len()],
    first_weight: usize,
}

impl Network {
    pub fn new(layer: &Layer, first_weight: usize) -> Self {
        let senses = layer.senses.iter().map(|&sense| sense as usize).collect();
        let outputs = Actuator::ALL.map(|actuator| layer.drives.iter().position(|&driven| driven == actuator));
        Self { shape: layer.shape(), senses, outputs, first_weight }
    }
}

impl Arena {
    #[inline]
    pub fn propose(&self, tank: usize, layer: usize, senses: &Senses, activations: &mut Activations) -> Proposal {
        dispatch!(self.vectors.0, simd => self.propose_on(simd, tank, layer, senses, activations))
    }

    #[inline(always)]
    fn propose_on<S: Simd>(
        &self,
        simd: S,
        tank: usize,
        layer: usize,
        senses: &Senses,
        activations: &mut Activations,
    ) -> Proposal {
        let (tank, mut proposal) = (&self.tanks[tank], Proposal::default());
        let network = &tank.networks[layer];
        let mut awake = Mask::of(simd, LaneSet::NONE);
        for &sense in &network.senses {
            awake = awake | (&senses.0[sense]).wide(simd).is_not(0.0);
        }
        if (awake.lanes() & self.playing).is_empty() {
            return proposal;
        }
        let weights = &tank.weights[network.first_weight..];
        network.shape.activate(simd, weights, &senses.0, &network.senses, activations);
        for actuator in Actuator::ALL {
            let Some(index) = network.outputs[actuator as usize] else { continue };
            let output = network.shape.output(simd, weights, activations, index);
            proposal[actuator] =
                Push { positive: output.above(THRESHOLD).lanes(), negative: output.below(-THRESHOLD).lanes() };
        }
        proposal
    }
}
