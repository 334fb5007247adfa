//! The run of an animat scene that evolves: the paper's experiments B to E.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Finished, Subject};
use crate::animat::Score;
use crate::evolve::Train;
use crate::evolve::animats::{Record, Trainer, best_order};
use crate::gep::Mode;
use crate::math::random::Seed;
use crate::math::summary::Summary;
use crate::math::vectors::Vectors;
use crate::scene::experiment::{CurveKind, Measure};
use crate::scene::{AnimatBrain, AnimatScene};

/// Finding the best fixed order would take most of a shorter run's time.
const LONG_RUN: u32 = 100;
/// A curve ends at the mean of this many last generations.
const ENDING: usize = 5;

pub struct Evolution(pub AnimatScene);

/// A number that is read from each generation of the first species that evolves.
struct Series {
    key: String,
    label: String,
    about: &'static str,
    read: Box<dyn Fn(&Record) -> Option<f32>>,
}

/// A number that is read from a finished run.
type Finding = (Measure, Box<dyn Fn(&Trainer) -> f64>);

fn series(key: &str, label: &str, about: &'static str, read: impl Fn(&Record) -> Option<f32> + 'static) -> Series {
    Series { key: key.into(), label: label.into(), about, read: Box::new(read) }
}

fn measure(key: &str, label: &str, about: &str) -> Measure {
    Measure { key: key.into(), label: label.into(), about: about.into(), in_paper: false }
}

impl Evolution {
    fn series(&self) -> Vec<Series> {
        let breed = &self.0.breeds[0];
        let names: Vec<_> = self.0.minds[breed.species].layers().iter().map(|layer| &layer.behaviour.name).collect();
        let mut all = Vec::new();
        if breed.heredity.genes == 0 {
            for (pool, name) in names.iter().enumerate() {
                let about = "The mean reward for a step in control, from −1 to 1.";
                let read = move |it: &Record| it.pools[pool].fitness;
                all.push(series(&format!("{name}_fitness"), &format!("Fitness of the {name} pool"), about, read));
            }
            let about =
                "The chance that two instances of a pool choose differently in a situation, over all the pools.";
            let read = |it: &Record| Some(Summary::of(it.pools.iter().map(|pool| pool.diversity)).mean as f32);
            all.push(series("diversity", "Diversity", about, read));
        } else if breed.heredity.mode == Mode::Untyped {
            let about = "The share of the population in which every gene is a rule.";
            all.push(series("valid_chromosomes", "Valid chromosomes", about, |it| Some(it.valid_chromosomes)));
            all.push(series("valid_genes", "Valid genes", "The share that are rules.", |it| Some(it.valid_genes)));
        } else {
            let about = "The share of the population's steps in which a layer tried to overrule its own overruler.";
            all.push(series("contradictions", "Contradictions", about, |it| Some(it.contradictions)));
        }
        all.push(series("training_fitness", "Mean lifetime", "Of the population, with learning on.", |it| {
            Some(it.mean)
        }));
        all
    }

    fn findings(&self) -> Vec<Finding> {
        let (scene, breed, mut all) = (&self.0, &self.0.breeds[0], Vec::<Finding>::new());
        if breed.heredity.genes > 0 && breed.heredity.mode == Mode::Untyped {
            let about =
                "The first generation in which every chromosome is valid, or one past the last if there is none.";
            let is_invalid = |record: &&Arc<Record>| record.valid_chromosomes < 1.0;
            let find = move |run: &Trainer| run.history(0).iter().take_while(is_invalid).count() as f64;
            all.push((measure("generations_to_valid", "Generations until all are valid", about), Box::new(find)));
        }
        let about = format!("The last champion's mean over {} games that training never saw.", Score::GAMES);
        all.push((measure("fresh_fitness", "Fresh lifetime", &about), Box::new(|run| run.fresh().summary().mean)));
        if scene.breeds.len() > 1 {
            return all.into_iter().chain(self.arms_race()).collect();
        } else if breed.heredity.genes == 0 || scene.training.generations < Some(LONG_RUN) {
            return all;
        }
        if breed.species == 0 {
            let about = "Fresh lifetime, over that of layers with the same knowledge in the best fixed order found.";
            all.push((measure("gain", "Gain over the best fixed order", about), Box::new(gain)));
        }
        let names: Vec<_> = scene.minds[breed.species].layers().iter().map(|layer| &layer.behaviour.name).collect();
        for (upper, [a, b]) in names.array_windows().enumerate() {
            let about =
                "Of the last champion's steps in which both were awake and one acted, the share that the first won.";
            let share = move |run: &Trainer| run.history(0).last()?.outranks.share(upper, upper + 1);
            let find = move |run: &Trainer| share(run).map_or(f64::NAN, f64::from);
            all.push((measure(&format!("{a}_over_{b}"), &format!("{a} outranks {b}"), about), Box::new(find)));
        }
        all
    }

    /// How long each evolving species lives when one of them is put back to its first champion.
    fn arms_race(&self) -> Vec<Finding> {
        let evolving = || self.0.breeds.iter().map(|breed| (breed.species, &self.0.world.species[breed.species].name));
        let mut all = Vec::<Finding>::new();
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
                let find = move |run: &Trainer| {
                    let mut minds = run.latest();
                    early.into_iter().for_each(|early| minds[early] = run.champions(0).swap_remove(early));
                    run.fresh_lifetime(&minds, species)
                };
                all.push((
                    measure(&key, &label, "Species have their last champions, unless it says otherwise."),
                    Box::new(find),
                ));
            }
        }
        all
    }
}

fn gain(run: &Trainer) -> f64 {
    let (job, mut minds) = (run.job(), run.latest());
    minds[0] = job.minds[0].clone();
    minds[0] = best_order(&job.world, &minds, 0, &run.repertoire(0), job.seed.named("order"));
    run.fresh().summary().mean / run.fresh_lifetime(&minds, 0)
}

impl Subject for Evolution {
    fn set_up(&self) -> String {
        let (job, heredity) = (self.0.job(Seed(0)), self.0.breeds[0].heredity);
        let (name, population, genes) = (&self.0.name, heredity.population, heredity.genes);
        format!("{name}, {} generations of {population} with {genes} genes", job.generations)
    }

    fn fingerprint(&self) -> String {
        self.0.job(Seed(0)).fingerprint()
    }

    fn stages(&self) -> Vec<(String, u64)> {
        Vec::new()
    }

    fn measures(&self) -> Vec<Measure> {
        let ending =
            |it: Series| measure(&it.key, &it.label, &format!("{} In the last {ENDING} generations.", it.about));
        self.findings().into_iter().map(|(measure, _)| measure).chain(self.series().into_iter().map(ending)).collect()
    }

    fn curves(&self) -> Vec<CurveKind> {
        let curve =
            |it: Series| CurveKind { key: it.key, label: it.label, about: it.about.into(), unit: "generations".into() };
        self.series().into_iter().map(curve).collect()
    }

    fn run(&self, seed: Seed, _: Vectors, cancel: &AtomicBool) -> Option<Finished> {
        let go_on = || (!cancel.load(Relaxed)).then_some(());
        let mut trainer = Trainer::new(self.0.job(seed));
        while !trainer.is_done() {
            go_on()?;
            trainer.advance(1);
        }
        let mut finished =
            Finished { brain: AnimatBrain::from_run(&self.0.name, &trainer, None).to_text(), ..Finished::default() };
        for (measure, find) in self.findings() {
            go_on()?;
            finished.measures.extend(Some(find(&trainer)).filter(|it| it.is_finite()).map(|it| (measure.key, it)));
        }
        for Series { key, read, .. } in self.series() {
            let points: Vec<_> =
                (0..).zip(trainer.history(0)).filter_map(|(x, record)| Some((x, read(record)?))).collect();
            let ending = Summary::of(points.iter().rev().take(ENDING).map(|point| point.1));
            finished.measures.extend((ending.count > 0).then(|| (key.clone(), ending.mean)));
            finished.curves.insert(key, points);
        }
        Some(finished)
    }
}
