//! Training animats: evolving their hierarchies, or only letting their layers learn.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::TrainCommand;
use crate::cli::output::{note_layers, progress_bar, warn, write_brain};
use crate::cli::{GlobalOptions, UsageError};
use crate::format::text::printable;
use crate::format::{AnimatBrain, AnimatScene, AnimatTraining, Checkpoint};
use crate::sim::animat::{AnimatScore, Mind};
use crate::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use crate::sim::evolve::{Trainer as _, fresh_seed};
use crate::sim::math::Seed;
use crate::sim::replay::Agents;
use crate::sim::subsumption::list;
use crate::store::here;

impl TrainCommand {
    pub(super) fn animats(&self, scene: &AnimatScene, options: &GlobalOptions) -> Result<()> {
        ensure!(self.method.is_none() && self.take.is_empty(), UsageError("--method and --take are for tank scenes"));
        let is_resumed = self.resume && Checkpoint::beside(&self.out).exists();
        match self.generations {
            Some(1..) => self.evolve(scene, options),
            None if self.games.is_none() && (scene.evolves() || is_resumed) => self.evolve(scene, options),
            _ => self.teach(scene, options),
        }
    }

    fn evolve(&self, scene: &AnimatScene, options: &GlobalOptions) -> Result<()> {
        let job = |saved: Option<AnimatJob>, seed| {
            let is_new = saved.is_none();
            let mut job = saved.unwrap_or_else(|| scene.job(seed));
            job.seed = options.seed.map_or(job.seed, Seed);
            job.generations = self.generations.unwrap_or(job.generations);
            if let Some(path) = &self.from {
                let from = |minds| AnimatJob { generations: job.generations, ..scene.job_from(minds, job.seed) };
                let former = AnimatBrain::former(path).and_then(|brain| brain.minds_in(scene).ok()).map(from);
                if former.is_none_or(|former| former.fingerprint() != job.fingerprint()) {
                    job = from(scene.minds_of(path, here())?);
                }
            }
            warn(&Agents::Animats(job.world.clone(), job.minds.clone()).warnings());
            job.refusal().filter(|_| is_new).map_or(Ok(job), |cause| bail!(cause))
        };
        let brain = |trainer: &AnimatTrainer| AnimatBrain::from_run(&scene.name, trainer, None).to_text();
        let run = self.complete(scene, options, job, brain)?;
        let (trainer, seconds) = (&run.trainer, run.seconds);
        let (AnimatJob { seed, generations, .. }, steps, fresh) =
            (trainer.job(), trainer.state().steps, trainer.fresh());
        let json = json!({
            "seed": seed,
            "generations": generations,
            "steps": steps,
            "seconds": seconds,
            "training_fitness": trainer.history(0).last().map(|record| record.mean),
            "fresh_fitness": fresh.summary().mean,
            "success_rate": fresh.success_rate(),
        });
        let mut text = format!(
            "Evolved {}, seed {seed}: {generations} generations in {seconds:.2} s, {:.1} million steps a second.\n",
            scene.name,
            steps as f64 / seconds / 1e6,
        );
        for (species, mind) in scene.world.species.iter().zip(trainer.latest()) {
            let layers: Vec<_> = mind.layers().iter().map(|layer| layer.behaviour.name.as_str()).collect();
            text += &format!(
                "The {} has {}, with {} rules.\n",
                printable(&species.name),
                list(&layers),
                mind.wiring().rules().len()
            );
        }
        options.report(json, text + &self.closing(scene, &fresh))
    }

    fn closing(&self, scene: &AnimatScene, fresh: &AnimatScore) -> String {
        let (name, lifetime) = (printable(&scene.world.species[0].name), fresh.summary().mean);
        format!(
            "A {name} lives {lifetime:.1} steps in {} fresh games.\nWrote {}.",
            AnimatScore::GAMES,
            self.out.display()
        )
    }

    /// Trains the layers of the scene's own hierarchies.
    fn teach(&self, scene: &AnimatScene, options: &GlobalOptions) -> Result<()> {
        ensure!(
            !self.keep_run,
            UsageError("--keep-run is for evolution, and here the layers only learn; add --generations")
        );
        options.may_write(&self.out)?;
        let (seed, nursery) = (options.seed(), scene.training.nursery);
        let games = self.games.unwrap_or(scene.training.games.into());
        ensure!(games <= AnimatTraining::MOST_GAMES.into(), UsageError("--games must be at most 1000000 for animats"));
        let mut minds = scene.untrained_minds(None, seed);
        if let Some(path) = &self.from {
            minds = AnimatBrain::open(path, here())?.fitted_to(scene, minds);
            note_layers("starting untrained", &scene.untrained(&minds));
        }

        let (layers, began) = (minds.iter().flat_map(Mind::layers).count() as u64, Instant::now());
        let mut course = scene.course(minds, seed);
        progress_bar(games, "games").wrap_iter(0..games).for_each(|_| course.run(1));
        let seconds = began.elapsed().as_secs_f64();
        write_brain(&self.out, &scene.brain_of(&course, seed).to_text())?;

        let fresh = course.evaluate(fresh_seed(seed));
        let json = json!({
            "seed": seed,
            "games": games,
            "steps": layers * nursery + course.steps(),
            "seconds": seconds,
            "training_fitness": course.mean_lifetime(),
            "fresh_fitness": fresh.summary().mean,
            "success_rate": fresh.success_rate(),
        });
        let text = format!(
            "Trained {}, seed {seed}, in {seconds:.2} s: {nursery} steps in each layer's nursery, then {games} games.\n",
            scene.name,
        );
        options.report(json, text + &self.closing(scene, &fresh))
    }
}
