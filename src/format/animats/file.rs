//! An animat scene as people write it.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::{AnimatBrain, AnimatScene, AnimatTraining, limits};
use crate::format::text::{FieldError, Source, Version, each, ensure, ensure_at_most, ensure_within, suggest};
use crate::sim::animat::rules::Rule;
use crate::sim::animat::{
    AnimatLayer, Behaviour, Diet, Life, MAX_LAYERS, Map, Mind, Policy, Scatter, Severity, Species, Terrain, World,
    WorldChange,
};
use crate::sim::evolve::animats::{AnimatJob, Breed, GepSettings, PoolSettings};
use crate::sim::learners::LearnerKind;
use crate::sim::math::Seed;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AnimatFile {
    version: Version,
    about: String,
    field: Option<Scatter>,
    map: Option<Vec<String>>,
    steps: Option<u32>,
    life: Life,
    behaviours: Vec<Behaviour>,
    species: Option<Vec<SpeciesEntry>>,
    changes: Vec<ChangeEntry>,
    training: AnimatTraining,
    pools: PoolSettings,
    brain: Option<String>,
    /// Even an evolved brain only lends what it knows to the scene's own layers.
    knowledge_only: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Species", default, deny_unknown_fields)]
struct SpeciesEntry {
    name: Option<String>,
    diet: Diet,
    count: Option<usize>,
    needs: Option<bool>,
    layers: Option<Vec<LayerEntry>>,
    rules: Vec<Rule>,
    /// Behaviours that evolution may add to the layers.
    spare: Vec<String>,
    evolves: Option<GepSettings>,
}

#[derive(Clone, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
struct LayerEntry {
    behaviour: String,
    learner: Option<LearnerKind>,
}

#[derive(Deserialize)]
#[serde(rename = "Change", deny_unknown_fields)]
struct ChangeEntry {
    epoch: u32,
    severity: Severity,
    field: Option<Scatter>,
    map: Option<Vec<String>>,
}

impl AnimatFile {
    pub fn validate(self, source: &Source) -> Result<AnimatScene, FieldError> {
        let Self { version: Version, about, life, behaviours, changes, mut training, pools, brain, .. } = self;
        let (steps, entries) =
            (self.steps.unwrap_or(600), self.species.unwrap_or_else(|| vec![SpeciesEntry::default()]));
        ensure_within("steps", steps, limits::STEPS)?;
        limits::check_life(&life).map_err(|error| error.inside("life"))?;
        limits::check_training(&training).map_err(|error| error.inside("training"))?;
        limits::check_pools(&pools).map_err(|error| error.inside("pools"))?;
        ensure_at_most("changes", &changes, limits::CHANGES)?;
        each("behaviours", &behaviours, |it| limits::check_behaviour(it).and_then(|()| limits::check_waking(it)))?;
        limits::check_names("behaviours", behaviours.iter().map(|behaviour| &behaviour.name))?;

        let known: Vec<_> = behaviours.iter().chain(Behaviour::standard()).collect();
        let mut breeds = each("species", entries.iter().enumerate(), |(index, entry)| entry.breed(index, &known))?;
        if entries.iter().any(|entry| entry.evolves.is_some()) {
            breeds.retain(|breed| entries[breed.species].evolves.is_some());
            training.generations.get_or_insert(AnimatJob::USUAL_GENERATIONS);
        } else {
            breeds.truncate(1);
        }
        let validated = each("species", entries, |entry| entry.validate(&known))?;
        let (species, written, learners): (Vec<_>, Vec<_>, Vec<_>) = validated.into_iter().collect();
        limits::check_species(species.iter().map(|species| &species.name))?;
        let world_with = |field, map| {
            let terrain = terrain(field, map, species.iter().map(|species| species.count).sum())?;
            Ok(World { terrain, life, steps, species: species.clone() }.into())
        };
        let (world, mut earliest) = (world_with(self.field, self.map)?, 1);
        let changes = each("changes", changes, |ChangeEntry { epoch, severity, field, map }| {
            ensure_within("epoch", epoch, earliest..=AnimatTraining::MOST_GAMES)?;
            ensure(field.is_some() || map.is_some(), "", "a change needs a `map` or a `field`")?;
            earliest = epoch + 1;
            Ok(WorldChange { epoch, severity, world: world_with(field, map)? })
        })?;

        let own = brain.as_ref().map(|name| AnimatBrain::open(Path::new(name), source.folder())).transpose();
        let own = own.map_err(|problem| FieldError::new("brain", problem))?;
        let (name, minds) = (source.stem(), Vec::new());
        let mut scene =
            AnimatScene { name, about, world, minds, written, learners, brain, changes, training, breeds, pools };
        scene.written = own.as_ref().map_or_else(|| scene.untrained_minds(None, Seed(0)), |own| own.lent_to(&scene));
        scene.minds = scene.written.clone();
        if let Some(own) = own {
            scene.minds = own.playing_in(&scene, self.knowledge_only);
        }
        Ok(scene)
    }
}

impl LayerEntry {
    fn find(&self, known: &[&Behaviour]) -> Result<Arc<Behaviour>, FieldError> {
        find(&self.behaviour, known).map_err(|cause| FieldError::new("behaviour", cause))
    }
}

fn find(name: &str, known: &[&Behaviour]) -> Result<Arc<Behaviour>, String> {
    let found = known.iter().find(|behaviour| behaviour.answers_to(name)).map(|&behaviour| behaviour.clone().into());
    let hint = || suggest(name, known.iter().map(|behaviour| behaviour.name.as_str()));
    found.ok_or_else(|| format!("there is no behaviour `{name}`; {}", hint()))
}

impl SpeciesEntry {
    fn layers(&self) -> Vec<LayerEntry> {
        let usual = match self.diet {
            Diet::Food => &["avoid", "escape", "food", "water", "wander"][..],
            Diet::Prey => &["avoid", "hunt", "persecute", "wander"][..],
        };
        let usual = || usual.iter().map(|&name| LayerEntry { behaviour: name.into(), learner: None }).collect();
        self.layers.clone().unwrap_or_else(usual)
    }

    /// How it would evolve.
    fn breed(&self, species: usize, known: &[&Behaviour]) -> Result<Breed, FieldError> {
        let heredity = self.evolves.unwrap_or_default();
        limits::check_heredity(&heredity).map_err(|error| error.inside("evolves"))?;
        let mut behaviours = each("layers", self.layers(), |entry| entry.find(known))?;
        behaviours
            .extend(each("spare", &self.spare, |name| find(name, known).map_err(|cause| FieldError::new("", cause)))?);
        let cause = format_args!("a species has at most {MAX_LAYERS} layers and spare behaviours together");
        ensure(self.spare.is_empty() || behaviours.len() <= MAX_LAYERS, "spare", cause)?;
        Ok(Breed { species, behaviours, heredity })
    }

    /// The mind has its behaviours and rules, and as yet no learners.
    fn validate(self, known: &[&Behaviour]) -> Result<(Species, Mind, Vec<Option<LearnerKind>>), FieldError> {
        let (name, count, needs) = if self.diet == Diet::Food { ("rabbit", 10, true) } else { ("fox", 2, false) };
        let entries = self.layers();
        let (name, count) = (self.name.unwrap_or(name.into()), self.count.unwrap_or(count));
        ensure_within("count", count, limits::COUNT)?;
        let layers = each("layers", &entries, |entry| Ok(AnimatLayer::new(entry.find(known)?, Policy::Random)))?;
        let species = Species { name, diet: self.diet, count, needs: self.needs.unwrap_or(needs) };
        let mind = limits::mind(layers, self.rules)?;
        limits::mistakes(&mind).next().map_or(Ok(()), |(_, error)| Err(error))?;
        Ok((species, mind, entries.iter().map(|entry| entry.learner).collect()))
    }
}

fn terrain(field: Option<Scatter>, map: Option<Vec<String>>, animals: usize) -> Result<Terrain, FieldError> {
    let (path, terrain) = match (field, map) {
        (Some(_), Some(_)) => return Err(FieldError::new("map", "give a `map` or a `field`, not both")),
        (None, Some(rows)) => {
            let map = Map::parse(&rows).map_err(|error| FieldError::new(format_args!("map.{}", error.row), &error))?;
            ("map", Terrain::Typed(map))
        }
        (field, None) => {
            let field = field.unwrap_or_default();
            limits::check_field(&field).map_err(|error| error.inside("field"))?;
            ("field", Terrain::Scattered(field))
        }
    };
    let room = terrain.room();
    ensure(animals <= room, path, format_args!("this leaves {room} empty cells for {animals} animals"))?;
    let cause =
        "walls and trees nearly always shut off its food or water, or leave no region with room for the animals";
    ensure(!matches!(terrain, Terrain::Scattered(field) if !field.is_liveable(animals)), path, cause)?;
    Ok(terrain)
}
