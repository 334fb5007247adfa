//! Carrying trained layers into a scene's hierarchy.

use super::TankScene;
use crate::evolve::Job;
use crate::math::random::Seed;
use crate::tank::Layer;

/// Gives each of `layers` the weights of the brain's layer that has its name and wiring.
pub(super) fn fit(layers: &mut [Layer], brain: &[Layer]) {
    for layer in layers {
        if let Some(known) = brain.iter().find(|known| known.name == layer.name && known.is_wired_like(layer)) {
            layer.weights.clone_from(&known.weights);
        }
    }
}

impl TankScene {
    /// The run that carries on from a brain. Its layers that the scene lacks are kept, each just above the layer
    /// that it was above before, or at the bottom.
    pub fn job_from(&self, brain: &[Layer], seed: Seed) -> Job {
        let mut job = self.job(seed);
        fit(&mut job.layers, brain);
        let mut below = job.layers.len();
        for layer in brain.iter().rev().filter(|layer| layer.is_trained()) {
            match job.layers.iter().position(|own| own.name == layer.name) {
                Some(index) => below = index,
                None => job.layers.insert(below, layer.clone()),
            }
        }
        job
    }
}
