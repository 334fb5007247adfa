//! A method's stages: what learns, on which task, and for how many games.

use std::ops::Range;
use std::sync::Arc;

use super::{Job, Method};
use crate::tank::Task;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub label: String,
    pub task: Arc<Task>,
    /// The layers that the stage is for.
    pub trains: Range<usize>,
    /// How many of the layers just below them go on learning. The others are frozen.
    pub adapting: usize,
    pub games: u64,
    /// Whether the layers are put back if the stage ends with a lower fitness than the one before.
    pub remembers: bool,
}

impl Stage {
    /// The layers whose weights change.
    pub fn learners(&self) -> Range<usize> {
        self.trains.start..self.trains.end + self.adapting
    }
}

/// The share of the default method's games that tunes all layers together.
const TUNING: f64 = 0.25;

pub(super) fn plan(job: &Job) -> Vec<Stage> {
    let games = job.settings.games as f64;
    let together = |label: &str, games: f64| Stage {
        label: label.into(),
        task: job.task.clone(),
        trains: 0..job.layers.len(),
        adapting: 0,
        games: games as u64,
        remembers: false,
    };
    match job.settings.method {
        _ if job.learners() == 0 => Vec::new(),
        Method::Paper | Method::MuPlusLambda => first_round(job, games),
        Method::Iterative | Method::IterativeMemory => {
            let remembers = job.settings.method == Method::IterativeMemory;
            [first_round(job, games / 2.0), further_round(job, games / 2.0, remembers)].concat()
        }
        Method::Coevolve => vec![together("co-evolution", games)],
        Method::Default if job.layers.iter().all(|layer| layer.is_trained()) => vec![together("all layers", games)],
        Method::Default => {
            let stages = growing_round(job, games * (1.0 - TUNING));
            let left = job.settings.games - stages.iter().map(|stage| stage.games).sum::<u64>();
            [stages, vec![together("all layers", left as f64)]].concat()
        }
    }
}

/// The scene's stages for the untrained layers, or a further round if there are none.
fn first_round(job: &Job, games: f64) -> Vec<Stage> {
    let untrained = |name: &String| job.layers.iter().position(|layer| layer.name == *name && !layer.is_trained());
    let plans: Vec<_> = job.stages.iter().filter_map(|plan| Some((untrained(&plan.layer)?, plan))).collect();
    if plans.is_empty() {
        return further_round(job, games, false);
    }
    let shares: f64 = plans.iter().map(|(_, plan)| f64::from(plan.share)).sum();
    let stages = plans.iter().map(|&(layer, plan)| Stage {
        label: plan.layer.clone(),
        task: plan.task.clone(),
        trains: layer..layer + 1,
        adapting: 0,
        games: (games * f64::from(plan.share) / shares) as u64,
        remembers: false,
    });
    stages.collect()
}

/// The first round with nothing frozen below a new layer: what suited a simpler task can be a trap in the next.
fn growing_round(job: &Job, games: f64) -> Vec<Stage> {
    let mut present: Vec<_> = job.layers.iter().map(|layer| layer.is_trained()).collect();
    let stages = first_round(job, games).into_iter().map(|stage| {
        present[stage.trains.clone()].fill(true);
        let adapting = present[stage.trains.end..].iter().take_while(|&&present| present).count();
        // A layer needs one game to get its weights.
        Stage { adapting, games: stage.games.max(1), ..stage }
    });
    stages.collect()
}

/// Each layer again, from the bottom up, on the whole task.
fn further_round(job: &Job, games: f64, remembers: bool) -> Vec<Stage> {
    let stages = job.layers.iter().enumerate().rev().filter(|(_, layer)| layer.learns()).map(|(index, layer)| Stage {
        label: format!("{} again", layer.name),
        task: job.task.clone(),
        trains: index..index + 1,
        adapting: 0,
        games: (games / job.learners() as f64) as u64,
        remembers,
    });
    stages.collect()
}
