//! Ways to search for one stage's weights.

mod cloud;
mod coevolution;
mod genome;
mod islands;
mod mu_plus_lambda;
mod one_plus_one;
mod scouts;
mod voices;

use serde::{Deserialize, Serialize};

use self::coevolution::Coevolution;
pub use self::coevolution::Famous;
use self::genome::Genome;
use self::islands::Islands;
use self::mu_plus_lambda::MuPlusLambda;
use self::one_plus_one::OnePlusOne;
use super::{Method, Settings};
use crate::math::random::Seed;
use crate::tank::Layer;
use crate::tank::trials::{Ground, Score};

/// What a search is told about its stage.
pub(super) struct Context {
    pub ground: Ground,
    /// The layers whose weights make up a genome.
    pub learners: Vec<Layer>,
    pub settings: Settings,
    pub seed: Seed,
    /// The games that the stage may play, and has played.
    pub budget: u64,
    pub played: u64,
}

impl Context {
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
}

impl Generation {
    fn new(scores: &[Score], best: f32, champion: Option<Genome>) -> Self {
        Self {
            scores: scores.iter().map(Score::fitness).collect(),
            games: scores.iter().map(|score| score.0.len() as u64).sum(),
            steps: scores.iter().map(Score::steps).sum(),
            best,
            champion,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Search {
    Islands(Islands),
    OnePlusOne(OnePlusOne),
    MuPlusLambda(MuPlusLambda),
    Coevolution(Coevolution),
}

impl Search {
    pub fn new(context: &Context) -> Self {
        match context.settings.method {
            Method::Default => Self::Islands(Islands::new(context)),
            Method::Paper | Method::Iterative | Method::IterativeMemory => Self::OnePlusOne(OnePlusOne::default()),
            Method::MuPlusLambda => Self::MuPlusLambda(MuPlusLambda::default()),
            Method::Coevolve => Self::Coevolution(Coevolution::default()),
        }
    }

    /// Plays one generation or more, within about `games` games. None means that the stage is over.
    pub fn advance(&mut self, context: &Context, games: u64) -> Vec<Generation> {
        match self {
            Self::Islands(search) => search.advance(context).into_iter().collect(),
            Self::OnePlusOne(search) => search.advance(context, games),
            Self::MuPlusLambda(search) => search.advance(context).into_iter().collect(),
            Self::Coevolution(search) => search.advance(context).into_iter().collect(),
        }
    }

    pub fn into_hall_of_fame(self) -> Vec<Famous> {
        if let Self::Coevolution(search) = self { search.hall } else { Vec::new() }
    }
}

/// The positions of `fitness`, best first. Ties keep their order.
fn ranking(fitness: &[f32]) -> Vec<usize> {
    let mut order: Vec<_> = (0..fitness.len()).collect();
    order.sort_by(|&a, &b| fitness[b].total_cmp(&fitness[a]));
    order
}
