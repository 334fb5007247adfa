//! A tank scene as people write it.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::{TankScene, hand_written, inherit, limits, terms};
use crate::format::TankBrain;
use crate::format::text::{FieldError, Source, Version, each, ensure, ensure_at_most, ensure_within, suggest};
use crate::sim::evolve::{StagePlan, TrainingSettings};
use crate::sim::math::Seed;
use crate::sim::subsumption::Arbitration;
use crate::sim::tank::{
    Actuator, Controller, Enemy, Goal, Interval, Obstacle, Rules, Script, Sense, Start, TankLayer, Task, Terms,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TankFile {
    version: Version,
    about: String,
    rules: Rules,
    start: Start,
    goal: Goal,
    fitness: Option<Terms>,
    success: Option<Terms>,
    obstacles: Vec<Obstacle>,
    enemies: Vec<EnemyEntry>,
    layers: Option<Vec<TankLayer>>,
    arbitration: Arbitration,
    stages: Vec<StageEntry>,
    training: TrainingSettings,
    brain: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Enemy", default, deny_unknown_fields)]
struct EnemyEntry {
    script: Option<Script>,
    scripts: Vec<Script>,
    brain: Option<String>,
    x: Option<Interval>,
    y: Option<Interval>,
    heading: Option<f32>,
    reload: Option<u32>,
}

/// Whatever a stage leaves out is as in the whole task.
#[derive(Deserialize)]
#[serde(rename = "Stage", deny_unknown_fields)]
struct StageEntry {
    train: String,
    start: Option<Start>,
    goal: Option<Goal>,
    fitness: Option<Terms>,
    obstacles: Option<bool>,
    enemies: Option<bool>,
    share: Option<f32>,
}

impl TankFile {
    pub fn validate(self, source: &Source) -> Result<TankScene, FieldError> {
        let Self { version: Version, rules, start, goal, fitness, success, obstacles, arbitration, .. } = self;
        ensure_at_most("enemies", &self.enemies, limits::ENEMIES)?;
        ensure_at_most("stages", &self.stages, limits::STAGES)?;
        let enemies = each("enemies", self.enemies, |enemy| enemy.validate(&rules, source))?;
        let maps = Default::default();
        let task = Arc::new(Task { rules, start, goal, obstacles, enemies, fitness, success, arbitration, maps });
        limits::check_task(&task)?;
        terms::check(&task)?;
        limits::check_training(&self.training).map_err(|error| error.inside("training"))?;

        let brain_layers = self.brain.as_ref().map_or(Ok(Vec::new()), |name| open_brain("brain", name, source))?;
        let layers = match self.layers {
            Some(layers) => listed(layers, &brain_layers, &rules, source)?,
            None if self.brain.is_some() => brain_layers.clone(),
            None => vec![plainest_layer(goal)],
        };

        let mut stages = each("stages", self.stages, |stage| stage.validate(&task, &layers))?;
        for layer in layers.iter().rev().filter(|layer| layer.learns()) {
            if stages.iter().all(|stage| stage.layer != layer.name) {
                stages.push(StagePlan { layer: layer.name.clone(), task: task.clone(), share: 1.0, implied: true });
            }
        }
        let Self { about, brain, training, .. } = self;
        let scene = TankScene { name: source.stem(), about, task, layers, brain, brain_layers, stages, training };
        let job = scene.job(Seed(0));
        job.refusal()
            .filter(|_| job.learners() > 0)
            .map_or(Ok(scene), |cause| Err(FieldError::new("training.method", cause)))
    }
}

impl EnemyEntry {
    fn validate(self, rules: &Rules, source: &Source) -> Result<Enemy, FieldError> {
        ensure_at_most("scripts", &self.scripts, limits::SCRIPTS)?;
        let controller = match (self.script, self.scripts.is_empty(), &self.brain) {
            (Some(script), true, None) => Controller::Scripts(vec![script]),
            (None, false, None) => Controller::Scripts(self.scripts),
            (None, true, Some(name)) => Controller::Brain(open_brain("brain", name, source)?),
            _ => return Err(FieldError::new("", "an enemy needs exactly one of `script`, `scripts` and `brain`")),
        };
        let start = Start { x: self.x, y: self.y, heading: self.heading };
        Ok(Enemy { controller, start, reload: self.reload.unwrap_or(rules.reload) })
    }
}

impl StageEntry {
    fn validate(self, whole: &Task, layers: &[TankLayer]) -> Result<StagePlan, FieldError> {
        let hint = suggest(&self.train, layers.iter().map(|layer| layer.name.as_str()));
        let is_known = layers.iter().any(|layer| layer.name == self.train);
        ensure(is_known, "train", format_args!("there is no layer `{}`; {hint}", self.train))?;
        let is_network = layers.iter().any(|layer| layer.name == self.train && !layer.is_hand_written());
        ensure(is_network, "train", format_args!("`{}` is written by hand, and cannot be trained", self.train))?;
        let share = self.share.unwrap_or(1.0);
        ensure_within("share", share, 0.001..=1e6)?;
        let task = Task {
            start: self.start.unwrap_or(whole.start),
            goal: self.goal.unwrap_or(whole.goal),
            obstacles: if self.obstacles == Some(false) { Vec::new() } else { whole.obstacles.clone() },
            enemies: if self.enemies == Some(false) { Vec::new() } else { whole.enemies.clone() },
            fitness: self.fitness.or(whole.fitness.filter(|_| self.goal.is_none())),
            success: None,
            ..whole.clone()
        };
        if self.fitness.is_some() {
            terms::check(&task)?;
        }
        limits::check_task(&task)
            .map_err(|error| FieldError { cause: format!("in this stage, {}", error.cause), ..error })?;
        Ok(StagePlan { layer: self.train, task: Arc::new(task), share, implied: false })
    }
}

/// The layers that a scene lists, with the weights that its brains lend them.
fn listed(
    mut layers: Vec<TankLayer>,
    brain: &[TankLayer],
    rules: &Rules,
    scene: &Source,
) -> Result<Vec<TankLayer>, FieldError> {
    limits::check_layers(&layers)?;
    let cause = "weights belong in a brain; name one with `brain`";
    each("layers", &layers, |layer| ensure(layer.weights.is_empty(), "weights", cause))?;
    inherit::fit(&mut layers, brain);
    each("layers", &mut layers, |layer| fill(layer, scene))?;
    hand_written::mistakes(&layers, rules).into_iter().next().map_or(Ok(layers), |(_, error)| Err(error))
}

/// Gives a layer the weights that it names, and sees that a frozen one has some.
fn fill(layer: &mut TankLayer, scene: &Source) -> Result<(), FieldError> {
    if let Some(name) = &layer.from {
        let brain = open_brain("from", name, scene)?;
        inherit::take(layer, &brain).map_err(|cause| FieldError::new("from", cause))?;
    }
    let cause = "a frozen layer needs trained weights, from the scene's `brain` or its own `from`";
    ensure(layer.learns() || layer.is_trained(), "frozen", cause)
}

fn open_brain(field: &str, name: &str, scene: &Source) -> Result<Vec<TankLayer>, FieldError> {
    let brain = TankBrain::open(Path::new(name), scene.folder());
    brain.map(|brain| brain.layers).map_err(|problem| FieldError::new(field, problem))
}

/// The hierarchy of a scene that lists none and has no brain.
fn plainest_layer(goal: Goal) -> TankLayer {
    let steering = &[Actuator::Move, Actuator::Turn];
    match goal {
        Goal::Combat => TankLayer::new("attack", &[Sense::EnemyBearing, Sense::EnemyDistance], &Actuator::ALL),
        Goal::Roam => TankLayer::new("roam", &[&Sense::RAYS[..], &[Sense::Health]].concat(), steering),
        _ => TankLayer::new("seek", &[Sense::WaypointBearing, Sense::WaypointDistance], steering),
    }
}
