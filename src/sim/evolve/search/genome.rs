//! The weights that a stage trains, and the paper's ways to make and change them.

use rand::RngExt;
use rand_distr::StandardNormal;

use crate::sim::evolve::Breeding;
use crate::sim::math::Random;
use crate::sim::network::MAX_WEIGHT;
use crate::sim::tank::TankLayer;

/// The weights of the learning layers, from the top down.
pub type Genome = Vec<f32>;

/// An initial genome. Trained layers keep their weights, and the others start within ±1.
pub fn first(learners: &[TankLayer], random: &mut Random) -> Genome {
    let mut genome = Genome::new();
    for layer in learners {
        let shape = layer.shape();
        let drawn = if layer.starts_silent { shape.hidden_weights() } else { shape.weights() };
        let weight = |index| match layer.weights.get(index) {
            Some(&weight) => weight,
            None if index < drawn => uniform(-1.0, 1.0, random),
            None => 0.0,
        };
        genome.extend((0..shape.weights()).map(weight));
    }
    genome
}

/// Adds Gaussian noise to each weight with the chance of mutation, and to at least one.
pub fn mutant(parent: &[f32], breeding: &Breeding, random: &mut Random) -> Genome {
    let sure = pick(parent.len(), random);
    let mutate = |(index, &weight): (usize, &f32)| {
        let changes = index == sure || random.random::<f32>() < breeding.mutation_chance;
        let change = if changes { breeding.mutation_size * random.sample::<f32, _>(StandardNormal) } else { 0.0 };
        (weight + change).clamp(-MAX_WEIGHT, MAX_WEIGHT)
    };
    parent.iter().enumerate().map(mutate).collect()
}

/// A mutant of `parent`. With the chance of crossover, it first takes the weights past some point from a mate.
pub fn child(parent: &[f32], mates: &[Genome], breeding: &Breeding, random: &mut Random) -> Genome {
    if breeding.crossover == 0.0 || random.random::<f32>() >= breeding.crossover {
        return mutant(parent, breeding, random);
    }
    let (mate, cut) = (pick(mates.len(), random), pick(parent.len(), random));
    mutant(&[&parent[..cut], &mates[mate][cut..]].concat(), breeding, random)
}

/// A number below `count`, drawn alike on every platform.
pub fn pick(count: usize, random: &mut Random) -> usize {
    random.random_range(0..count as u32) as usize
}

pub fn uniform(low: f32, high: f32, random: &mut Random) -> f32 {
    low + (high - low) * random.random::<f32>()
}

pub fn log_uniform(low: f32, high: f32, random: &mut Random) -> f32 {
    low * libm::powf(high / low, random.random())
}

/// Multiplies by `gain`, or by as much of it as keeps the weights within their limit.
pub fn apply_gain(weights: &mut [f32], gain: f32) {
    let gain = weights.iter().fold(gain.min(f32::MAX), |gain, weight| gain.min(MAX_WEIGHT / weight.abs()));
    weights.iter_mut().for_each(|weight| *weight = (*weight * gain).clamp(-MAX_WEIGHT, MAX_WEIGHT));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::evolve::Method;
    use crate::sim::math::Seed;
    use crate::sim::tank::{Actuator, Sense};

    #[test]
    fn a_fifth_of_the_weights_change_and_always_one() {
        let (parent, mut random) = ([4.5; 21], Seed(1).stream());
        let mutants: Vec<_> = (0..5000).map(|_| mutant(&parent, &Method::Paper.breeding(), &mut random)).collect();
        let changes: Vec<_> = mutants.iter().map(|genome| genome.iter().filter(|&&w| w != 4.5).count()).collect();
        assert!(changes.iter().all(|&count| count >= 1));
        assert!((changes.iter().sum::<usize>() as f32 / 5000.0 - (1.0 + 0.2 * 20.0)).abs() < 0.1);
        assert!(mutants.concat().iter().all(|weight| weight.abs() <= 5.0));
    }

    #[test]
    fn a_layer_that_starts_silent_has_zero_output_weights() {
        let layer = TankLayer { starts_silent: true, ..TankLayer::new("fight", &[Sense::EnemyAim], &[Actuator::Fire]) };
        let genome = first(&[layer], &mut Seed(1).stream());
        assert!(genome[..12].iter().all(|weight| *weight != 0.0 && weight.abs() <= 1.0));
        assert_eq!(genome[12..], [0.0; 3]);
    }
}
