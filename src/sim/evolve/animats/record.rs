//! What is kept of each generation.

use serde::{Deserialize, Serialize};

use super::PoolRecord;
use super::evaluator::LifeRecord;
use crate::sim::animat::Death;
use crate::sim::gep::{Alphabet, Chromosome};
use crate::sim::math::Summary;

/// The statistics of one generation of one species. Behaviours are numbered as in its alphabet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Record")]
pub struct GenerationRecord {
    /// The best chromosome of the generation.
    pub champion: Chromosome,
    /// The champion's mean lifetime in a few games that had no part in choosing it, with learning off.
    pub best: f32,
    /// The population's mean lifetime, with learning on.
    pub mean: f32,
    /// The share of the population's lives that ended in each of [`Death::ALL`].
    pub deaths: [f32; 4],
    /// The share of the population's genes that spell a rule.
    pub valid_genes: f32,
    /// The share of its chromosomes in which every gene does.
    pub valid_chromosomes: f32,
    /// The share of the population's steps in which rules contradicted each other.
    pub contradictions: f32,
    /// Which behaviours won against which, in the champion's games.
    pub outranks: Outranks,
    /// How each behaviour's pool did.
    pub pools: Vec<PoolRecord>,
    /// Which of the lineage's snapshots holds the champion's learners.
    #[serde(rename = "edition")]
    pub(super) snapshot: usize,
}

impl GenerationRecord {
    /// The statistics of the whole population. Those of the champion, which is yet to be chosen, are left blank.
    pub(super) fn of(population: &[Chromosome], lives: &[LifeRecord], alphabet: &Alphabet) -> Self {
        let per_life = |count: &dyn Fn(&LifeRecord) -> u32| Summary::of(lives.iter().map(count)).mean as f32;
        let invalid: Vec<_> = population.iter().map(|it| it.genes.len() - it.valid_genes(alphabet)).collect();
        let (mean, genes) = (per_life(&|life| life.lifetime), population.len() * population[0].genes.len());
        Self {
            mean,
            deaths: Death::ALL.map(|death| per_life(&|life| (life.death == Some(death)).into())),
            valid_genes: 1.0 - invalid.iter().sum::<usize>() as f32 / genes.max(1) as f32,
            valid_chromosomes: invalid.iter().filter(|&&genes| genes == 0).count() as f32 / population.len() as f32,
            contradictions: per_life(&|life| life.contradictions) / mean.max(1.0),
            ..Self::default()
        }
    }
}

/// For each two behaviours, the steps in which the first was in control while the second was awake. This shows the
/// hierarchy that the rules produce, which the order of the layers alone would not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Outranks(pub(super) Vec<Vec<u32>>);

impl Outranks {
    /// Of the steps in which both were awake and one of them acted, the share that `a` won. None if there were none.
    pub fn share(&self, a: usize, b: usize) -> Option<f32> {
        let (won, lost) = (self.0[a][b], self.0[b][a]);
        (a != b && won + lost > 0).then(|| won as f32 / (won + lost) as f32)
    }
}
