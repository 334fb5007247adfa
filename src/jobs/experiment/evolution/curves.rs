//! The numbers that an evolving run follows as it goes.

use super::EvolvingScene;
use crate::jobs::experiment::scene::TRAINING;
use crate::sim::evolve::animats::GenerationRecord;
use crate::sim::gep::Mode;
use crate::sim::math::Summary;

type Reader = Box<dyn Fn(&GenerationRecord) -> Option<f32>>;

/// A number that is read from each generation of the first species that evolves.
pub struct GenerationCurve {
    pub key: String,
    pub label: String,
    pub about: &'static str,
    pub read: Reader,
}

fn curve(
    key: &str,
    label: &str,
    about: &'static str,
    read: impl Fn(&GenerationRecord) -> Option<f32> + 'static,
) -> GenerationCurve {
    GenerationCurve { key: key.into(), label: label.into(), about, read: Box::new(read) }
}

impl EvolvingScene {
    pub(super) fn generation_curves(&self) -> Vec<GenerationCurve> {
        let breed = &self.0.breeds[0];
        let names: Vec<_> = self.0.written[breed.species].layers().iter().map(|layer| &layer.behaviour.name).collect();
        let mut all = Vec::new();
        if breed.heredity.genes == 0 {
            for (pool, name) in names.iter().enumerate() {
                let about = "The mean reward for a step in control, from −1 to 1.";
                let read = move |it: &GenerationRecord| it.pools[pool].fitness;
                all.push(curve(&format!("{name}_fitness"), &format!("Fitness of the {name} pool"), about, read));
            }
            let about =
                "The chance that two instances of a pool choose differently in a situation, over all the pools.";
            let read =
                |it: &GenerationRecord| Some(Summary::of(it.pools.iter().map(|pool| pool.diversity)).mean as f32);
            all.push(curve("diversity", "Diversity", about, read));
        } else if breed.heredity.mode == Mode::Untyped {
            let about = "The share of the population in which every gene is a rule.";
            all.push(curve("valid_chromosomes", "Valid chromosomes", about, |it| Some(it.valid_chromosomes)));
            all.push(curve("valid_genes", "Valid genes", "The share that are rules.", |it| Some(it.valid_genes)));
        } else {
            let about = "The share of the population's steps in which a layer tried to overrule its own overruler.";
            all.push(curve("contradictions", "Contradictions", about, |it| Some(it.contradictions)));
        }
        all.push(curve(TRAINING, "Mean lifetime", "Of the population, with learning on.", |it| Some(it.mean)));
        all
    }
}
