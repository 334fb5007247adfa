//! The run of an animat scene that evolves: the paper's experiments B to E.

mod curves;
mod measures;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::curves::GenerationCurve;
use super::{ExperimentScene, FinishedRun};
use crate::format::experiment::{CurveKind, Measure};
use crate::format::{AnimatBrain, AnimatScene};
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::AnimatTrainer;
use crate::sim::math::Seed;
use crate::sim::math::Summary;
use crate::sim::math::Vectors;

/// A curve ends at the mean of this many last generations.
const ENDING: usize = 5;

pub struct EvolvingScene(pub AnimatScene);

impl ExperimentScene for EvolvingScene {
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
        let ending = |it: GenerationCurve| {
            Measure::new(&it.key, &it.label, &format!("{} In the last {ENDING} generations.", it.about))
        };
        self.final_measures()
            .into_iter()
            .map(|(measure, _)| measure)
            .chain(self.generation_curves().into_iter().map(ending))
            .collect()
    }

    fn curves(&self) -> Vec<CurveKind> {
        let curve = |it: GenerationCurve| CurveKind {
            key: it.key,
            label: it.label,
            about: it.about.into(),
            unit: "generations".into(),
        };
        self.generation_curves().into_iter().map(curve).collect()
    }

    fn run(&self, seed: Seed, _: Vectors, cancel: &AtomicBool) -> Option<FinishedRun> {
        let go_on = || (!cancel.load(Relaxed)).then_some(());
        let mut trainer = AnimatTrainer::new(self.0.job(seed));
        while !trainer.is_done() {
            go_on()?;
            trainer.advance(1);
        }
        let mut finished = FinishedRun {
            brain: AnimatBrain::from_run(&self.0.name, &trainer, None).to_text(),
            ..FinishedRun::default()
        };
        for (measure, find) in self.final_measures() {
            go_on()?;
            finished.measures.extend(Some(find(&trainer)).filter(|it| it.is_finite()).map(|it| (measure.key, it)));
        }
        for GenerationCurve { key, read, .. } in self.generation_curves() {
            let points: Vec<_> =
                (0..).zip(trainer.history(0)).filter_map(|(x, record)| Some((x, read(record)?))).collect();
            let ending = Summary::of(points.iter().rev().take(ENDING).map(|point| point.1));
            finished.measures.extend((ending.count > 0).then(|| (key.clone(), ending.mean)));
            finished.curves.insert(key, points);
        }
        Some(finished)
    }
}
