//! The evolutionary algorithms that search for one stage's weights.

mod coevolution;
mod genetic_algorithm;
mod genome;
mod initialisation;
mod merit;
mod mu_plus_lambda;
mod one_plus_one;
mod rounds;
mod variation;

use serde::{Deserialize, Serialize};

use self::coevolution::Coevolution;
pub use self::coevolution::{HallOfFameEntry, least_budget};
use self::genetic_algorithm::GeneticAlgorithm;
use self::genome::Genome;
use self::mu_plus_lambda::MuPlusLambda;
use self::one_plus_one::OnePlusOne;
use super::pedigree::Cohort;
use super::{Method, TrainingSettings};
use crate::sim::math::Seed;
use crate::sim::tank::{Evaluator, TankLayer, TankScore};

/// What a search is told about its stage.
pub(super) struct StageContext {
    pub evaluator: Evaluator,
    /// The layers whose weights make up a genome, as they were when the stage began.
    pub learners: Vec<TankLayer>,
    pub settings: TrainingSettings,
    pub seed: Seed,
    /// The games that the stage may play, and has played.
    pub budget: u64,
    pub played: u64,
    pub stage: usize,
    /// How many individuals have been born in the run.
    pub births: u64,
}

impl StageContext {
    fn left(&self) -> u64 {
        self.budget.saturating_sub(self.played)
    }

    /// A stage's first generation is played whatever it costs, so that its layers get weights.
    fn affords(&self, games: u64) -> bool {
        self.played == 0 || games <= self.left()
    }
}

/// What one generation cost and found.
pub(super) struct Generation {
    /// Each candidate's fitness.
    pub scores: Vec<f32>,
    pub games: u64,
    pub steps: u64,
    /// The champion's fitness, and its genome if that is new.
    pub best: f32,
    pub champion: Option<Genome>,
    pub cohort: Cohort,
}

impl Generation {
    fn new(scores: &[TankScore], best: f32, champion: Option<Genome>) -> Self {
        Self {
            scores: scores.iter().map(TankScore::fitness).collect(),
            games: scores.iter().map(|score| score.0.len() as u64).sum(),
            steps: scores.iter().map(TankScore::steps).sum(),
            best,
            champion,
            cohort: Cohort::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Search {
    Population(GeneticAlgorithm),
    OnePlusOne(OnePlusOne),
    MuPlusLambda(MuPlusLambda),
    Coevolution(Coevolution),
    /// The default method of edition 1, as old checkpoints hold it. Its fields are skipped, since only its champion
    /// carries on.
    Islands {},
}

impl Search {
    /// `champion` is the pedigree's id for the champion of the stage before.
    pub fn new(method: Method, champion: Option<u64>) -> Self {
        match method {
            Method::Default => Self::Population(GeneticAlgorithm::after(champion)),
            Method::Paper | Method::Iterative | Method::IterativeMemory => Self::OnePlusOne(OnePlusOne::default()),
            Method::MuPlusLambda => Self::MuPlusLambda(MuPlusLambda::default()),
            Method::Coevolve => Self::Coevolution(Coevolution::default()),
        }
    }

    /// Plays one generation or more, within about `games` games. An empty list means that the stage is over.
    pub fn advance(&mut self, context: &StageContext, games: u64) -> Vec<Generation> {
        match self {
            Self::Population(search) => search.advance(context).into_iter().collect(),
            Self::OnePlusOne(search) => search.advance(context, games),
            Self::MuPlusLambda(search) => search.advance(context).into_iter().collect(),
            Self::Coevolution(search) => search.advance(context).into_iter().collect(),
            Self::Islands {} => Vec::new(),
        }
    }

    pub fn into_hall_of_fame(self) -> Vec<HallOfFameEntry> {
        if let Self::Coevolution(search) = self { search.hall } else { Vec::new() }
    }
}

/// The positions of `fitness`, best first. Ties keep their order.
fn ranking(fitness: &[f32]) -> Vec<usize> {
    let mut order: Vec<_> = (0..fitness.len()).collect();
    order.sort_by(|&a, &b| fitness[b].total_cmp(&fitness[a]));
    order
}
