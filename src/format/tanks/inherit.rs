//! Carrying trained layers into a scene's hierarchy.

use std::path::Path;

use super::TankScene;
use crate::format::counterparts::counterparts;
use crate::format::text::{Problem, suggest};
use crate::format::{Folder, TankBrain};
use crate::sim::evolve::TankJob;
use crate::sim::math::Seed;
use crate::sim::subsumption::list;
use crate::sim::tank::TankLayer;

fn paired(layers: &[TankLayer], brain: &[TankLayer]) -> Vec<Option<usize>> {
    counterparts(layers, brain, |layer| &layer.name, TankLayer::is_wired_like)
}

/// Gives each of `layers` the weights of its counterpart in the brain. A frozen layer keeps any that it has.
pub(super) fn fit(layers: &mut [TankLayer], brain: &[TankLayer]) {
    for (pair, layer) in paired(layers, brain).into_iter().zip(layers) {
        if let Some(known) = pair.filter(|_| layer.learns() || !layer.is_trained()) {
            layer.weights.clone_from(&brain[known].weights);
        }
    }
}

/// Gives a layer the weights of its counterpart in the brain that it names.
pub(super) fn take(layer: &mut TankLayer, brain: &[TankLayer]) -> Result<(), String> {
    let trained: Vec<_> = brain.iter().filter(|known| !known.weights.is_empty()).cloned().collect();
    layer.weights.clear();
    fit(std::slice::from_mut(layer), &trained);
    match trained.iter().find(|known| known.name == layer.name) {
        _ if layer.is_trained() => Ok(()),
        Some(TankLayer { name, senses, drives, hidden, .. }) => {
            Err(format!("`{name}` in this brain needs senses: {senses:?}, drives: {drives:?}, hidden: {hidden:?}"))
        }
        None => {
            let hint = suggest(&layer.name, trained.iter().map(|known| known.name.as_str()));
            Err(format!("this brain has no trained network `{}`; {hint}", layer.name))
        }
    }
}

impl TankScene {
    /// The layers of `brain`, which is a path or a built-in's name, or else its own.
    pub fn layers_of(&self, brain: Option<&Path>, folder: Folder) -> Result<Vec<TankLayer>, Problem> {
        brain.map_or_else(|| Ok(self.layers.clone()), |name| TankBrain::open(name, folder).map(|brain| brain.layers))
    }

    /// Says so if its own brain has trained layers that the scene's list leaves out.
    pub fn left_out(&self) -> Option<String> {
        let known = self.brain_layers.iter().zip(places(&self.layers, &self.brain_layers));
        let idle: Vec<_> =
            known.filter(|(it, place)| it.is_trained() && place.is_none()).map(|it| &it.0.name).collect();
        (!idle.is_empty()).then(|| {
            format!("`layers` leaves out {} of the scene's brain; with no `layers`, a brain plays whole", list(&idle))
        })
    }

    /// Its own layers, with the weights of the brain's wherever those fit. A frozen layer keeps its own.
    pub fn fitted(&self, brain: &[TankLayer]) -> Vec<TankLayer> {
        let mut layers = self.layers.clone();
        fit(&mut layers, brain);
        layers
    }

    /// The run that carries on from a brain. Its layers that the scene lacks are kept, each just above the layer
    /// that it was above before, or at the bottom.
    pub fn job_from(&self, brain: &[TankLayer], seed: Seed) -> TankJob {
        let mut job = self.job(seed);
        fit(&mut job.layers, brain);
        let places = places(&self.layers, brain);
        let renamed = |name: &String| {
            let place = brain.iter().zip(&places).find(|(known, _)| known.name == *name).and_then(|(_, place)| *place);
            place.map_or(name, |place| &self.layers[place].name).clone()
        };
        let mut below = job.layers.len();
        for layer in brain.iter().rev().filter(|layer| layer.is_trained()) {
            let name = renamed(&layer.name);
            match job.layers.iter().position(|own| own.name == name) {
                Some(index) => below = index,
                None => {
                    let inhibits = layer.inhibits.iter().map(renamed).collect();
                    job.layers.insert(below, TankLayer { inhibits, ..layer.clone() });
                }
            }
        }
        job
    }
}

/// For each of a brain's layers, the one of `layers` that takes its place: its counterpart, or else its namesake.
fn places(layers: &[TankLayer], brain: &[TankLayer]) -> Vec<Option<usize>> {
    let pairs = paired(layers, brain);
    let place = |(index, known): (usize, &TankLayer)| {
        pairs.iter().position(|&pair| pair == Some(index)).or(layers.iter().position(|own| own.name == known.name))
    };
    brain.iter().enumerate().map(place).collect()
}
