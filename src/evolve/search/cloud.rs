//! A Gaussian cloud of genomes that moves and stretches towards its best samples: separable CMA-ES's rank-μ update.
//!
//! The caller sets the step sizes. A full covariance trained no better tanks, so each weight varies on its own.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::genome::Genome;
use super::ranking;
use crate::math::random::Random;
use crate::neural::MAX_WEIGHT;

/// The share of the samples that the cloud learns from.
const ELITE: f32 = 0.25;
/// How fast the variances follow the elite, for each effective sample a weight, and at most.
const RATE: f32 = 0.6;
const FASTEST_RATE: f32 = 0.2;
/// Keeps a long run from freezing.
const LEAST_VARIANCE: f32 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cloud {
    pub centre: Genome,
    /// In units of the step sizes.
    variances: Vec<f32>,
}

impl Cloud {
    pub fn around(centre: Genome) -> Self {
        Self { variances: vec![1.0; centre.len()], centre }
    }

    /// Draws pairs of genomes that lie opposite each other.
    pub fn sample(&self, pairs: usize, sizes: &[f32], random: &mut Random) -> Vec<Genome> {
        let pair = |_| {
            let step =
                |(size, variance): (&f32, &f32)| size * variance.sqrt() * random.sample::<f32, _>(StandardNormal);
            let steps: Vec<_> = sizes.iter().zip(&self.variances).map(step).collect();
            [1.0, -1.0]
                .map(|sign| self.centre.iter().zip(&steps).map(|(&from, step)| moved(from, sign * step)).collect())
        };
        (0..pairs).flat_map(pair).collect()
    }

    /// Only the order of `merits` matters.
    pub fn learn(&mut self, samples: &[Genome], merits: &[f32], sizes: &[f32]) {
        let elite = (samples.len() as f32 * ELITE).ceil();
        let says: Vec<_> = (1..=elite as u32).map(|rank| libm::logf((elite + 0.5) / rank as f32)).collect();
        let (total, order) = (says.iter().sum::<f32>(), ranking(merits));
        let effective_samples = total * total / says.iter().map(|say| say * say).sum::<f32>();
        let rate = (RATE * effective_samples / sizes.len() as f32).min(FASTEST_RATE);
        for (index, (weight, variance)) in self.centre.iter_mut().zip(&mut self.variances).enumerate() {
            let (mut shift, mut spread) = (0.0, 0.0);
            for (say, &sample) in says.iter().zip(&order) {
                let step = samples[sample][index] - *weight;
                shift += say / total * step;
                spread += say / total * step * step;
            }
            *weight = moved(*weight, shift);
            *variance = (*variance + rate * (spread / (sizes[index] * sizes[index]) - *variance)).max(LEAST_VARIANCE);
        }
    }
}

fn moved(weight: f32, step: f32) -> f32 {
    (weight + step).clamp(-MAX_WEIGHT, MAX_WEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Seed;

    #[test]
    fn it_solves_a_noisy_quadratic_whose_sides_differ_in_steepness() {
        let loss =
            |genome: &[f32]| (1u8..).zip(genome).map(|(n, w)| f32::from(n * n) * (w - 2.0) * (w - 2.0)).sum::<f32>();
        let (mut cloud, sizes, random) = (Cloud::around(vec![0.0; 10]), [0.3; 10], &mut Seed(1).stream());
        for _ in 0..150 {
            let samples = cloud.sample(50, &sizes, random);
            let merits: Vec<_> = samples.iter().map(|sample| random.random::<f32>() - loss(sample)).collect();
            cloud.learn(&samples, &merits, &sizes);
        }
        assert!(loss(&cloud.centre) < 0.1, "{cloud:?}");
    }
}
