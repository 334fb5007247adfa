//! One evolving species: its chromosomes, its pools, and its past.

use std::sync::Arc;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::arena::{Arena, Life};
use super::pool::Pool;
use super::{Breed, Job, PoolRecord, Record, race};
use crate::animat::{Death, Driver, Layer, Mind, Nursery};
use crate::gep::{Alphabet, Chromosome};
use crate::learners::{Kind, Learner};
use crate::math::random::Seed;

/// A founder has one place in this many of the first generation.
const FOUNDERS: usize = 10;
/// About how many editions of knowledge a run keeps, besides those of its first few generations.
const EDITIONS: u32 = 10;
/// Games that measure each generation's champion.
const OBSERVED_GAMES: u32 = 6;
/// The champions of this many last generations meet in the play-off.
const FINALISTS: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lineage {
    /// The last champion is first.
    population: Arc<Vec<Chromosome>>,
    /// By behaviour.
    pools: Vec<Pool>,
    /// The fittest of each pool, taken now and then. One for every generation would make a checkpoint huge.
    editions: Vec<Vec<Arc<Learner>>>,
    pub history: Vec<Arc<Record>>,
}

/// What a lineage needs to know of its job.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub job: &'a Job,
    pub breed: &'a Breed,
    pub alphabet: &'a Alphabet,
}

impl Context<'_> {
    fn seed(&self) -> Seed {
        self.job.seed.named("evolution").nth(self.breed.species as u64)
    }

    fn mind(&self, chromosome: &Chromosome, drivers: &[Driver]) -> Mind {
        if !chromosome.genes.is_empty() {
            return chromosome.mind(self.alphabet, |behaviour| drivers[behaviour].clone());
        }
        let mut mind = self.job.minds[self.breed.species].clone();
        mind.layers_mut().iter_mut().zip(drivers).for_each(|(layer, driver)| layer.driver = driver.clone());
        mind
    }

    /// One learner of each kind goes to the nursery, and the pool is filled with their copies.
    fn pool(&self, place: usize) -> Pool {
        let (job, species, behaviour) = (self.job, self.breed.species, &self.alphabet.behaviours[place]);
        let nursery = Nursery::new(behaviour.clone(), job.world.species[species].diet);
        let inherited = job.minds[species].layers().get(place).filter(|layer| job.inherited && layer.is_trained());
        let founder = |&kind: &Kind| {
            let seed = self.seed().named(&behaviour.name).named(kind.name());
            let pupil = Layer::untrained(behaviour.clone(), kind, &mut seed.stream());
            nursery.train(pupil.driver, job.nursery, seed).into_learner()
        };
        let mut founders: Vec<_> = job.pools.learners.par_iter().filter_map(founder).collect();
        if let Some(learner) = inherited.and_then(|layer| layer.driver.clone().into_learner()) {
            founders.retain(|founder| founder.kind() != learner.kind());
            founders.push(learner);
        }
        Pool::new(&founders, job.pools.size)
    }
}

impl Lineage {
    pub fn found(context: Context) -> Self {
        let Context { job, breed, alphabet } = context;
        let (random, founder) = (&mut context.seed().named("genes").stream(), job.founder(breed).ok().flatten());
        let chromosome = |place: usize| match &founder {
            Some(founder) if place.is_multiple_of(FOUNDERS) => founder.clone(),
            _ => Chromosome::random(breed.heredity.genes, alphabet, random),
        };
        let pools: Vec<_> = (0..alphabet.behaviours.len()).into_par_iter().map(|place| context.pool(place)).collect();
        Self {
            population: Arc::new((0..breed.heredity.population).map(chromosome).collect()),
            editions: vec![pools.iter().map(Pool::fittest).collect()],
            pools,
            history: Vec::new(),
        }
    }

    /// Before any generation has lived, it is the first chromosome.
    pub fn champion(&self, context: Context, generation: usize) -> Mind {
        let record = self.history.get(generation).or(self.history.last());
        let chromosome = record.map_or(&self.population[0], |record| &record.champion);
        context.mind(chromosome, &self.knowledge(record.map_or(0, |record| record.edition)))
    }

    /// A driver for every behaviour.
    pub fn knowledge(&self, edition: usize) -> Vec<Driver> {
        self.editions[edition].iter().cloned().map(Driver::Learner).collect()
    }

    /// One generation lives, is recorded, and breeds.
    pub fn advance(&mut self, context: Context, arena: &Arena) {
        let Context { job, breed, alphabet } = context;
        let generation = self.history.len() as u32;
        let seed = context.seed().nth(generation.into());
        let blank = vec![Driver::Chance; self.pools.len()];
        let mut minds: Vec<_> = self.population.par_iter().map(|it| context.mind(it, &blank)).collect();
        let (lives, pools) = self.live(context, arena, &minds, seed.named("lives"));

        let period = job.generations.div_ceil(EDITIONS).max(1);
        if generation.is_multiple_of(period) || generation < period && generation.is_power_of_two() {
            self.editions.truncate(if generation == 0 { 0 } else { usize::MAX });
            self.editions.push(self.pools.iter().map(Pool::fittest).collect());
        }
        let edition = self.editions.len() - 1;
        let frozen: Vec<_> = self.knowledge(edition).iter().map(Driver::frozen).collect();
        for mind in &mut minds {
            let places = alphabet.places(mind);
            mind.layers_mut().iter_mut().zip(places).for_each(|(layer, place)| layer.driver = frozen[place].clone());
        }

        let share = |count: &dyn Fn(&Life) -> u32| {
            lives.iter().map(|life| f64::from(count(life))).sum::<f64>() / lives.len() as f64
        };
        let (mean, contradictions) = (share(&|life| life.lifetime), share(&|life| life.contradictions));
        let deaths = Death::ALL.map(|death| share(&|life| (life.death == Some(death)).into()) as f32);
        let mut order = race::rank(arena, &minds, lives, breed.heredity.heats, seed.named("heats"));
        let soundness: Vec<_> = self.population.par_iter().map(|it| it.soundness(alphabet)).collect();
        order.sort_by(|&a, &b| soundness[b].total_cmp(&soundness[a]));

        let mut champion = self.population[order[0]].clone();
        if generation == job.generations {
            champion = self.play_off(champion, context, arena, &frozen, seed.named("play-off"));
        }
        let (best, outranks) = arena.observe(&context.mind(&champion, &frozen), alphabet, OBSERVED_GAMES, seed);
        let valid: Vec<_> = self.population.iter().map(|it| it.valid_genes(alphabet)).collect();
        let genes = breed.heredity.genes;
        self.history.push(Arc::new(Record {
            champion,
            best,
            mean: mean as f32,
            deaths,
            valid_genes: if genes == 0 {
                1.0
            } else {
                valid.iter().sum::<usize>() as f32 / (genes * valid.len()) as f32
            },
            valid_chromosomes: valid.iter().filter(|&&valid| valid == genes).count() as f32 / valid.len() as f32,
            contradictions: (contradictions / mean.max(1.0)) as f32,
            outranks,
            pools,
            edition,
        }));
        self.breed(&order, context, seed.named("breeding"));
    }

    /// Every chromosome lives with learning on, on instances that it borrows from the pools.
    fn live(&mut self, context: Context, arena: &Arena, minds: &[Mind], seed: Seed) -> (Vec<Life>, Vec<PoolRecord>) {
        let Context { job, breed, alphabet } = context;
        let instance =
            |life: usize, pool: usize| (seed.nth(life as u64).nth(pool as u64).0 % job.pools.size as u64) as usize;
        let returns: Vec<_> = self.pools.iter().map(Pool::returns).collect();
        let born = |entrant: usize, life| {
            let mut mind = minds[entrant].clone();
            for (layer, pool) in mind.layers_mut().iter_mut().zip(alphabet.places(&minds[entrant])) {
                layer.driver = self.pools[pool].lend(instance(life, pool));
            }
            mind
        };
        let ended = |life, mind: &Mind| {
            let layers = mind.layers().iter().zip(alphabet.places(mind));
            layers.for_each(|(layer, pool)| returns[pool].add(instance(life, pool), life, layer));
        };
        let lives = arena.mingle(&Vec::from_iter(0..minds.len()), breed.heredity.lives, seed, born, ended);
        let pools = self.pools.par_iter_mut().zip(returns).zip(&alphabet.behaviours);
        (lives, pools.map(|((pool, returns), behaviour)| pool.take_back(returns, behaviour.reads)).collect())
    }

    /// The best of the last champions.
    fn play_off(
        &self,
        last: Chromosome,
        context: Context,
        arena: &Arena,
        drivers: &[Driver],
        seed: Seed,
    ) -> Chromosome {
        let mut finalists = vec![&last];
        for record in self.history.iter().rev().take(FINALISTS - 1) {
            if !finalists.contains(&&record.champion) {
                finalists.push(&record.champion);
            }
        }
        let minds: Vec<_> = finalists.iter().map(|finalist| context.mind(finalist, drivers)).collect();
        finalists[race::play_off(arena, &minds, (context.job.generations / 16).clamp(1, 20), seed)].clone()
    }

    /// By a roulette that is weighted by rank to the fourth power, since raw lifetimes select too weakly. The best is kept.
    fn breed(&mut self, order: &[usize], context: Context, seed: Seed) {
        let wheel =
            WeightedIndex::new((1..=order.len() as u128).rev().map(|rank| rank.pow(4))).expect("there are ranks");
        let child = |place: usize| {
            let random = &mut seed.nth(place as u64).stream();
            let [parent, mate] = [(); 2].map(|()| &self.population[order[wheel.sample(random)]]);
            match place {
                0 => self.population[order[0]].clone(),
                _ => parent.offspring(mate, &context.breed.heredity.rates, context.alphabet, random),
            }
        };
        self.population = Arc::new((0..order.len()).into_par_iter().map(child).collect());
        let records = &self.history[self.history.len() - 1].pools;
        self.pools.par_iter_mut().enumerate().filter(|(place, _)| records[*place].fitness.is_some()).for_each(
            |(place, pool)| {
                pool.breed(&context.job.pools, &mut seed.named("pools").nth(place as u64).stream());
            },
        );
    }
}
