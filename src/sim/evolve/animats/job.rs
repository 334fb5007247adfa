//! The settings of an evolution of animats.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::PoolSettings;
use crate::sim::animat::{AnimatLayer, Behaviour, Diet, MAX_LAYERS, Mind, World};
use crate::sim::evolve::fingerprint;
use crate::sim::gep::{Alphabet, Chromosome, Mode, Rates};
use crate::sim::math::Seed;

/// Everything that the result of an evolution depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnimatJob {
    /// The world in which every game is played.
    pub world: Arc<World>,
    /// A mind for each species. One that does not evolve plays with its mind as it is, once its untrained layers have
    /// been to their nurseries. One that evolves starts from random chromosomes, unless its mind has rules or is
    /// inherited.
    pub minds: Vec<Mind>,
    /// Whether the minds come from a brain, whose hierarchies and learners are to be carried on.
    pub inherited: bool,
    /// The species that evolve.
    pub breeds: Vec<Breed>,
    /// How many generations are bred after the first, which is generation 0.
    pub generations: u32,
    /// How many steps each pool's first learners spend in their nurseries.
    pub nursery: u64,
    /// How the pools of learners evolve.
    pub pools: PoolSettings,
    /// The seed from which every random choice follows.
    pub seed: Seed,
}

/// A species that evolves, and how it does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Breed {
    /// Its number among the world's species.
    pub species: usize,
    /// What genes can name, besides the layers of its mind.
    pub behaviours: Vec<Arc<Behaviour>>,
    /// The settings by which its chromosomes evolve.
    pub heredity: GepSettings,
}

/// The settings of gene expression programming for one species, which a scene gives as `evolves`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Heredity", default, deny_unknown_fields)]
pub struct GepSettings {
    /// How many chromosomes each generation has.
    pub population: usize,
    /// How many genes a chromosome has. With none, the species keeps its hierarchy, and only its pools evolve.
    pub genes: usize,
    /// How many symbols at the start of a gene may be functions.
    pub head: usize,
    /// How a symbol of the wrong type is read.
    pub mode: Mode,
    /// The chance of each genetic operator.
    pub rates: Rates,
    /// How many lives each chromosome has in a generation, with learning on.
    pub lives: usize,
    /// How many selection rounds follow, in each of which the best third so far live again.
    pub heats: u32,
}

impl Default for GepSettings {
    fn default() -> Self {
        Self { population: 300, genes: 10, head: 7, mode: Mode::Typed, rates: Rates::default(), lives: 1, heats: 3 }
    }
}

impl AnimatJob {
    /// The numbers of generations that a user may ask for.
    pub const GENERATIONS: RangeInclusive<u32> = 0..=10_000;
    /// The default is as many generations as the paper ran.
    pub const USUAL_GENERATIONS: u32 = 326;

    /// A hash that differs between any two jobs that could give different results.
    pub fn fingerprint(&self) -> String {
        let Self { world, minds, inherited, breeds, generations, nursery, pools, seed } = self;
        let breeds = breeds.iter().map(|Breed { species, behaviours, heredity }| {
            json!({ "species": species, "behaviours": behaviours, "heredity": heredity })
        });
        fingerprint(json!({
            "world": world.fingerprint_data(),
            "minds": Value::from_iter(minds.iter().map(Mind::fingerprint_data)),
            "inherited": inherited,
            "breeds": Value::from_iter(breeds),
            "generations": generations,
            "nursery": nursery,
            "pools": pools,
            "seed": seed,
        }))
    }

    /// Why this cannot be run, if it cannot.
    pub fn refusal(&self) -> Option<String> {
        let mut others = (0..self.minds.len()).filter(|&species| self.breeds.iter().all(|it| it.species != species));
        let stays_untrained =
            |&it: &usize| self.nursery == 0 && !self.minds[it].layers().iter().all(AnimatLayer::is_trained);
        if let Some(name) = others.find(stays_untrained).map(|species| &self.world.species[species].name) {
            return Some(format!("the {name} would stay untrained; give the scene a `brain` or a `training.nursery`"));
        }
        self.breeds.iter().find_map(|breed| {
            let species = &self.world.species[breed.species];
            let problem = if species.diet == Diet::Prey && !species.needs {
                "without `needs` a hunter never dies, so no lifetime is better than another".into()
            } else {
                self.founder(breed).err()?
            };
            Some(format!("the {} cannot evolve: {problem}", species.name))
        })
    }

    /// The layers of its mind come first, and the lowest is the floor.
    pub(super) fn alphabet(&self, breed: &Breed) -> Alphabet {
        let mut behaviours: Vec<_> = self.minds[breed.species].layers().iter().map(|it| it.behaviour.clone()).collect();
        let floor = behaviours.len() - 1;
        for spare in breed.behaviours.iter().filter(|_| breed.heredity.genes > 0) {
            if behaviours.len() < MAX_LAYERS && !behaviours.iter().any(|known| known.answers_to(&spare.name)) {
                behaviours.push(spare.clone());
            }
        }
        Alphabet { behaviours, floor, head: breed.heredity.head, mode: breed.heredity.mode }
    }

    /// The chromosome that seeds a breed, if one does.
    pub(super) fn founder(&self, breed: &Breed) -> Result<Option<Chromosome>, String> {
        let (mind, genes) = (&self.minds[breed.species], breed.heredity.genes);
        let seeds = genes > 0 && (self.inherited || !mind.wiring().rules().is_empty());
        seeds.then(|| Chromosome::spell(mind, genes, &self.alphabet(breed))).transpose()
    }
}
