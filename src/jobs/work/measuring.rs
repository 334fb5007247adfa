//! Measuring what a change to a brain is worth.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Next, Reporter, Spread, Work};
use crate::sim::animat::{Mind, World};
use crate::sim::evolve::animats::Pruning;
use crate::sim::math::Seed;
use crate::sim::replay::{Agents, Comparison, Difference};

/// Measures the futures of a comparison on a seed's fresh games, and reports a row for each.
#[derive(Serialize, Deserialize)]
pub struct Comparing(pub Comparison, pub Agents, pub Seed);

impl Work for Comparing {
    type Order = ();
    type News = Difference;

    const NAME: &str = "comparing";
    const SPREAD: Spread = Spread::Lockstep;

    fn advance(&mut self, _: Option<()>, to: &Reporter<Difference>) -> Next {
        let Self(comparison, agents, seed) = self;
        comparison.clone().measure(agents.clone(), *seed, agents.quick_games()).all(|row| to.report(row));
        Next::Done
    }
}

/// Finds what each of a species' rules is worth.
#[derive(Serialize, Deserialize)]
pub struct Weighing {
    /// The world that the games are played in.
    pub world: Arc<World>,
    /// A mind for each species.
    pub minds: Vec<Mind>,
    /// The species whose rules are weighed.
    pub species: usize,
    /// The seed of the games.
    pub seed: Seed,
}

impl Work for Weighing {
    type Order = ();
    type News = Pruning;

    const NAME: &str = "weighing";
    const SPREAD: Spread = Spread::Lockstep;

    fn advance(&mut self, _: Option<()>, to: &Reporter<Pruning>) -> Next {
        to.report(Pruning::of(&self.world, &self.minds, self.species, self.seed, Pruning::GAMES));
        Next::Done
    }
}
