//! How loudly a layer speaks, measured on made-up senses at no cost in games.
//!
//! An output that overrules lower layers must be silent most of the time. Its silence hangs on weights that nearly
//! cancel, so a small change to any of them can make it shout everywhere. The default method therefore searches genomes
//! in which such an output's weights give only a direction, and their length says how often the output is heard.

use fearless_simd::dispatch;
use rand::RngExt;

use super::Context;
use super::genome::Genome;
use crate::math::lanes::Lanes;
use crate::math::random::Seed;
use crate::math::vectors::Vectors;
use crate::neural::{Activations, MAX_WEIGHT, Shape};
use crate::tank::{Layer, Sense};

/// An output at this level, which is the arena's threshold, is heard in a tenth of the situations.
pub const AUDIBLE: f32 = 0.01;
/// A multiple of every number of lanes, so that results are the same on every processor.
const SITUATIONS: usize = 128;
/// Ranges of distance, as shares of the arena's diagonal.
const USUAL: (f32, f32) = (0.0, 0.25);
const NEAR: (f32, f32) = (0.04, 0.04);
const FAR: (f32, f32) = (0.2, 0.2);

/// A voice for each learning layer, from the top down.
pub struct Voices(pub Vec<Voice>);

impl Voices {
    pub fn new(context: &Context) -> Self {
        Self(context.learners.iter().map(|layer| Voice::new(context, layer)).collect())
    }

    /// The weights that a genome stands for.
    pub fn weights(&self, genome: &[f32]) -> Genome {
        let mut weights = genome.to_vec();
        let mut rest = &mut weights[..];
        for voice in &self.0 {
            voice.decode(rest.split_off_mut(..voice.shape.weights()).expect("a genome has all its layers' weights"));
        }
        weights
    }
}

/// Batches of a layer's senses, with a situation in each lane.
type Situations = Vec<Vec<Lanes>>;

pub struct Voice {
    pub shape: Shape,
    /// The outputs whose actuators a lower layer drives too.
    pub overruling: Vec<usize>,
    usual: Situations,
    near: Situations,
    far: Situations,
    vectors: Vectors,
}

impl Voice {
    fn new(context: &Context, layer: &Layer) -> Self {
        let below = || context.ground.layers.iter().skip_while(|other| other.name != layer.name).skip(1);
        let overrules = |&output: &usize| below().any(|other| other.drives.contains(&layer.drives[output]));
        let vectors = context.ground.vectors;
        let [usual, near, far] = [USUAL, NEAR, FAR].map(|range| situations(&layer.senses, range, vectors.lanes()));
        let overruling = (0..layer.drives.len()).filter(overrules).collect();
        Self { shape: layer.shape(), overruling, usual, near, far, vectors }
    }

    /// How many times louder an output is when what the layer senses is near than when it is far.
    pub fn nearsightedness(&self, weights: &[f32], output: usize) -> f32 {
        let [near, far] = [&self.near, &self.far].map(|situations| self.levels(weights, &[output], situations)[0]);
        near / far.max(f32::MIN_POSITIVE)
    }

    /// The level grows slowly with the length near the threshold, where a little more changes a lot.
    fn decode(&self, genome: &mut [f32]) {
        self.rescale(genome, |length, level| (AUDIBLE * length).sqrt().max(length / 4.0) / level);
    }

    /// Turns a layer's weights into the genome that stands for them.
    pub fn encode(&self, weights: &mut [f32]) {
        self.rescale(weights, |length, level| (level * level / AUDIBLE).min(4.0 * level) / length);
    }

    /// Multiplies each overruling output's weights by a `factor` of their length and of its level.
    fn rescale(&self, weights: &mut [f32], factor: fn(f32, f32) -> f32) {
        if self.overruling.is_empty() {
            return;
        }
        let (shape, levels) = (self.shape, self.levels(weights, &self.overruling, &self.usual));
        for (output, level) in self.overruling.iter().zip(levels) {
            let weights = &mut weights[shape.hidden_weights() + output * shape.hidden.1..][..shape.hidden.1];
            let length = length(weights);
            if level > 0.0 && length > 0.0 {
                let factor = factor(length, level).min(MAX_WEIGHT / length);
                weights.iter_mut().for_each(|weight| *weight = (*weight * factor).clamp(-MAX_WEIGHT, MAX_WEIGHT));
            }
        }
    }

    /// For each of `outputs`, its level: the size that it exceeds in a tenth of the situations.
    fn levels(&self, weights: &[f32], outputs: &[usize], situations: &Situations) -> Vec<f32> {
        let weights: Vec<_> = weights.iter().map(|&weight| Lanes::all(weight)).collect();
        let (inputs, lanes): (Vec<_>, _) = ((0..self.shape.inputs).collect(), self.vectors.lanes());
        let (mut activations, mut size) = (Activations::default(), Lanes::default());
        // Sizes are never negative, so their bits sort as they do, and faster.
        let mut sizes = vec![[0; SITUATIONS]; outputs.len()];
        for (batch, senses) in situations.iter().enumerate() {
            dispatch!(self.vectors.0, simd => {
                self.shape.activate(simd, &weights, senses, &inputs, &mut activations);
                for (&output, sizes) in outputs.iter().zip(&mut sizes) {
                    self.shape.output(simd, &weights, &activations, output).abs().store(&mut size);
                    sizes[batch * lanes..][..lanes].copy_from_slice(&size.0.map(f32::to_bits)[..lanes]);
                }
            });
        }
        sizes.iter_mut().map(|sizes| f32::from_bits(*sizes.select_nth_unstable(SITUATIONS * 9 / 10).1)).collect()
    }
}

pub fn length(weights: &[f32]) -> f32 {
    weights.iter().map(|weight| weight * weight).sum::<f32>().sqrt()
}

pub fn is_distance(sense: &Sense) -> bool {
    matches!(sense, Sense::WaypointDistance | Sense::EnemyDistance)
}

/// Always the same situations, with each sense spread evenly over its range.
fn situations(senses: &[Sense], distances: (f32, f32), lanes: usize) -> Situations {
    let random = &mut Seed(0).stream();
    let mut batches = vec![vec![Lanes::default(); senses.len()]; SITUATIONS / lanes];
    for (input, sense) in senses.iter().enumerate() {
        let (low, high) = match sense {
            Sense::WaypointDistance | Sense::EnemyDistance => distances,
            Sense::RayLeft | Sense::RayAhead | Sense::RayRight | Sense::ShellNearness => (0.0, 1.0),
            Sense::WaypointBearing | Sense::EnemyBearing | Sense::EnemyAim => (-1.0, 1.0),
            Sense::ShellBearing | Sense::ShellMiss => (-1.0, 1.0),
            Sense::Bump | Sense::Health | Sense::Clock | Sense::Chance => (0.0, 1.0),
        };
        for index in 0..SITUATIONS {
            batches[index / lanes][input][index % lanes] = low + (high - low) * random.random::<f32>();
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::vectors::SimdCap;

    fn voice(cap: SimdCap) -> Voice {
        let (senses, vectors) = ([Sense::EnemyBearing, Sense::EnemyDistance], Vectors::up_to(cap));
        let [usual, near, far] = [USUAL, NEAR, FAR].map(|range| situations(&senses, range, vectors.lanes()));
        Voice { shape: Shape { inputs: 2, hidden: (1, 2), outputs: 2 }, overruling: vec![1], usual, near, far, vectors }
    }

    #[test]
    fn weights_come_back_from_their_genome_alike_on_every_processor() {
        for loudness in [0.0, 0.003, 0.02, 0.5] {
            let weights = [2.0, -1.0, 3.0, 0.5, 1.0, 1.0, loudness, -loudness];
            let genomes = [SimdCap::Baseline, SimdCap::Avx2, SimdCap::Avx512].map(|cap| {
                let (voices, mut genome) = (Voices(vec![voice(cap)]), weights);
                voices.0[0].encode(&mut genome);
                assert!(voices.weights(&genome).iter().zip(weights).all(|(a, b)| (a - b).abs() <= 1e-4 * b.abs()));
                genome
            });
            assert!(genomes.iter().all(|genome| *genome == genomes[0]));
        }
    }

    #[test]
    fn hidden_weights_do_not_change_how_often_an_output_is_heard() {
        let voice = voice(SimdCap::Avx512);
        for hidden in [0.1, 1.0, 5.0] {
            let mut weights = [hidden, -1.0, 3.0, hidden, 1.0, 1.0, 0.6 * AUDIBLE, -0.8 * AUDIBLE];
            voice.decode(&mut weights);
            assert!((voice.levels(&weights, &[1], &voice.usual)[0] / AUDIBLE - 1.0).abs() < 1e-3);
        }
    }
}
