//! How large the default method draws a new layer's weights, and how large its steps are.
//!
//! Only an output's sign acts, so the size of its weights decides one thing: how often it passes the threshold and
//! overrules the layers below. That size is therefore drawn, and changed, in proportion.

use std::iter::repeat_n;

use rand::RngExt;

use super::genome::Genome;
use crate::math::random::Random;
use crate::neural::MAX_WEIGHT;
use crate::tank::Layer;

/// The range of a quiet output's largest weight: from never heard to often heard.
const QUIET: (f32, f32) = (0.005, 0.04);
/// Senses matter in small amounts, such as a few degrees of bearing, so their weights take larger steps.
const SENSE_STEP: f32 = 1.6;
/// An output's steps are smaller, and shrink further with its largest weight.
const OUTPUT_STEP: f32 = 0.3;
/// An output counts as at least this loud, so that a silent one can wake.
const FAINTEST: f32 = 0.02;

/// Trained layers keep their weights, and the others are drawn. A layer that is alone starts loud and smooth. One that
/// has others to overrule starts quiet and sharp, so that it speaks in a few well-marked situations.
pub fn scout(learners: &[Layer], alone: bool, random: &mut Random) -> Genome {
    let mut genome = Genome::new();
    for layer in learners {
        if layer.is_trained() {
            genome.extend(&layer.weights);
            continue;
        }
        let (shape, (first, second)) = (layer.shape(), layer.hidden);
        let loud = alone && !layer.starts_silent;
        let (sensing, hidden) = if loud { (1.0, 1.0) } else { (MAX_WEIGHT, MAX_WEIGHT / 2.0) };
        let mut limits = [vec![sensing; shape.inputs * first], vec![hidden; first * second]].concat();
        for _ in 0..shape.outputs {
            let loudness = if loud { 1.0 } else { QUIET.0 * libm::powf(QUIET.1 / QUIET.0, random.random()) };
            limits.extend(repeat_n(loudness, second));
        }
        genome.extend(limits.iter().map(|limit| limit * (2.0 * random.random::<f32>() - 1.0)));
    }
    genome
}

/// A step size for each weight of `genome`, where `size` is that of a weight between hidden neurons.
pub fn step_sizes(learners: &[Layer], mut genome: &[f32], size: f32) -> Vec<f32> {
    let mut sizes = Vec::new();
    for shape in learners.iter().map(Layer::shape) {
        let weights = genome.split_off(..shape.weights()).expect("a genome has all its layers' weights");
        sizes.extend(repeat_n(size * SENSE_STEP, shape.inputs * shape.hidden.0));
        sizes.extend(repeat_n(size, shape.hidden.0 * shape.hidden.1));
        for output in weights[shape.hidden_weights()..].chunks(shape.hidden.1) {
            let loudness = output.iter().fold(FAINTEST, |most, weight| most.max(weight.abs())).min(1.0);
            sizes.extend(repeat_n(size * OUTPUT_STEP * loudness, output.len()));
        }
    }
    sizes
}
