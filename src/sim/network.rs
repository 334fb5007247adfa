//! The small neural networks that drive a tank's layers: two hidden layers of `tanh` neurons, and linear outputs.
//!
//! There are no biases, so a network whose inputs are all zero gives zero and proposes nothing. That is how a layer
//! with nothing to sense leaves the actuators to the layers below it.

use fearless_simd::{Level, Simd, dispatch};
use serde::{Deserialize, Serialize};

use crate::sim::math::{Lanes, Operand, Wide, tanh};

/// One hidden layer has at most this many neurons.
pub const MAX_NEURONS: usize = 16;
/// Every weight lies within plus or minus this.
pub const MAX_WEIGHT: f32 = 5.0;

/// The size of a network. Its weights are listed neuron by neuron, first hidden layer first, and each neuron's are in
/// the order of its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Topology {
    /// There is one input for each sense that the layer reads.
    pub inputs: usize,
    /// The numbers of neurons in the first and the second hidden layer.
    pub hidden: (usize, usize),
    /// There is one output for each actuator that the layer drives.
    pub outputs: usize,
}

/// Room for the hidden neurons' values, so that a step allocates nothing. The second layer follows the first with no
/// gap: at 4,096 bytes apart, reading one would wait for writes to the other.
#[derive(Clone, Debug, Default)]
pub struct Activations([Lanes; 2 * MAX_NEURONS]);

impl Topology {
    /// How many weights a network of this size has.
    pub fn weights(self) -> usize {
        self.hidden_weights() + self.hidden.1 * self.outputs
    }

    /// How many weights lead into hidden neurons. They come before those of the outputs.
    pub(super) fn hidden_weights(self) -> usize {
        (self.inputs + self.hidden.1) * self.hidden.0
    }

    /// Splits off the weights of each output neuron in turn.
    pub(super) fn output_weights(self, weights: &mut [f32]) -> impl Iterator<Item = &mut [f32]> {
        weights[self.hidden_weights()..].chunks_mut(self.hidden.1)
    }

    /// Computes the hidden neurons in every lane, from `values[inputs[0]]`, `values[inputs[1]]` and so on.
    #[inline(always)]
    pub(super) fn activate<S: Simd>(
        self,
        simd: S,
        weights: &[Lanes],
        values: &[Lanes],
        inputs: &[usize],
        into: &mut Activations,
    ) {
        let (first, second) = into.0.split_at_mut(self.hidden.0);
        let mut weights = weights;
        for neuron in &mut *first {
            let inputs = inputs.iter().map(|&input| &values[input]);
            tanh(weighted_sum(simd, inputs, take(&mut weights, self.inputs))).store(neuron);
        }
        for neuron in &mut second[..self.hidden.1] {
            tanh(weighted_sum(simd, first.iter(), take(&mut weights, self.hidden.0))).store(neuron);
        }
    }

    /// Computes one output from the hidden neurons that [`activate`](Self::activate) has filled in.
    #[inline(always)]
    pub(super) fn output<S: Simd>(
        self,
        simd: S,
        weights: &[Lanes],
        activations: &Activations,
        output: usize,
    ) -> Wide<S> {
        let weights = &weights[self.hidden_weights() + output * self.hidden.1..][..self.hidden.1];
        weighted_sum(simd, activations.0[self.hidden.0..].iter(), weights)
    }

    /// Runs the network once, and gives the values of the inputs, of each hidden layer and of the outputs.
    pub fn trace(self, weights: &[f32], inputs: &[f32]) -> [Vec<f32>; 4] {
        let spread = |values: &[f32]| values.iter().copied().map(Lanes::all).collect::<Vec<_>>();
        let first = |lanes: &[Lanes]| lanes.iter().map(|lanes| lanes[0]).collect();
        let (weights, values, order) = (spread(weights), spread(inputs), Vec::from_iter(0..self.inputs));
        let (mut hidden, mut outputs) = (Activations::default(), vec![Lanes::default(); self.outputs]);
        dispatch!(Level::baseline(), simd => {
            self.activate(simd, &weights, &values, &order, &mut hidden);
            for (index, output) in outputs.iter_mut().enumerate() {
                self.output(simd, &weights, &hidden, index).store(output);
            }
        });
        let (lower, upper) = hidden.0[..self.hidden.0 + self.hidden.1].split_at(self.hidden.0);
        [inputs.into(), first(lower), first(upper), first(&outputs)]
    }
}

#[inline(always)]
fn take<'a>(weights: &mut &'a [Lanes], count: usize) -> &'a [Lanes] {
    weights.split_off(..count).expect("a validated layer has a weight for each connection")
}

#[inline(always)]
fn weighted_sum<'a, S: Simd>(simd: S, inputs: impl Iterator<Item = &'a Lanes>, weights: &[Lanes]) -> Wide<S> {
    let mut terms = weights.iter().zip(inputs);
    let Some((weight, input)) = terms.next() else { return 0.0.wide(simd) };
    let mut sum = input.wide(simd) * weight;
    for (weight, input) in terms {
        sum = sum + input.wide(simd) * weight;
    }
    sum
}

#[cfg(test)]
mod tests {
    use libm::tanhf;

    use super::*;

    #[test]
    fn a_network_matches_the_arithmetic() {
        let shape = Topology { inputs: 2, hidden: (2, 1), outputs: 2 };
        let weights = [1.0, -2.0, 0.5, 0.25, 3.0, -1.0, 2.0, -4.0];
        assert_eq!(shape.weights(), weights.len());
        let first = [tanhf(0.3 + 0.2), tanhf(0.15 - 0.025)];
        let second = tanhf(3.0 * first[0] - first[1]);
        let expected = [0.3, -0.1, first[0], first[1], second, 2.0 * second, -4.0 * second];
        let found = shape.trace(&weights, &[0.3, -0.1]).concat();
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3), "{found:?}");
    }
}
