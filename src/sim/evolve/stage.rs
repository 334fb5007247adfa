//! Divides a run into stages, each of which says which layers learn, on which task, and for how many games.

use std::ops::Range;
use std::sync::Arc;

use super::{Method, StagePlan, TankJob};
use crate::sim::tank::Task;

/// One part of a run, with its own search.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Its name in plots and progress bars.
    pub label: String,
    /// The task that its games pose, which is often simpler than the scene's.
    pub task: Arc<Task>,
    /// The layers that the stage is for.
    pub trains: Range<usize>,
    /// How many of the layers just below them go on learning. The others are frozen.
    pub adapting: usize,
    /// Its part of the run's budget.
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

/// The share of its games in which the default method trains all layers on the whole task, when every layer has a stage
/// and none of those does so.
const TOGETHER: f64 = 0.25;

/// The number of a layer, and the scene's plan for it.
type LayerPlan<'a> = (usize, &'a StagePlan);

pub(super) fn plan(job: &TankJob) -> Vec<Stage> {
    let games = job.settings.games;
    match job.settings.method {
        _ if job.learners() == 0 => Vec::new(),
        Method::Paper | Method::MuPlusLambda => first_round(job, games as f64),
        Method::Iterative | Method::IterativeMemory => {
            let (half, remembers) = (games as f64 / 2.0, job.settings.method == Method::IterativeMemory);
            [first_round(job, half), further_round(job, half, remembers)].concat()
        }
        Method::Coevolve => vec![Stage { label: "co-evolution".into(), ..together(job, games) }],
        Method::Default => {
            let (implied, given): (Vec<_>, Vec<_>) = plans(job).into_iter().partition(|(_, plan)| plan.implied);
            let stages = growing_round(job, &given, games as f64);
            let learns_in =
                |stage: &Stage, layer: usize| !job.layers[layer].learns() || stage.learners().contains(&layer);
            let is_whole = |it: &Stage| it.task == job.task && (0..job.layers.len()).all(|layer| learns_in(it, layer));
            if stages.last().is_some_and(is_whole) {
                return stages;
            }
            let staged = shares(&given);
            let share = if implied.is_empty() { 1.0 - TOGETHER } else { staged / (staged + shares(&implied)) };
            ending_together(job, growing_round(job, &given, games as f64 * share))
        }
    }
}

/// Plans the rest of a run that the default method began under edition 1 of the [`RULES`](super::RULES), which gave
/// every untrained layer a stage. The stages that it began took `games`, and what is left goes to all layers.
pub(super) fn plan_after_first_rules(job: &TankJob, games: &[u64]) -> Vec<Stage> {
    let begun = one_layer_each(&plans(job), 0.0).into_iter().chain([together(job, 0)]).zip(games);
    let stages: Vec<_> = begun.map(|(stage, &games)| Stage { games, ..stage }).collect();
    if games.iter().sum::<u64>() < job.settings.games { ending_together(job, stages) } else { stages }
}

fn together(job: &TankJob, games: u64) -> Stage {
    let (label, trains) = ("all layers".into(), 0..job.layers.len());
    Stage { label, task: job.task.clone(), trains, adapting: 0, games, remembers: false }
}

fn ending_together(job: &TankJob, mut stages: Vec<Stage>) -> Vec<Stage> {
    let left = job.settings.games.saturating_sub(stages.iter().map(|stage| stage.games).sum());
    stages.push(together(job, left));
    stages
}

/// The scene's plans for the layers that are untrained.
fn plans(job: &TankJob) -> Vec<LayerPlan<'_>> {
    let untrained = |name: &String| job.layers.iter().position(|layer| layer.name == *name && !layer.is_trained());
    job.stages.iter().filter_map(|plan| Some((untrained(&plan.layer)?, plan))).collect()
}

fn shares(plans: &[LayerPlan]) -> f64 {
    plans.iter().map(|(_, plan)| f64::from(plan.share)).sum()
}

/// The scene's stages for the untrained layers, or a further round if there are none.
fn first_round(job: &TankJob, games: f64) -> Vec<Stage> {
    let plans = plans(job);
    if plans.is_empty() { further_round(job, games, false) } else { one_layer_each(&plans, games) }
}

fn one_layer_each(plans: &[LayerPlan], games: f64) -> Vec<Stage> {
    let stages = plans.iter().map(|&(layer, plan)| Stage {
        label: plan.layer.clone(),
        task: plan.task.clone(),
        trains: layer..layer + 1,
        adapting: 0,
        games: (games * f64::from(plan.share) / shares(plans)) as u64,
        remembers: false,
    });
    stages.collect()
}

/// Gives each layer a stage in which the layers below go on learning, since what suited a simpler task can be a trap in
/// the next.
fn growing_round(job: &TankJob, plans: &[LayerPlan], games: f64) -> Vec<Stage> {
    let mut present: Vec<_> = job.layers.iter().map(|layer| layer.is_trained()).collect();
    // A layer needs one game to get its weights, so those are set aside.
    let stages = one_layer_each(plans, (games - plans.len() as f64 - 1.0).max(0.0)).into_iter().map(|stage| {
        present[stage.trains.clone()].fill(true);
        let adapting = present[stage.trains.end..].iter().take_while(|&&present| present).count();
        Stage { adapting, games: stage.games + 1, ..stage }
    });
    stages.collect()
}

/// Each layer again, from the bottom up, on the whole task.
fn further_round(job: &TankJob, games: f64, remembers: bool) -> Vec<Stage> {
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
