//! The random brains from which the default method starts.
//!
//! A layer that has others to overrule is useful when it acts in one well-marked situation. Evenly drawn weights almost
//! never give such a reflex, and small steps do not lead from them to one, so its scouts are drawn as reflexes.

use rand::RngExt;

use super::genome::Genome;
use super::voices::{AUDIBLE, Voice, Voices, is_distance, length};
use crate::math::random::Random;
use crate::neural::{MAX_WEIGHT, Shape};
use crate::tank::Layer;

/// The range of a weight from a sense, in a layer that overrules nothing.
const SMOOTH_SENSING: (f32, f32) = (0.6, 2.0);
/// The ranges of a reflex's weights: from a sense, and between hidden neurons.
const SENSING: (f32, f32) = (0.3 * MAX_WEIGHT, MAX_WEIGHT);
const HIDDEN: (f32, f32) = (-4.0, 4.0);
/// The length of its speaking output's weights, from seldom heard to often heard, and of the others that overrule.
const SPEAKING: (f32, f32) = (0.6 * AUDIBLE, 1.2 * AUDIBLE);
const HUSHED: f32 = 0.1 * AUDIBLE;
/// Near things are the urgent ones, so a scout is the most nearsighted of this many reflexes.
const DRAWS: usize = 12;

/// Trained layers keep their weights, and the others are drawn.
pub fn scout(learners: &[Layer], voices: &Voices, random: &mut Random) -> Genome {
    let layers = learners.iter().zip(&voices.0).flat_map(|(layer, voice)| {
        if layer.is_trained() {
            let mut genome = layer.weights.clone();
            voice.encode(&mut genome);
            return genome;
        }
        if voice.overruling.is_empty() {
            let mut genome = first_neurons(voice.shape, SMOOTH_SENSING, random);
            genome.extend(draw(voice.shape.weights() - genome.len(), (-1.0, 1.0), random));
            return genome;
        }
        let speaker = voice.overruling[pick(voice.overruling.len(), random)];
        let draws = if layer.senses.iter().any(is_distance) { DRAWS } else { 1 };
        let reflexes = (0..draws).map(|_| reflex(voice, speaker, random));
        let reflexes = reflexes.map(|genome| (voice.nearsightedness(&genome, speaker), genome));
        reflexes.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a draw").1
    });
    layers.collect()
}

/// Each reads one sense: in a mixture, a sense that stays small is drowned, and one that is no use misleads.
fn first_neurons(shape: Shape, range: (f32, f32), random: &mut Random) -> Genome {
    let mut genome = vec![0.0; shape.inputs * shape.hidden.0];
    for neuron in genome.chunks_mut(shape.inputs) {
        neuron[pick(shape.inputs, random)] = within(range, random);
    }
    genome
}

/// Two second neurons are twins but for the sign of one weight, and the overruling outputs read their sum or
/// difference: with no biases, that is how one sense can switch the response to another.
fn reflex(voice: &Voice, speaker: usize, random: &mut Random) -> Genome {
    let Shape { hidden: (first, second), outputs, .. } = voice.shape;
    let mut genome = first_neurons(voice.shape, SENSING, random);
    let mut hidden = draw(first * second, HIDDEN, random);
    if second > 1 {
        hidden.copy_within(..first, first);
        hidden[first + pick(first, random)] *= -1.0;
    }
    genome.extend(hidden);
    for output in 0..outputs {
        let mut weights = draw(second, (-1.0, 1.0), random);
        if voice.overruling.contains(&output) {
            for (index, weight) in weights.iter_mut().enumerate() {
                *weight = if index < 2 { weight.signum() } else { 0.0 };
            }
            let scale = if output == speaker { within(SPEAKING, random) } else { HUSHED } / length(&weights);
            weights.iter_mut().for_each(|weight| *weight *= scale);
        }
        genome.extend(weights);
    }
    genome
}

fn draw(count: usize, range: (f32, f32), random: &mut Random) -> Vec<f32> {
    (0..count).map(|_| within(range, random)).collect()
}

fn within((low, high): (f32, f32), random: &mut Random) -> f32 {
    low + (high - low) * random.random::<f32>()
}

fn pick(count: usize, random: &mut Random) -> usize {
    random.random_range(0..count as u32) as usize
}
