//! What an experiment needs from a world.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::evolution::EvolvingScene;
use crate::format::Scene;
use crate::format::experiment::{CurveKind, Experiment, ExperimentCondition, Measure, Plan, PlannedCondition};
use crate::format::text::Version;
use crate::sim::evolve::RULES;
use crate::sim::math::Seed;
use crate::sim::math::Vectors;

/// The keys of the two measures that both worlds have.
pub(super) const FRESH: &str = "fresh_fitness";
pub(super) const TRAINING: &str = "training_fitness";

/// A scene that can be run with any seed.
pub trait ExperimentScene: Sync {
    /// A few words on the scene and how it is run.
    fn set_up(&self) -> String;

    /// A hash that differs between any two scenes that could give different results for one seed.
    fn fingerprint(&self) -> String;

    /// Each stage's label, and where on the curves it starts.
    fn stages(&self) -> Vec<(String, u64)>;

    /// The numbers that a run ends with, the most important first.
    fn measures(&self) -> Vec<Measure>;

    /// The numbers that a run records as it goes.
    fn curves(&self) -> Vec<CurveKind>;

    /// Trains and measures one brain. It gives up with `None` within a fraction of a second of `cancel` being set.
    fn run(&self, seed: Seed, vectors: Vectors, cancel: &AtomicBool) -> Option<FinishedRun>;
}

/// What a run gives at its end.
#[derive(Default)]
pub struct FinishedRun {
    /// The final value of each measure, by its key.
    pub measures: BTreeMap<String, f64>,
    /// The points of each curve, by its key.
    pub curves: BTreeMap<String, Vec<(u64, f32)>>,
    /// The text of a brain's file.
    pub brain: String,
}

pub(super) fn of(condition: &ExperimentCondition) -> Box<dyn ExperimentScene> {
    match &condition.scene {
        Scene::Tanks(scene) => Box::new(scene.clone()),
        Scene::Animats(scene) if scene.evolves() => Box::new(EvolvingScene(scene.clone())),
        Scene::Animats(scene) => Box::new(scene.clone()),
    }
}

/// The runs that an experiment asks for.
pub fn plan(experiment: &Experiment) -> Plan {
    let scenes: Vec<_> = experiment.conditions.iter().map(of).collect();
    let scenes = || scenes.iter().map(Box::as_ref);
    let group = |(condition, scene): (&ExperimentCondition, &dyn ExperimentScene)| PlannedCondition {
        name: condition.name.clone(),
        about: scene.set_up(),
        differences: condition.differences.clone(),
        fingerprint: scene.fingerprint(),
        stages: scene.stages(),
        paper: condition.paper,
    };
    Plan {
        version: Version,
        rules: RULES,
        title: experiment.title.clone(),
        about: experiment.about.clone(),
        runs: experiment.runs,
        first_seed: experiment.first_seed,
        measures: distinct(scenes().flat_map(ExperimentScene::measures), |measure| &measure.key),
        curves: distinct(scenes().flat_map(ExperimentScene::curves), |curve| &curve.key),
        conditions: experiment.conditions.iter().zip(scenes()).map(group).collect(),
    }
}

fn distinct<T>(items: impl Iterator<Item = T>, key: fn(&T) -> &String) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.filter(|item| seen.insert(key(item).clone())).collect()
}
