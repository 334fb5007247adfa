//! The default method's mutation and crossover.

use std::ops::Range;

use rand::RngExt;
use rand_distr::StandardNormal;

use super::genome::{Genome, apply_gain, log_uniform, pick};
use super::{StageContext, initialisation};
use crate::sim::evolve::Breeding;
use crate::sim::evolve::pedigree::{Birth, Individual};
use crate::sim::math::Random;
use crate::sim::network::{MAX_WEIGHT, Topology};
use crate::sim::tank::TankLayer;

/// No one size or chance suits every moment, so each mutation draws its own, within these factors of the settings'.
const SIZES: f32 = 6.0;
const CHANCES: [f32; 3] = [1.0 / 3.0, 1.0, 10.0 / 3.0];
/// A mutation of size 1 changes an output's weight by about this share of its largest.
const OUTPUT_STEP: f32 = 0.25;
/// An output's largest weight counts as at least this, so that one whose weights are all zero can still mutate.
const LEAST_MAGNITUDE: f32 = 0.002;

pub struct Variation<'a> {
    learners: Vec<LearningLayer<'a>>,
    breeding: Breeding,
    /// The chance that a mutation draws its layer anew.
    redrawing: f32,
}

struct LearningLayer<'a> {
    layer: &'a TankLayer,
    /// Where its weights are in a genome.
    span: Range<usize>,
    /// The outputs whose actuators a lower layer drives too.
    overruling: Vec<usize>,
}

impl<'a> Variation<'a> {
    pub fn new(context: &'a StageContext, explores: bool) -> Self {
        let mut end = 0;
        let learner = |layer: &'a TankLayer| {
            let below = || context.evaluator.layers.iter().skip_while(|other| other.name != layer.name).skip(1);
            let overrules = |&output: &usize| below().any(|other| other.drives.contains(&layer.drives[output]));
            let span = end..end + layer.shape().weights();
            end = span.end;
            LearningLayer { layer, span, overruling: (0..layer.drives.len()).filter(overrules).collect() }
        };
        let breeding = context.settings.breeding();
        let redrawing = if explores { breeding.mutation_chance / 2.0 } else { 0.0 };
        Self { learners: context.learners.iter().map(learner).collect(), breeding, redrawing }
    }

    /// Trained layers keep their weights, and the others are drawn.
    pub fn founder(&self, random: &mut Random) -> Genome {
        let weights = |LearningLayer { layer, overruling, .. }: &LearningLayer| match layer.is_trained() {
            true => layer.weights.clone(),
            false => initialisation::draw(layer, overruling, random),
        };
        self.learners.iter().flat_map(weights).collect()
    }

    /// It differs from its parent in one layer, so that what the others do well is kept.
    pub fn child(&self, parent: &Individual, mate: &Individual, random: &mut Random) -> (Birth, Genome) {
        let (mut genome, layer) = (parent.weights.clone(), pick(self.learners.len(), random));
        let (learner, parent) = (&self.learners[layer], parent.id);
        let weights = &mut genome[learner.span.clone()];
        let birth = if random.random::<f32>() < self.breeding.crossover {
            // The whole of an only layer would make a copy of the mate.
            let cut = if self.learners.len() == 1 { pick(weights.len(), random) } else { 0 };
            weights[cut..].copy_from_slice(&mate.weights[learner.span.clone()][cut..]);
            Birth::Crossed { parent, mate: mate.id, layer }
        } else if random.random::<f32>() < self.redrawing {
            weights.copy_from_slice(&initialisation::draw(learner.layer, &learner.overruling, random));
            Birth::Redrawn { parent, layer }
        } else {
            mutate(learner.layer.shape(), weights, &self.breeding, random);
            Birth::Mutated { parent, layer }
        };
        (birth, genome)
    }
}

/// An output's weights change in proportion to their size, and also all together by a gain. So how often a layer
/// proposes mutates apart from what it proposes.
fn mutate(shape: Topology, weights: &mut [f32], breeding: &Breeding, random: &mut Random) {
    let size = breeding.mutation_size * log_uniform(1.0 / SIZES, SIZES, random);
    let chance = breeding.mutation_chance * CHANCES[pick(CHANCES.len(), random)];
    let mut noise = |chance: f32| match random.random::<f32>() < chance {
        true => size * random.sample::<f32, _>(StandardNormal),
        false => 0.0,
    };
    for weight in &mut weights[..shape.hidden_weights()] {
        *weight = (*weight + noise(chance)).clamp(-MAX_WEIGHT, MAX_WEIGHT);
    }
    for output in shape.output_weights(weights) {
        let magnitude = output.iter().fold(LEAST_MAGNITUDE, |most, weight| most.max(weight.abs()));
        output.iter_mut().for_each(|weight| *weight += magnitude * OUTPUT_STEP * noise(chance));
        apply_gain(output, libm::expf(noise(breeding.mutation_chance)));
    }
}
