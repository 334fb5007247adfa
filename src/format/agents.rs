//! A scene and a brain, ready to play.

use std::path::Path;

use super::tanks::mistakes;
use super::{AnimatBrain, Folder, Scene, TankBrain, animats};
use crate::format::text::{FieldError, Problem, Source, ensure, suggest};
use crate::sim::animat::Species;
use crate::sim::math::Vectors;
use crate::sim::replay::{Agents, WhatIf};
use crate::sim::subsumption::YOU;
use crate::sim::tank::{Controller, Evaluator, TankLayer, Task};

/// How many of a brain's mistakes are named at once.
const MOST_MISTAKES: usize = 10;

/// Fails with the first few of a brain's mistakes, if it has any.
pub(super) fn refuse(mistakes: impl Iterator<Item = FieldError>, source: &Source) -> Result<(), Problem> {
    mistakes.take(MOST_MISTAKES).map(|error| source.locate(error)).reduce(Problem::and).map_or(Ok(()), Err)
}

/// What `check` would say of these layers, and of the enemies' brains, if a scene of this task listed them.
pub fn warnings(task: &Task, layers: &[TankLayer]) -> Vec<String> {
    let rivals = task.enemies.iter().enumerate().filter_map(|(index, enemy)| match &enemy.controller {
        Controller::Brain(layers) => Some((format!(" of enemy {}", index + 1), &layers[..])),
        Controller::Scripts(_) => None,
    });
    let found = [(String::new(), layers)].into_iter().chain(rivals).flat_map(|(owner, layers)| {
        let found = mistakes(layers, &task.rules).into_iter();
        found.map(move |(layer, error)| format!("in the layer `{}`{owner}, {}", layers[layer].name, error.cause))
    });
    found.take(MOST_MISTAKES).collect()
}

impl Agents {
    /// The scene with its own brain, or with `brain`: a path, or a built-in's name.
    pub fn open(scene: &Scene, brain: Option<&Path>, folder: Folder, vectors: Vectors) -> Result<Self, Problem> {
        Ok(match scene {
            Scene::Tanks(scene) => {
                Self::Tanks(Evaluator::new(scene.task.clone(), scene.layers_of(brain, folder)?, vectors))
            }
            Scene::Animats(scene) => Self::Animats(
                scene.world.clone(),
                brain.map_or(Ok(scene.minds.clone()), |it| scene.minds_of(it, folder))?,
            ),
        })
    }

    /// Refuses a what-if that names a layer, an action or a choice that these agents do not have.
    pub fn check(&self, what_if: &WhatIf) -> Result<(), FieldError> {
        self.check_layers(what_if.names().filter(|name| *name != YOU))?;
        if let Some(action) = what_if.forced.values().flatten().find(|action| !self.actions().contains(action)) {
            return Err(FieldError::new("forced", format_args!("no layer can propose {action:?} in this world")));
        }
        let suits = what_if.arbitration.is_none() || matches!(self, Self::Tanks(_));
        ensure(suits, "arbitration", "only tanks have a choice of arbitration")
    }

    /// Refuses the first name that none of its layers has, and suggests one that it may stand for.
    pub fn check_layers<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<(), FieldError> {
        let layers = self.layers();
        let Some(name) = names.into_iter().find(|name| !layers.contains(name)) else { return Ok(()) };
        let hint = suggest(name, layers.iter().map(String::as_str));
        Err(FieldError::new("", format_args!("there is no layer `{name}`; {hint}")))
    }

    /// The names of the layers that have learned nothing yet.
    pub fn untrained(&self) -> Vec<String> {
        match self {
            Self::Tanks(evaluator) => TankLayer::untrained(&evaluator.layers),
            Self::Animats(world, minds) => animats::untrained(world, minds, 0),
        }
    }

    /// Describes the first few mistakes in its layers that do not stop it from playing.
    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Tanks(evaluator) => warnings(&evaluator.task, &evaluator.layers),
            Self::Animats(world, minds) => {
                let found = world.species.iter().zip(minds).flat_map(|(Species { name, .. }, mind)| {
                    animats::mistakes(mind)
                        .map(move |(place, error)| format!("in {place} of the {name}, {}", error.cause))
                });
                found.take(MOST_MISTAKES).collect()
            }
        }
    }

    /// Its brain as a file, with no word of how that was made.
    pub fn brain_text(&self) -> String {
        match self {
            Self::Tanks(evaluator) => TankBrain::new(evaluator.layers.clone(), &evaluator.task.rules, None).to_text(),
            Self::Animats(world, minds) => AnimatBrain::new(&world.species, minds, None).to_text(),
        }
    }
}
