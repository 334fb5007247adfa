//! `overrule train`: its flags, and the training of tanks.

mod animats;
mod resuming;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::arguments::one_of;
use super::named_scene::NamedScene;
use super::output::{note_layers, warn};
use super::{GlobalOptions, UsageError};
use crate::format::text::suggest;
use crate::format::{Scene, TankBrain, TankScene, warnings};
use crate::jobs::CheckpointedRun;
use crate::sim::evolve::animats::AnimatJob;
use crate::sim::evolve::{FRESH_GAMES, Method, TankJob, TankTrainer, Trainer, TrainingSettings, diagnose};
use crate::sim::tank::TankLayer;
use crate::store::{from_home, here};

#[derive(clap::Args)]
pub struct TrainCommand {
    /// A built-in's name, or a path
    scene: PathBuf,
    /// Where to write the brain
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How to search [default: as the scene says]
    #[arg(long, value_name = "METHOD", value_parser = one_of(&Method::ALL, |it| (it.name(), Some(it.about()))))]
    method: Option<Method>,
    /// The budget of games [default: as the scene says]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How long animats evolve; with 0 their layers learn in the scene's fixed order [default: as the scene says]
    #[arg(long, value_name = "N", conflicts_with = "games", value_parser = clap::value_parser!(u32).range(..=i64::from(*AnimatJob::GENERATIONS.end())))]
    generations: Option<u32>,
    /// Carry on from this brain's layers
    #[arg(long, value_name = "BRAIN")]
    from: Option<PathBuf>,
    /// Take one trained layer from a brain; may be given more than once
    #[arg(long, value_name = "LAYER=BRAIN", value_parser = layer_and_brain)]
    take: Vec<(String, PathBuf)>,
    /// Carry on from the checkpoint that a broken-off run left beside --out
    #[arg(long)]
    resume: bool,
    /// Drop the broken-off run beside --out, and start again
    #[arg(long, conflicts_with = "resume")]
    restart: bool,
    /// Leave the finished run's checkpoint beside --out, for `render` to plot
    #[arg(long)]
    keep_run: bool,
}

fn layer_and_brain(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=')
        .map(|(layer, brain)| (layer.into(), from_home(brain.as_ref())))
        .ok_or("write it as avoid=brain.ron")
}

impl TrainCommand {
    pub fn run(self, options: &GlobalOptions) -> Result<()> {
        let is_scene =
            self.out.canonicalize().is_ok_and(|out| self.scene.canonicalize().is_ok_and(|scene| scene == out));
        ensure!(!is_scene, "{} is the scene itself; give the brain another name", self.out.display());
        match NamedScene::open(&self.scene)?.scene {
            Scene::Tanks(scene) => self.tanks(&scene, options),
            Scene::Animats(scene) => self.animats(&scene, options),
        }
    }

    fn tanks(&self, scene: &TankScene, options: &GlobalOptions) -> Result<()> {
        ensure!(
            self.generations.is_none(),
            UsageError("--generations is for animat scenes; a tank's budget is --games")
        );
        let is_in_range = self.games.is_none_or(|games| TrainingSettings::GAMES.contains(&games));
        ensure!(is_in_range, UsageError("--games must be from 1000 to 10000000000 for tanks"));
        let job = |saved: Option<TankJob>, seed| match saved {
            Some(saved) => self.job(scene, saved, options),
            None => self.job(scene, scene.job(seed), options).and_then(|job| match job.shortfall() {
                Some(cause) => bail!(cause),
                None => Ok(job),
            }),
        };
        let brain = |trainer: &TankTrainer| TankBrain::from_run(&scene.name, trainer, None).to_text();
        let CheckpointedRun { trainer, seconds, .. } = self.complete(scene, options, job, brain)?;
        let (job, state, fresh) = (trainer.job(), trainer.state(), trainer.fresh());
        let hall = state.hall_of_fame.iter().map(|entry| json!({ "games": entry.games, "fitness": entry.fitness }));
        let diagnosis = diagnose(job, &fresh);
        let json = json!({
            "seed": job.seed,
            "method": job.settings.method.name(),
            "games": state.games,
            "steps": state.steps,
            "seconds": seconds,
            "lanes": options.vectors().lanes(),
            "training_fitness": state.training_fitness,
            "fresh_fitness": fresh.summary().mean,
            "success_rate": fresh.success_rate(),
            "hall_of_fame": hall.collect::<Vec<_>>(),
            "diagnosis": diagnosis,
        });
        let mut text = format!(
            "Trained {} by the method `{}`, seed {}: {} games in {seconds:.2} s, {:.0} million steps a second.\n\
             Training fitness {:.3}. Fresh fitness {:.3}; it {} in {:.1}% of {FRESH_GAMES} games.\n",
            scene.name,
            job.settings.method.name(),
            job.seed,
            state.games,
            state.steps as f64 / seconds / 1e6,
            state.training_fitness,
            fresh.fitness(),
            scene.task.success_verb(),
            100.0 * fresh.success_rate(),
        );
        if !state.hall_of_fame.is_empty() {
            let scores: Vec<_> = state.hall_of_fame.iter().map(|entry| format!("{:.2}", entry.fitness)).collect();
            text += &format!("Each champion against the hall of fame, oldest first: {}\n", scores.join(" "));
        }
        text.extend(diagnosis.map(|diagnosis| diagnosis + "\n"));
        options.report(json, format_args!("{text}Wrote {}.", self.out.display()))
    }

    /// `job`, changed as the flags ask.
    fn job(&self, scene: &TankScene, mut job: TankJob, options: &GlobalOptions) -> Result<TankJob> {
        job.seed = options.seed.map_or(job.seed, crate::sim::math::Seed);
        job.settings.method = self.method.unwrap_or(job.settings.method);
        job.settings.games = self.games.unwrap_or(job.settings.games);
        if self.from.is_some() || !self.take.is_empty() {
            // A saved run may have begun with a built-in brain as an earlier release had it.
            let began_with = |former: Vec<TankLayer>| scene.job_from(&former, job.seed).layers == job.layers;
            if !(self.resume && self.inherited(scene, &TankBrain::former()).is_ok_and(began_with)) {
                job.layers = scene.job_from(&self.inherited(scene, &BTreeMap::new())?, job.seed).layers;
            }
            let untrained = TankLayer::untrained(&job.layers);
            ensure!(
                untrained.is_empty() || untrained.len() < job.learners() || job.layers.len() > scene.layers.len(),
                "nothing would carry on: the scene has the brain's layers with other senses, neurons or actuators"
            );
            note_layers("starting untrained", &untrained);
        }
        warn(&warnings(&job.task, &job.layers));
        job.refusal().map_or(Ok(job), |cause| bail!(cause))
    }

    /// The layers of --from, with those of --take in their namesakes' places or else on top. A brain that is
    /// named in `known` is taken from there.
    fn inherited(&self, scene: &TankScene, known: &BTreeMap<PathBuf, Vec<TankLayer>>) -> Result<Vec<TankLayer>> {
        let open = |name: &PathBuf| {
            known.get(name).cloned().map_or_else(|| TankBrain::open(name, here()).map(|it| it.layers), Ok)
        };
        let mut layers = self.from.as_ref().map(open).transpose()?.unwrap_or_default();
        for (name, path) in &self.take {
            let is_fixed = scene.layers.iter().any(|layer| layer.name == *name && !layer.learns());
            ensure!(!is_fixed, "`{name}` is frozen or written by hand in the scene, so --take cannot replace it");
            let donor = open(path)?;
            let Some(taken) = donor.iter().find(|layer| layer.name == *name && layer.is_trained()) else {
                let trained = donor.iter().filter(|layer| layer.is_trained()).map(|layer| layer.name.as_str());
                bail!("{} has no trained layer `{name}`; {}", path.display(), suggest(name, trained));
            };
            match layers.iter_mut().find(|layer| layer.name == *name) {
                Some(layer) => layer.clone_from(taken),
                None => layers.insert(0, taken.clone()),
            }
        }
        Ok(layers)
    }
}
