//! What one evolving species needs to know of its job, and how its first population and pools are made.

use super::pool::Pool;
use super::{AnimatJob, Breed};
use crate::sim::animat::{AnimatLayer, Mind, Nursery, Policy};
use crate::sim::gep::{Alphabet, Chromosome};
use crate::sim::math::Seed;
use crate::sim::peers;

/// A hierarchy that seeds the evolution fills one place in this many of the first generation.
const FOUNDERS: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct SpeciesContext<'a> {
    pub job: &'a AnimatJob,
    pub breed: &'a Breed,
    pub alphabet: &'a Alphabet,
}

impl SpeciesContext<'_> {
    pub fn seed(&self) -> Seed {
        self.job.seed.named("evolution").nth(self.breed.species as u64)
    }

    /// A chromosome's layers and rules, without any learners.
    pub fn hierarchy(&self, chromosome: &Chromosome) -> Mind {
        match chromosome.genes.is_empty() {
            true => self.job.minds[self.breed.species].clone(),
            false => chromosome.mind(self.alphabet, |_| Policy::Random),
        }
    }

    /// Gives each layer of a hierarchy a policy. `policy_of` is given a behaviour's number in the alphabet.
    pub fn with_policies(&self, hierarchy: &Mind, policy_of: impl Fn(usize) -> Policy) -> Mind {
        let mut mind = hierarchy.clone();
        let layers = mind.layers_mut().iter_mut().zip(self.alphabet.places(hierarchy));
        layers.for_each(|(layer, behaviour)| layer.policy = policy_of(behaviour));
        mind
    }

    pub fn first_population(&self) -> Vec<Chromosome> {
        let (heredity, founder) = (self.breed.heredity, self.job.founder(self.breed).ok().flatten());
        let random = &mut self.seed().named("genes").stream();
        let chromosome = |place: usize| match &founder {
            Some(founder) if place.is_multiple_of(FOUNDERS) => founder.clone(),
            _ => Chromosome::random(heredity.genes, self.alphabet, random),
        };
        (0..heredity.population).map(chromosome).collect()
    }

    /// One learner of each kind goes to the nursery, and the pool is filled with their copies. An inherited learner
    /// takes the place of its kind.
    pub fn first_pool(&self, place: usize) -> Pool {
        let (job, species, behaviour) = (self.job, self.breed.species, &self.alphabet.behaviours[place]);
        let nursery = Nursery::new(behaviour.clone(), job.world.species[species].diet);
        let founder = |index: usize| {
            let kind = job.pools.learners[index];
            let seed = self.seed().named(&behaviour.name).named(kind.name());
            let trainee = AnimatLayer::untrained(behaviour.clone(), kind, &mut seed.stream());
            nursery.train(trainee.policy, job.nursery, seed).into_learner()
        };
        let mut founders: Vec<_> = peers::map(job.pools.learners.len(), founder).into_iter().flatten().collect();
        let inherited = job.minds[species].layers().get(place).filter(|layer| job.inherited && layer.is_trained());
        if let Some(learner) = inherited.and_then(|layer| layer.policy.clone().into_learner()) {
            founders.retain(|founder| founder.kind() != learner.kind());
            founders.insert(0, learner);
        }
        Pool::new(&founders, job.pools.size)
    }
}
