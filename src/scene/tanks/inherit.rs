//! Carrying trained layers into a scene's hierarchy.

use super::TankScene;
use crate::evolve::Job;
use crate::files::suggest;
use crate::math::random::Seed;
use crate::tank::Layer;

/// Gives each of `layers` the weights of the brain's layer that has its name and wiring.
/// A frozen layer keeps any that it has.
pub(super) fn fit(layers: &mut [Layer], brain: &[Layer]) {
    for layer in layers.iter_mut().filter(|layer| layer.learns() || !layer.is_trained()) {
        if let Some(known) = brain.iter().find(|known| known.name == layer.name && known.is_wired_like(layer)) {
            layer.weights.clone_from(&known.weights);
        }
    }
}

/// Gives a layer the weights of its namesake in the brain that it names.
pub(super) fn take(layer: &mut Layer, brain: &[Layer]) -> Result<(), String> {
    let trained = || brain.iter().filter(|known| !known.weights.is_empty());
    let Some(known) = trained().find(|known| known.name == layer.name) else {
        let hint = suggest(&layer.name, trained().map(|known| known.name.as_str()));
        return Err(format!("this brain has no trained network `{}`; {hint}", layer.name));
    };
    if !known.is_wired_like(layer) {
        let Layer { name, senses, drives, hidden, .. } = known;
        return Err(format!("`{name}` in this brain needs senses: {senses:?}, drives: {drives:?}, hidden: {hidden:?}"));
    }
    layer.weights.clone_from(&known.weights);
    Ok(())
}

impl TankScene {
    /// Its own layers, with the weights of the brain's wherever those fit. A frozen layer keeps its own.
    pub fn fitted(&self, brain: &[Layer]) -> Vec<Layer> {
        let mut layers = self.layers.clone();
        fit(&mut layers, brain);
        layers
    }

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
