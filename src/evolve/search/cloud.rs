//! A Gaussian cloud of genomes that moves and stretches towards its better samples: a separable natural evolution
//! strategy.
//!
//! The caller sets the step sizes. A full covariance trained no better tanks, so each weight varies on its own.

use rand::RngExt;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::genome::Genome;
use crate::math::random::Random;
use crate::neural::MAX_WEIGHT;

/// How fast the centre and the variances follow the gradient.
const CENTRE_RATE: f32 = 2.0;
const VARIANCE_RATE: f32 = 1.0;
/// Fewer samples than this are mostly noise, and move the cloud less.
const ENOUGH_SAMPLES: usize = 40;
/// Keeps a long run from freezing, and weights that do not matter from flying apart.
const VARIANCES: (f32, f32) = (1e-4, 16.0);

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
        let spreads: Vec<_> =
            sizes.iter().zip(&self.variances).map(|(size, variance)| size * variance.sqrt()).collect();
        let pair = |_| {
            let steps: Vec<_> = spreads.iter().map(|spread| spread * random.sample::<f32, _>(StandardNormal)).collect();
            [1.0, -1.0]
                .map(|sign| self.centre.iter().zip(&steps).map(|(&from, step)| moved(from, sign * step)).collect())
        };
        (0..pairs).flat_map(pair).collect()
    }

    /// `leads` say how far each sample is above the mean. All count, in proportion: where luck outweighs merit, an
    /// elite would throw most of the evidence away.
    pub fn learn(&mut self, samples: &[Genome], leads: &[f32], sizes: &[f32]) {
        let deviation = (leads.iter().map(|lead| lead * lead).sum::<f32>() / leads.len() as f32).sqrt();
        if deviation == 0.0 {
            return;
        }
        let total = deviation * samples.len().max(ENOUGH_SAMPLES) as f32;
        // For each weight: how far it should shift, and spread.
        let mut pulls = vec![(0.0, 0.0); self.centre.len()];
        for (lead, sample) in leads.iter().zip(samples) {
            for ((shift, spread), (drawn, weight)) in pulls.iter_mut().zip(sample.iter().zip(&self.centre)) {
                let step = drawn - weight;
                *shift += lead / total * step;
                *spread += lead / total * step * step;
            }
        }
        for (index, (weight, variance)) in self.centre.iter_mut().zip(&mut self.variances).enumerate() {
            let (shift, spread) = pulls[index];
            *weight = moved(*weight, CENTRE_RATE * shift);
            let growth = VARIANCE_RATE * spread / (sizes[index] * sizes[index] * *variance);
            *variance = (*variance * libm::expf(growth.clamp(-1.0, 1.0))).clamp(VARIANCES.0, VARIANCES.1);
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
            let mean = merits.iter().sum::<f32>() / merits.len() as f32;
            cloud.learn(&samples, &merits.iter().map(|merit| merit - mean).collect::<Vec<_>>(), &sizes);
        }
        assert!(loss(&cloud.centre) < 0.1, "{cloud:?}");
    }
}
