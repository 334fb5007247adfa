//! One evolving species: its chromosomes, its pools, and its past.

use std::sync::Arc;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::arena::{Arena, Life};
use super::context::Context;
use super::knowledge::Knowledge;
use super::pool::Pool;
use super::record::Census;
use super::{GenerationRecord, PoolRecord, race};
use crate::sim::animat::Mind;
use crate::sim::gep::Chromosome;
use crate::sim::math::random::Seed;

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
    /// What champions know. An edition for every generation would make a checkpoint huge.
    pub editions: Vec<Knowledge>,
    pub history: Vec<Arc<GenerationRecord>>,
}

impl Lineage {
    pub fn found(context: Context) -> Self {
        let pools = (0..context.alphabet.behaviours.len()).into_par_iter().map(|it| context.first_pool(it)).collect();
        Self { population: context.first_population().into(), pools, editions: Vec::new(), history: Vec::new() }
    }

    /// Of the latest generation, if this one is yet to live. Before any has, it is the first chromosome.
    pub fn champion(&self, context: Context, generation: usize) -> Mind {
        match self.history.get(generation).or(self.history.last()) {
            Some(record) => self.editions[record.edition].teach(&context.hierarchy(&record.champion), context),
            None => Knowledge::fittest(&self.pools).teach(&context.hierarchy(&self.population[0]), context),
        }
    }

    /// One generation lives, is ranked, is recorded, and breeds.
    pub fn advance(&mut self, context: Context, arena: &Arena) {
        let generation = self.history.len() as u32;
        let seed = context.seed().nth(generation.into());
        let hierarchies: Vec<_> = self.population.par_iter().map(|it| context.hierarchy(it)).collect();
        let (lives, pools) = self.live(&hierarchies, context, arena, seed.named("lives"));
        let census = Census::of(&self.population, &lives, context.alphabet);
        if Knowledge::is_due(generation, context.job.generations) {
            let newest = Knowledge::fittest(&self.pools);
            let revise =
                |last: &Knowledge| last.revised(&newest, &hierarchies[0], context, arena, seed.named("edition"));
            self.editions.push(self.editions.last().map_or(newest.clone(), revise));
        }

        let edition = self.editions.len() - 1;
        let policies = self.editions[edition].frozen();
        let taught = |hierarchy: &Mind| context.taught(hierarchy, |behaviour| policies[behaviour].clone());
        let minds: Vec<_> = hierarchies.iter().map(taught).collect();
        let mut order = race::rank(arena, &minds, lives, context.breed.heredity.heats, seed.named("heats"));
        // Until genes are rules, that matters more than lifetime.
        let soundness: Vec<_> = self.population.par_iter().map(|it| it.soundness(context.alphabet)).collect();
        order.sort_by(|&a, &b| soundness[b].total_cmp(&soundness[a]));

        let finalists = self.finalists(&self.population[order[0]], generation == context.job.generations);
        let minds: Vec<_> = finalists.iter().map(|finalist| taught(&context.hierarchy(finalist))).collect();
        let winner = race::play_off(arena, &minds, (generation / 32).clamp(1, 10), seed.named("play-off"));
        let (best, outranks) = arena.observe(&minds[winner], context.alphabet, OBSERVED_GAMES, seed.named("observed"));
        self.history.push(census.record(finalists[winner].clone(), edition, best, outranks, pools).into());
        self.breed(&order, context, seed.named("breeding"));
    }

    /// Every chromosome lives with learning on, on instances that it borrows from the pools.
    fn live(
        &mut self,
        hierarchies: &[Mind],
        context: Context,
        arena: &Arena,
        seed: Seed,
    ) -> (Vec<Life>, Vec<PoolRecord>) {
        let Context { job, breed, alphabet } = context;
        let instance =
            |life: usize, pool: usize| (seed.nth(life as u64).nth(pool as u64).0 % job.pools.size as u64) as usize;
        let returns: Vec<_> = self.pools.iter().map(Pool::returns).collect();
        let born = |entrant: usize, life| {
            context.taught(&hierarchies[entrant], |pool| self.pools[pool].lend(instance(life, pool)))
        };
        let ended = |life, mind: &Mind| {
            let layers = mind.layers().iter().zip(alphabet.places(mind));
            layers.for_each(|(layer, pool)| returns[pool].add(instance(life, pool), life, layer));
        };
        let lives = arena.mingle(&Vec::from_iter(0..hierarchies.len()), breed.heredity.lives, seed, born, ended);
        let pools = self.pools.par_iter_mut().zip(returns).zip(&alphabet.behaviours);
        (lives, pools.map(|((pool, returns), behaviour)| pool.take_back(returns, behaviour.reads)).collect())
    }

    /// A generation's best is its champion, except that the last must beat the champions before it.
    fn finalists<'a>(&'a self, best: &'a Chromosome, is_last: bool) -> Vec<&'a Chromosome> {
        let mut finalists = vec![best];
        for record in self.history.iter().rev().take(if is_last { FINALISTS - 1 } else { 0 }) {
            if !finalists.contains(&&record.champion) {
                finalists.push(&record.champion);
            }
        }
        finalists
    }

    /// The roulette is weighted by rank to the fourth power, since raw lifetimes select too weakly. The best is kept.
    fn breed(&mut self, order: &[usize], context: Context, seed: Seed) {
        let weights = (1..=order.len() as u64).rev().map(|rank| rank.pow(4));
        let wheel = WeightedIndex::new(weights).expect("the population is neither empty nor huge");
        let child = |place: usize| {
            let random = &mut seed.nth(place as u64).stream();
            let [parent, mate] = [(); 2].map(|()| &self.population[order[wheel.sample(random)]]);
            match place {
                0 => self.population[order[0]].clone(),
                _ => parent.offspring(mate, &context.breed.heredity.rates, context.alphabet, random),
            }
        };
        self.population = Arc::new((0..order.len()).into_par_iter().map(child).collect());

        // A pool that nobody drew on has nothing to select by.
        let records = &self.history[self.history.len() - 1].pools;
        let used = self.pools.par_iter_mut().enumerate().filter(|(place, _)| records[*place].fitness.is_some());
        used.for_each(|(place, pool)| {
            pool.breed(&context.job.pools, &mut seed.named("pools").nth(place as u64).stream())
        });
    }
}
