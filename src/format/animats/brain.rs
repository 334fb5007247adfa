//! An animat brain as a file. It holds its behaviours and rules too, so it plays in any animat scene.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnimatScene, limits};
use crate::format::agents::refuse;
use crate::format::counterparts::counterparts;
use crate::format::text::{self, FieldError, Problem, Source, Version, each, ensure};
use crate::format::{Document, Folder, built_in};
use crate::sim::animat::rules::Rule;
use crate::sim::animat::{AnimatLayer, Behaviour, Diet, Mind, Policy, Species};
use crate::sim::learners::{Learner, LearnerKind};
use crate::sim::math::Seed;

/// The layers, rules and learned knowledge of each species, as a file holds them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimatBrain {
    #[serde(default)]
    version: Version,
    /// How it was trained. A brain that was put together by hand has no record of that.
    #[serde(default)]
    pub made: Option<AnimatOrigin>,
    /// Whether a scene plays its hierarchy too, and not only its knowledge. By default an evolved brain's is played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    whole: Option<bool>,
    species: Vec<SpeciesBrain>,
}

/// How a brain was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Origin", default, deny_unknown_fields)]
pub struct AnimatOrigin {
    /// The name of the scene that it was trained in.
    pub scene: String,
    /// The seed of the run that made it.
    pub seed: Seed,
    /// How many steps each layer spent in its nursery.
    pub nursery: u64,
    /// How many games its layers learned in after their nurseries.
    pub games: u32,
    /// The generation whose champions it holds, if it evolved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generations: Option<u32>,
    /// The version of the program that trained it.
    pub overrule: String,
}

impl AnimatOrigin {
    pub(super) fn new(scene: &str, seed: Seed, nursery: u64) -> Self {
        Self { scene: scene.into(), seed, nursery, overrule: env!("CARGO_PKG_VERSION").into(), ..Self::default() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Species", deny_unknown_fields)]
struct SpeciesBrain {
    name: String,
    diet: Diet,
    #[serde(default)]
    rules: Vec<Rule>,
    /// Its layers from the top down.
    layers: Vec<LayerBrain>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
struct LayerBrain {
    behaviour: Arc<Behaviour>,
    learner: Arc<Learner>,
}

impl AnimatBrain {
    /// Makes a brain from a mind for each species.
    pub fn new(species: &[Species], minds: &[Mind], made: Option<AnimatOrigin>) -> Self {
        let layer = |layer: &AnimatLayer| {
            Some(LayerBrain { behaviour: layer.behaviour.clone(), learner: layer.policy.clone().into_learner()? })
        };
        let brain = |(species, mind): (&Species, &Mind)| SpeciesBrain {
            name: species.name.clone(),
            diet: species.diet,
            rules: mind.wiring().rules().to_vec(),
            layers: mind.layers().iter().filter_map(layer).collect(),
        };
        Self { version: Version, made, whole: None, species: species.iter().zip(minds).map(brain).collect() }
    }

    /// Records whether it is more than knowledge for the scene's written layers, so that it plays the same there as
    /// the scene's own brain.
    pub fn made_in(self, scene: &AnimatScene) -> Self {
        let is_lent = |(species, lent): (&Species, Mind)| {
            self.mind_for(species).is_ok_and(|it| it.fingerprint_data() == lent.fingerprint_data())
        };
        let whole = !scene.world.species.iter().zip(self.lent_to(scene)).all(is_lent);
        Self { whole: (whole != self.has_evolved()).then_some(whole), ..self }
    }

    /// Whether a scene that names it plays its layers and rules, and not only what they know.
    pub fn is_whole(&self) -> bool {
        self.whole.unwrap_or(self.has_evolved())
    }

    /// One of unknown origin is taken to have evolved if it has rules.
    fn has_evolved(&self) -> bool {
        let has_rules = self.species.iter().any(|species| !species.rules.is_empty());
        self.made.as_ref().map_or(has_rules, |made| made.generations.is_some())
    }

    /// Reads and validates a brain. `name` is a path from `folder`, or a built-in brain's name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        Self::from_source(&built_in::find_brain(name, folder)?)
    }

    pub(in crate::format) fn from_source(source: &Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::AnimatBrain(brain) => brain.validate().map(|_| brain).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("an animat brain", source)),
        }
    }

    /// The text of its file, with a line for each rule or network.
    pub fn to_text(&self) -> String {
        text::to_ron(&Document::AnimatBrain(self.clone()), 8)
    }

    /// The names of the layers that know nothing, as `fox.hunt`.
    pub(in crate::format) fn untrained(&self) -> Vec<String> {
        let layers = self.species.iter().flat_map(|species| species.layers.iter().map(move |layer| (species, layer)));
        let untrained = layers.filter(|(_, layer)| layer.learner.updates() == 0);
        untrained.map(|(species, layer)| format!("{}.{}", species.name, layer.behaviour.name)).collect()
    }

    /// Validates it, and also refuses layers and rules that could never act, though such a brain can still play.
    pub(in crate::format) fn check(&self, source: &Source) -> Result<(), Problem> {
        let minds = self.validate().map_err(|error| source.locate(error))?;
        let found = minds.iter().enumerate().flat_map(|(index, mind)| {
            limits::mistakes(mind).map(move |(_, error)| error.inside(format_args!("species.{index}")))
        });
        refuse(found, source)
    }

    fn validate(&self) -> Result<Vec<Mind>, FieldError> {
        limits::check_species(self.species.iter().map(|species| &species.name))?;
        each("species", &self.species, SpeciesBrain::mind)
    }

    /// A mind for each of the scene's species. A species whose diet the brain lacks keeps the scene's mind.
    pub fn minds_in(&self, scene: &AnimatScene) -> Result<Vec<Mind>, String> {
        let counterparts: Vec<_> = scene.world.species.iter().map(|species| self.counterpart(species)).collect();
        if counterparts.iter().all(Option::is_none) {
            return Err(format!("no species of the brain has the diet of any in {}", scene.name));
        }
        let mind = |(brain, own): (Option<&SpeciesBrain>, &Mind)| brain.map_or(Ok(own.clone()), SpeciesBrain::mind);
        counterparts.into_iter().zip(&scene.minds).map(mind).collect::<Result<_, _>>().map_err(|error| error.cause)
    }

    /// Its mind for one species, which is matched by diet and then by name.
    pub fn mind_for(&self, species: &Species) -> Result<Mind, String> {
        let brain =
            self.counterpart(species).ok_or(format!("it has no species with the diet of the {}", species.name))?;
        brain.mind().map_err(|error| error.cause)
    }

    /// The scene's written hierarchies, knowing only what this brain can lend them.
    pub(in crate::format) fn lent_to(&self, scene: &AnimatScene) -> Vec<Mind> {
        self.fitted_to(scene, scene.untrained_minds(None, Seed(0)))
    }

    /// What plays when it is the scene's own brain.
    pub(super) fn playing_in(&self, scene: &AnimatScene, knowledge_only: bool) -> Vec<Mind> {
        match (self.is_whole(), knowledge_only) {
            (false, _) => scene.written.clone(),
            (true, false) => self.minds_in(scene).unwrap_or_else(|_| scene.written.clone()),
            // Evolution chose its learners, whichever the scene asks for.
            (true, true) => self.teach(scene, scene.written.clone(), |_, _| None),
        }
    }

    /// Gives each layer of the scene's `minds` what its namesake knows, if that has the same senses and is not
    /// another learner than the scene asks for.
    pub fn fitted_to(&self, scene: &AnimatScene, minds: Vec<Mind>) -> Vec<Mind> {
        self.teach(scene, minds, |species, layer| {
            let place = scene.written[species].layers().iter().position(|it| it.behaviour == layer.behaviour)?;
            scene.learners[species][place]
        })
    }

    /// `asked` gives the learner that a species' layer must have, if there is one.
    fn teach(
        &self,
        scene: &AnimatScene,
        mut minds: Vec<Mind>,
        asked: impl Fn(usize, &AnimatLayer) -> Option<LearnerKind>,
    ) -> Vec<Mind> {
        for (index, (species, mind)) in scene.world.species.iter().zip(&mut minds).enumerate() {
            let known = self.counterpart(species).map_or(&[][..], |brain| &brain.layers);
            let own: Vec<_> = mind.layers().iter().map(|layer| &*layer.behaviour).collect();
            let behaviours: Vec<_> = known.iter().map(|layer| &*layer.behaviour).collect();
            let pairs = counterparts(&own, &behaviours, |it| &it.name, |one, other| can_teach(one, other));
            for (layer, pair) in mind.layers_mut().iter_mut().zip(pairs) {
                let fits = |learner: &&Arc<Learner>| asked(index, layer).is_none_or(|kind| kind == learner.kind());
                if let Some(learner) = pair.map(|pair| &known[pair].learner).filter(fits) {
                    layer.policy = Policy::Learner(learner.clone());
                }
            }
        }
        minds
    }

    /// The species with this diet, and of several the one with this name.
    fn counterpart(&self, species: &Species) -> Option<&SpeciesBrain> {
        self.species.iter().filter(|brain| brain.diet == species.diet).min_by_key(|brain| brain.name != species.name)
    }
}

/// Namesakes need only the same senses. Any other two are one behaviour if nothing but its name has changed.
fn can_teach(one: &Behaviour, other: &Behaviour) -> bool {
    match one.name == other.name {
        true => (one.attends, one.reads, one.keep) == (other.attends, other.reads, other.keep),
        false => *one == Behaviour { name: one.name.clone(), also: one.also.clone(), ..other.clone() },
    }
}

impl SpeciesBrain {
    fn mind(&self) -> Result<Mind, FieldError> {
        let layers = each("layers", &self.layers, |LayerBrain { behaviour, learner }| {
            limits::check_behaviour(behaviour).map_err(|error| error.inside("behaviour"))?;
            ensure(
                learner.task() == behaviour.reads.task(),
                "learner.task",
                "this is not the task that the behaviour sets",
            )?;
            Ok(AnimatLayer::new(behaviour.clone(), Policy::Learner(learner.clone())))
        })?;
        limits::mind(layers, self.rules.clone())
    }
}
