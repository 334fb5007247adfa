//! The numbers that an evolving run ends with.

use super::EvolvingScene;
use crate::format::experiment::Measure;
use crate::jobs::experiment::scene::FRESH;
use crate::sim::animat::AnimatScore;
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::{AnimatTrainer, best_order};
use crate::sim::gep::Mode;

/// Finding the best fixed order would take most of a shorter run's time.
const LONG_RUN: u32 = 100;

/// A number that is read from a finished run.
type FinalMeasure = (Measure, Box<dyn Fn(&AnimatTrainer) -> f64>);

impl EvolvingScene {
    pub(super) fn final_measures(&self) -> Vec<FinalMeasure> {
        let (scene, breed, mut all) = (&self.0, &self.0.breeds[0], Vec::<FinalMeasure>::new());
        if breed.heredity.genes > 0 && breed.heredity.mode == Mode::Untyped {
            let about = "The first generation in which every chromosome is valid. A run that has none is left out.";
            let first = |run: &AnimatTrainer| run.history(0).iter().position(|record| record.valid_chromosomes == 1.0);
            let find = move |run: &AnimatTrainer| first(run).map_or(f64::NAN, |generation| generation as f64);
            all.push((Measure::new("generations_to_valid", "Generations until all are valid", about), Box::new(find)));
        }
        let about = format!("The last champion's mean over {} games that training never saw.", AnimatScore::GAMES);
        all.push((Measure::new(FRESH, "Fresh lifetime", &about), Box::new(|run| run.fresh().summary().mean)));
        if scene.breeds.len() > 1 {
            return all.into_iter().chain(self.arms_race()).collect();
        } else if breed.heredity.genes == 0 || scene.training.generations < Some(LONG_RUN) {
            return all;
        }
        if breed.species == 0 {
            let about = "Fresh lifetime, over that of layers with the same knowledge in the best fixed order found.";
            all.push((Measure::new("gain", "Gain over the best fixed order", about), Box::new(gain)));
        }
        let names: Vec<_> = scene.written[breed.species].layers().iter().map(|layer| &layer.behaviour.name).collect();
        for (upper, [a, b]) in names.array_windows().enumerate() {
            let about =
                "Of the last champion's steps in which both were awake and one acted, the share that the first won.";
            let share = move |run: &AnimatTrainer| run.history(0).last()?.outranks.share(upper, upper + 1);
            let find = move |run: &AnimatTrainer| share(run).map_or(f64::NAN, f64::from);
            all.push((Measure::new(&format!("{a}_over_{b}"), &format!("{a} outranks {b}"), about), Box::new(find)));
        }
        all
    }

    /// How long each evolving species lives when one of them is put back to its first champion.
    fn arms_race(&self) -> Vec<FinalMeasure> {
        let evolving = || self.0.breeds.iter().map(|breed| (breed.species, &self.0.world.species[breed.species].name));
        let mut all = Vec::<FinalMeasure>::new();
        for (species, name) in evolving() {
            for early in [None].into_iter().chain(evolving().map(Some)) {
                let (key, label) = match early {
                    None => (format!("{name}_lifetime"), format!("Lifetime of the {name}")),
                    Some((_, other)) => (
                        format!("{name}_with_first_{other}"),
                        format!("Lifetime of the {name}, with the first {other}"),
                    ),
                };
                let early = early.map(|(species, _)| species);
                let find = move |run: &AnimatTrainer| {
                    let mut minds = run.latest();
                    early.into_iter().for_each(|early| minds[early] = run.champions(0).swap_remove(early));
                    run.fresh_lifetime(&minds, species)
                };
                all.push((
                    Measure::new(&key, &label, "Species have their last champions, unless it says otherwise."),
                    Box::new(find),
                ));
            }
        }
        all
    }
}

fn gain(run: &AnimatTrainer) -> f64 {
    let (job, mut minds) = (run.job(), run.latest());
    minds[0] = job.minds[0].clone();
    minds[0] = best_order(&job.world, &minds, 0, &run.repertoire(0), job.seed.named("order"));
    run.fresh().summary().mean / run.fresh_lifetime(&minds, 0)
}
