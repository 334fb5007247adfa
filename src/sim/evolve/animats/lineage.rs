//! One evolving species: its chromosomes, its pools, and its past.

use std::sync::Arc;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::context::SpeciesContext;
use super::evaluator::{LifeRecord, SpeciesEvaluator};
use super::pool::{Pool, PoolResults};
use super::snapshot::PoolSnapshot;
use super::{GenerationRecord, PoolRecord, race};
use crate::sim::animat::Mind;
use crate::sim::gep::Chromosome;
use crate::sim::math::Seed;

/// Games that measure each generation's champion.
const OBSERVED_GAMES: u32 = 6;
/// The champions of this many last generations meet in the play-off.
const FINALISTS: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Lineage {
    /// The last generation's champion comes first.
    population: Arc<Vec<Chromosome>>,
    /// There is a pool for each behaviour.
    pools: Vec<Pool>,
    /// The learners that champions have. A snapshot for every generation would make a checkpoint huge.
    #[serde(rename = "editions")]
    pub snapshots: Vec<PoolSnapshot>,
    pub history: Vec<Arc<GenerationRecord>>,
}

impl Lineage {
    pub fn new(context: SpeciesContext) -> Self {
        let pools = (0..context.alphabet.behaviours.len()).into_par_iter().map(|it| context.first_pool(it)).collect();
        Self { population: context.first_population().into(), pools, snapshots: Vec::new(), history: Vec::new() }
    }

    /// The champion of a generation, or of the latest if that one is yet to live. Before any has lived, it is the first
    /// chromosome.
    pub fn champion(&self, context: SpeciesContext, generation: usize) -> Mind {
        match self.history.get(generation).or(self.history.last()) {
            Some(record) => self.snapshots[record.snapshot].apply_to(&context.hierarchy(&record.champion), context),
            None => PoolSnapshot::fittest(&self.pools).apply_to(&context.hierarchy(&self.population[0]), context),
        }
    }

    /// The records and snapshots from a generation on, and nothing else.
    pub fn news_since(&self, generation: usize) -> Self {
        let snapshots = self.history[..generation].last().map_or(0, |record| record.snapshot + 1);
        let (snapshots, history) = (self.snapshots[snapshots..].into(), self.history[generation..].into());
        Self { population: Arc::default(), pools: Vec::new(), snapshots, history }
    }

    pub fn follow(&mut self, news: Self) {
        self.snapshots.extend(news.snapshots);
        self.history.extend(news.history);
    }

    /// One generation lives, is ranked, is recorded, and breeds.
    pub fn advance(&mut self, context: SpeciesContext, evaluator: &SpeciesEvaluator) {
        let generation = self.history.len() as u32;
        let seed = context.seed().nth(generation.into());
        let hierarchies: Vec<_> = self.population.par_iter().map(|it| context.hierarchy(it)).collect();
        let (lives, pools) = self.live(&hierarchies, context, evaluator, seed.named("lives"));
        let statistics = GenerationRecord::of(&self.population, &lives, context.alphabet);
        if PoolSnapshot::is_due(generation, context.job.generations) {
            let newest = PoolSnapshot::fittest(&self.pools);
            let revise =
                |last: &PoolSnapshot| last.revised(&newest, &hierarchies[0], context, evaluator, seed.named("edition"));
            self.snapshots.push(self.snapshots.last().map_or(newest.clone(), revise));
        }

        let snapshot = self.snapshots.len() - 1;
        let policies = self.snapshots[snapshot].frozen();
        let with_policies =
            |hierarchy: &Mind| context.with_policies(hierarchy, |behaviour| policies[behaviour].clone());
        let minds: Vec<_> = hierarchies.iter().map(with_policies).collect();
        let mut order = race::rank(evaluator, &minds, lives, context.breed.heredity.heats, seed.named("heats"));
        // While some genes are invalid, being nearer to valid matters more than lifetime.
        let soundness: Vec<_> = self.population.par_iter().map(|it| it.soundness(context.alphabet)).collect();
        order.sort_by(|&a, &b| soundness[b].total_cmp(&soundness[a]));

        let finalists = self.finalists(&self.population[order[0]], generation == context.job.generations);
        let minds: Vec<_> = finalists.iter().map(|finalist| with_policies(&context.hierarchy(finalist))).collect();
        let winner = race::play_off(evaluator, &minds, (generation / 32).clamp(1, 10), seed.named("play-off"));
        let (best, outranks) =
            evaluator.observe(&minds[winner], context.alphabet, OBSERVED_GAMES, seed.named("observed"));
        let champion = finalists[winner].clone();
        self.history.push(GenerationRecord { champion, best, outranks, pools, snapshot, ..statistics }.into());
        self.breed(&order, context, seed.named("breeding"));
    }

    /// Every chromosome lives with learning on, on instances that it borrows from the pools.
    fn live(
        &mut self,
        hierarchies: &[Mind],
        context: SpeciesContext,
        evaluator: &SpeciesEvaluator,
        seed: Seed,
    ) -> (Vec<LifeRecord>, Vec<PoolRecord>) {
        let SpeciesContext { job, breed, alphabet } = context;
        let instance =
            |life: usize, pool: usize| (seed.nth(life as u64).nth(pool as u64).0 % job.pools.size as u64) as usize;
        let results: Vec<_> = self.pools.iter().map(Pool::results).collect();
        let born = |candidate: usize, life| {
            context.with_policies(&hierarchies[candidate], |pool| self.pools[pool].lend(instance(life, pool)))
        };
        let ended = |life, mind: &Mind| {
            let layers = mind.layers().iter().zip(alphabet.places(mind));
            layers.for_each(|(layer, pool)| results[pool].add(instance(life, pool), life, layer));
        };
        let lives =
            evaluator.play_mixed(&Vec::from_iter(0..hierarchies.len()), breed.heredity.lives, seed, born, ended);
        let pools = self.pools.par_iter_mut().zip(PoolResults::gather(results)).zip(&alphabet.behaviours);
        (lives, pools.map(|((pool, results), behaviour)| pool.take_back(results, behaviour.reads)).collect())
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

    /// Selects by roulette on rank to the fourth power, since raw lifetimes select too weakly. The best is kept
    /// unchanged.
    fn breed(&mut self, order: &[usize], context: SpeciesContext, seed: Seed) {
        let weights = (1..=order.len() as u64).rev().map(|rank| rank.pow(4));
        let roulette = WeightedIndex::new(weights).expect("the population is neither empty nor huge");
        let child = |place: usize| {
            let random = &mut seed.nth(place as u64).stream();
            let [parent, mate] = [(); 2].map(|()| &self.population[order[roulette.sample(random)]]);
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
