//! A tank's brain as a file. It holds its own layers, so it plays in any tank scene.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits::{check_layers, check_rules};
use super::mistakes;
use crate::format::agents::refuse;
use crate::format::text::{self, FieldError, Problem, Source, Version, each, ensure};
use crate::format::{Document, Folder, built_in};
use crate::sim::evolve::{Method, TankTrainer, Trainer};
use crate::sim::math::random::Seed;
use crate::sim::tank::{Rules, TankLayer};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankBrain {
    #[serde(default)]
    pub version: Version,
    #[serde(default)]
    pub made: Option<TankOrigin>,
    /// The arena that its hand-written rules were meant for, if they would not all work in the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// From the top down.
    pub layers: Vec<TankLayer>,
}

/// How a brain was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Origin", default, deny_unknown_fields)]
pub struct TankOrigin {
    pub scene: String,
    pub method: Method,
    pub seed: Seed,
    pub games: u64,
    /// The layers that came to this run already trained.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub continued: Vec<String>,
    pub training_fitness: f32,
    /// The release of the program.
    pub overrule: String,
}

impl TankBrain {
    /// `rules` are those of the arena that it comes from.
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

    /// `name` is a path, or the name of a built-in scene whose brain is meant.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        let source = built_in::find_brain(name, folder)?;
        match source.parse()? {
            Document::TankBrain(brain) => brain.validate().map(|()| brain).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("a tank brain", &source)),
        }
    }

    pub fn to_text(&self) -> String {
        text::to_ron(&Document::TankBrain(self.clone()), 3)
    }

    /// All that a scene's layers must pass. A brain that fails only the last of it can still play.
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
