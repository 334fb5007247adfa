//! A tank's brain as a file. It holds its own layers, so it plays in any tank scene.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits::{check_layers, check_rules};
use super::mistakes;
use crate::format::agents::refuse;
use crate::format::text::{self, FieldError, Problem, Source, Version, each, ensure};
use crate::format::{Document, Folder, built_in};
use crate::sim::evolve::{Method, TankTrainer, Trainer};
use crate::sim::math::Seed;
use crate::sim::tank::{Rules, TankLayer};

/// A tank's layers with their weights and rules, as a file holds them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankBrain {
    /// The version of the file's format.
    #[serde(default)]
    pub version: Version,
    /// How it was trained. A brain that was written by hand has no record of that.
    #[serde(default)]
    pub made: Option<TankOrigin>,
    /// The arena that its hand-written rules were meant for, if they would not all work in the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// Its layers from the top down.
    pub layers: Vec<TankLayer>,
}

/// How a brain was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Origin", default, deny_unknown_fields)]
pub struct TankOrigin {
    /// The name of the scene that it was trained in.
    pub scene: String,
    /// The algorithm that trained it.
    pub method: Method,
    /// The seed of the run that made it.
    pub seed: Seed,
    /// How many games the run had played when this brain was its champion.
    pub games: u64,
    /// The layers that came to this run already trained.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub continued: Vec<String>,
    /// The score for which the run chose it, from 0 to 1.
    pub training_fitness: f32,
    /// The version of the program that trained it.
    pub overrule: String,
}

impl TankBrain {
    /// Makes a brain of layers from an arena with these `rules`, which it records only if its layers need them.
    pub fn new(layers: Vec<TankLayer>, rules: &Rules, made: Option<TankOrigin>) -> Self {
        let needs_them = mistakes(&layers, rules).len() < mistakes(&layers, &Rules::default()).len();
        Self { version: Version, made, rules: needs_them.then_some(*rules), layers }
    }

    /// A run's champion at a point of its curve; by default the last.
    pub fn from_run(scene: &str, trainer: &TankTrainer, moment: Option<usize>) -> Self {
        let (job, curve) = (trainer.job(), &trainer.state().curve);
        let moment = moment.map_or(curve.last(), |index| curve.get(index));
        let trained = job.layers.iter().filter(|layer| !layer.weights.is_empty());
        let made = TankOrigin {
            scene: scene.into(),
            method: job.settings.method,
            seed: job.seed,
            games: moment.map_or(0, |moment| moment.games),
            continued: trained.map(|layer| layer.name.clone()).collect(),
            training_fitness: moment.map_or(0.0, |moment| moment.best),
            overrule: env!("CARGO_PKG_VERSION").into(),
        };
        let layers = moment.map_or_else(|| job.layers.clone(), |moment| moment.champion(&job.layers));
        Self::new(layers, &job.task.rules, Some(made))
    }

    /// Reads and validates a brain. `name` is a path from `folder`, or a built-in brain's name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        let source = built_in::find_brain(name, folder)?;
        match source.parse()? {
            Document::TankBrain(brain) => brain.validate().map(|()| brain).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("a tank brain", &source)),
        }
    }

    /// The text of its file, with a line for each field of a layer.
    pub fn to_text(&self) -> String {
        text::to_ron(&Document::TankBrain(self.clone()), 3)
    }

    /// Validates it, and also refuses layers and rules that could never act, though such a brain can still play.
    pub(in crate::format) fn check(&self, source: &Source) -> Result<(), Problem> {
        self.validate().map_err(|error| source.locate(error))?;
        let found = mistakes(&self.layers, &self.rules.unwrap_or_default()).into_iter();
        refuse(found.map(|(_, error)| error), source)
    }

    fn validate(&self) -> Result<(), FieldError> {
        self.rules.iter().try_for_each(check_rules).map_err(|error| error.inside("rules"))?;
        check_layers(&self.layers)?;
        let checked = each("layers", &self.layers, |layer| {
            ensure(layer.from.is_none(), "from", "`from` belongs in a scene; a brain holds the weights themselves")?;
            ensure(layer.learns() || layer.is_trained(), "frozen", "a frozen layer needs weights")
        });
        checked.map(drop)
    }
}
