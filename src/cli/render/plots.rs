//! The plots of a run's checkpoint, or of an experiment's folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{GameOptions, RenderCommand};
use crate::cli::named_scene::NamedScene;
use crate::cli::{GlobalOptions, UsageError};
use crate::draw::chart::generations::Topic;
use crate::draw::chart::{Plot, fitness};
use crate::draw::export::ImageStyle;
use crate::format::text::suggest;
use crate::format::{Checkpoint, Resumable, Scene};
use crate::jobs::experiment::{ExperimentFolder, report};
use crate::jobs::export::{self, Format};
use crate::sim::evolve::{TankTrainer, Trainer, animats};
use crate::store::{here, slug};

type NamedPlots = Vec<(String, Box<dyn Plot>)>;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for a plot")]
pub struct PlotOptions {
    /// Plot this run of the scene; `train --keep-run` leaves one
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Which of a run's or an experiment's plots [default: the first, and the rest are listed]
    #[arg(long, value_name = "NAME")]
    plot: Option<String>,
}

impl PlotOptions {
    pub fn are_wanted(&self) -> bool {
        self.checkpoint.is_some() || self.plot.is_some()
    }
}

impl RenderCommand {
    /// Another folder may share its name with a built-in scene.
    pub(super) fn is_of_experiment(&self) -> bool {
        self.scene.is_dir() && (ExperimentFolder::open(&self.scene).is_ok() || NamedScene::open(&self.scene).is_err())
    }

    pub(super) fn plot(&self, options: &GlobalOptions) -> Result<()> {
        ensure!(self.game == GameOptions::default(), UsageError("a plot takes none of the options for a game"));
        Format::among(&self.out, &Format::PLOTS)?;
        let plots: NamedPlots = match &self.plots.checkpoint {
            Some(checkpoint) => of_run(&NamedScene::open(&self.scene)?.scene, checkpoint, options)?,
            None => {
                ensure!(
                    self.scene.is_dir(),
                    UsageError("--plot needs an experiment's folder, or a scene and its --checkpoint")
                );
                report::plots(&ExperimentFolder::open(&self.scene)?.results()?).collect()
            }
        };
        let names: Vec<_> = plots.iter().map(|(name, _)| name.as_str()).collect();
        let wanted = self.plots.plot.as_deref().or(names.first().copied()).context("there is nothing to plot")?;
        let found = plots.iter().find(|(name, _)| name == wanted);
        let (_, plot) = found
            .with_context(|| format!("there is no plot `{wanted}`; {}", suggest(wanted, names.iter().copied())))?;
        export::plot(
            &**plot,
            &self.out,
            ImageStyle { theme: self.theme, width: self.width.unwrap_or(ImageStyle::USUAL_WIDTH) },
        )?;

        let (file, others): (_, Vec<_>) =
            (self.out.display(), names.iter().copied().filter(|&name| name != wanted).collect());
        let others =
            if others.is_empty() { String::new() } else { format!("\n--plot also takes {}.", others.join(", ")) };
        let json = json!({ "file": file.to_string(), "plot": wanted, "plots": names });
        options.report(json, format!("Wrote {file}: {wanted}.{others}"))
    }
}

fn of_run(scene: &Scene, checkpoint: &Path, options: &GlobalOptions) -> Result<NamedPlots> {
    Ok(match scene {
        Scene::Tanks(scene) => {
            let mut trainer: TankTrainer = resume(scene, checkpoint, options)?;
            trainer.probe();
            vec![("fitness".into(), Box::new(fitness::chart(&trainer)))]
        }
        Scene::Animats(scene) => of_evolution(&resume(scene, checkpoint, options)?),
    })
}

/// Where several species evolve, each plot's name starts with its species.
fn of_evolution(trainer: &animats::AnimatTrainer) -> NamedPlots {
    let (job, mut plots) = (trainer.job(), NamedPlots::new());
    for (index, breed) in job.breeds.iter().enumerate() {
        for mut chart in Topic::all(trainer, index).map(|topic| topic.chart(trainer, index)) {
            if job.breeds.len() > 1 {
                chart.title = format!("{}: {}", job.world.species[breed.species].name, chart.title);
            }
            plots.push((slug(&chart.title), Box::new(chart)));
        }
    }
    plots
}

fn resume<T: Resumable>(scene: &T::Scene, checkpoint: &Path, options: &GlobalOptions) -> Result<T> {
    let saved = Checkpoint::<T>::open(checkpoint, here())?;
    let job = saved.job_in(scene);
    let stale = || format!("{} was made from another scene, or before the scene was changed", checkpoint.display());
    saved.resume(job, options.vectors()).with_context(stale)
}
