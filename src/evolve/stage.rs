//! A method's stages: what learns, on which task, and for how many games.

use std::ops::Range;
use std::sync::Arc;

use super::{Job, Method};
use crate::tank::Task;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub label: String,
    pub task: Arc<Task>,
    /// The layers that learn. The others are frozen.
    pub trains: Range<usize>,
    pub games: u64,
    /// Whether the layers are put back if the stage ends with a lower fitness than the one before.
    pub remembers: bool,
}

/// The share of the default method's games that tunes all layers together.
const TUNING: f64 = 0.5;

pub(super) fn plan(job: &Job) -> Vec<Stage> {
    let games = job.settings.games as f64;
    let together = |label: &str, games: f64| Stage {
        label: label.into(),
        task: job.task.clone(),
        trains: 0..job.layers.len(),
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
            [first_round(job, games * (1.0 - TUNING)), vec![together("all layers", games * TUNING)]].concat()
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
        games: (games * f64::from(plan.share) / shares) as u64,
        remembers: false,
    });
    stages.collect()
}

/// Each layer again, from the bottom up, on the whole task.
fn further_round(job: &Job, games: f64, remembers: bool) -> Vec<Stage> {
    let stages = job.layers.iter().enumerate().rev().filter(|(_, layer)| layer.learns()).map(|(index, layer)| Stage {
        label: format!("{} again", layer.name),
        task: job.task.clone(),
        trains: index..index + 1,
        games: (games / job.learners() as f64) as u64,
        remembers,
    });
    stages.collect()
}
