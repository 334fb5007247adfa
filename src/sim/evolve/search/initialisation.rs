//! How the default method draws random weights for a layer of its initial population.

use rand::RngExt;

use super::genome::{Genome, apply_gain, log_uniform, pick, uniform};
use crate::sim::math::Random;
use crate::sim::network::MAX_WEIGHT;
use crate::sim::tank::TankLayer;
use crate::sim::tank::arena::THRESHOLD;

/// An output's gain is at least e to the minus this. A low gain keeps the output under the threshold most of the time,
/// so that the layer seldom proposes anything.
const MOST_ATTENUATION: f32 = 6.0;
/// The least weight on the path of a proximity layer's distance, which has to outweigh its other senses.
const STEEP: f32 = 3.0;
/// The range of distances within which a proximity layer acts, as shares of the arena's diagonal.
const REACH: (f32, f32) = (0.03, 0.12);
/// How many random situations measure the size of a proximity layer's outputs at its reach.
const PROBES: usize = 4;

/// Draws a layer's weights. `overruling` are the outputs whose actuators a lower layer drives too.
pub fn draw(layer: &TankLayer, overruling: &[usize], random: &mut Random) -> Genome {
    let (shape, size) = (layer.shape(), log_uniform(1.0, MAX_WEIGHT, random));
    let distance = layer.senses.iter().position(|sense| sense.is_distance());
    let could_need_proximity = !overruling.is_empty() && shape.inputs.min(shape.hidden.0).min(shape.hidden.1) > 1;
    if let Some(distance) = distance.filter(|_| could_need_proximity && (layer.starts_silent || random.random())) {
        return proximity_layer(layer, distance, overruling, random);
    }
    let mut weights: Genome = (0..shape.weights()).map(|_| uniform(-size, size, random)).collect();
    for output in shape.output_weights(&mut weights) {
        let attenuation = random.random::<f32>() * if layer.starts_silent { 1.0 } else { random.random() };
        apply_gain(output, libm::expf(-MOST_ATTENUATION * attenuation));
    }
    weights
}

/// A layer that overrules one actuator, and only when what it senses is near.
///
/// A layer that senses a distance never sleeps, and evenly drawn weights almost never make it silent at a distance.
/// With no biases, that takes twin neurons which read the distance with opposite signs. Far away it saturates them
/// and they cancel out, and nearby they pass the other senses on.
fn proximity_layer(layer: &TankLayer, distance: usize, overruling: &[usize], random: &mut Random) -> Genome {
    let (shape, first) = (layer.shape(), layer.hidden.0);
    let mut weights = vec![0.0; shape.weights()];
    let (sensing, hidden) = weights[..shape.hidden_weights()].split_at_mut(shape.inputs * first);
    // Each reads one sense: in a mixture, a sense that stays small is drowned.
    sensing[distance] = uniform(STEEP, MAX_WEIGHT, random);
    for neuron in sensing.chunks_mut(shape.inputs).skip(1) {
        let other = (distance + 1 + pick(shape.inputs - 1, random)) % shape.inputs;
        neuron[other] = uniform(STEEP / 2.0, MAX_WEIGHT, random);
    }
    hidden.fill_with(|| uniform(-1.0, 1.0, random));
    hidden[0] = uniform(STEEP, MAX_WEIGHT, random);
    hidden.copy_within(..first, first);
    hidden[first] *= -1.0;
    for (output, weights) in shape.output_weights(&mut weights).enumerate() {
        match overruling.contains(&output) {
            true => weights[..2].fill(uniform(-1.0, 1.0, random)),
            false => weights.fill_with(|| uniform(-1.0, 1.0, random)),
        }
    }

    let (reach, mut largest) = (log_uniform(REACH.0, REACH.1, random), vec![0.0_f32; shape.outputs]);
    for _ in 0..PROBES {
        let mut senses: Vec<_> = (0..shape.inputs).map(|_| uniform(-1.0, 1.0, random)).collect();
        senses[distance] = reach;
        let [.., outputs] = shape.trace(&weights, &senses);
        largest.iter_mut().zip(outputs).for_each(|(largest, output)| *largest = largest.max(output.abs()));
    }
    let active = overruling[pick(overruling.len(), random)];
    for (output, weights) in shape.output_weights(&mut weights).enumerate().filter(|it| overruling.contains(&it.0)) {
        let level = if output == active { THRESHOLD } else { THRESHOLD / 3.0 };
        apply_gain(weights, level / largest[output].max(THRESHOLD));
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::math::Seed;
    use crate::sim::tank::{Actuator, Sense};

    #[test]
    fn most_proximity_layers_overrule_nearby_and_next_to_none_far_away() {
        let layer = TankLayer::new("shy", &[Sense::EnemyBearing, Sense::EnemyDistance], &[Actuator::Turn]);
        let layers: Vec<_> =
            (0..200).map(|index| proximity_layer(&layer, 1, &[0], &mut Seed(1).nth(index).stream())).collect();
        let proposing = |distance| {
            let proposes = |weights: &&Genome| layer.shape().trace(weights, &[0.9, distance])[3][0].abs() > THRESHOLD;
            layers.iter().filter(proposes).count()
        };
        assert!(proposing(0.02) > 150 && proposing(0.3) < 10, "{} and {}", proposing(0.02), proposing(0.3));
    }
}
