//! Measures minds on many games, with learning off.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Death, Game, Learning, Mind, World};
use crate::sim::math::random::Seed;
use crate::sim::math::summary::Summary;

/// What became of the animals that one game is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimatOutcome {
    /// The mean, in steps.
    pub lifetime: f32,
    /// How many died of each of [`Death::ALL`].
    pub deaths: [u32; 4],
    pub survivors: u32,
    /// Played by animals of every species.
    pub steps: u64,
    pub state_hash: u64,
}

impl Game {
    /// The mean of its subjects, in steps.
    pub fn lifetime(&self) -> f32 {
        self.subjects().iter().map(|animal| animal.tally.steps).sum::<u32>() as f32 / self.subjects().len() as f32
    }

    pub fn outcome(&self) -> AnimatOutcome {
        let subjects = self.subjects();
        let count = |death| subjects.iter().filter(|animal| animal.death == death).count() as u32;
        AnimatOutcome {
            lifetime: self.lifetime(),
            deaths: Death::ALL.map(|death| count(Some(death))),
            survivors: count(None),
            steps: self.animals().iter().map(|animal| u64::from(animal.tally.steps)).sum(),
            state_hash: self.state_hash(),
        }
    }
}

/// The fates of many games, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimatScore(pub Vec<AnimatOutcome>);

impl AnimatScore {
    /// Enough to know a lifetime in the meadow to about 1%.
    pub const GAMES: u32 = 1000;

    /// Plays on all threads. Every animal has the mind of its species.
    pub fn of(world: &Arc<World>, minds: &[Mind], seed: Seed, games: u32) -> Self {
        let minds: &Vec<_> = &minds.iter().map(Mind::frozen).collect();
        let play = |index: u32| Game::of(world, minds, seed.nth(index.into()), Learning::Off).finish().outcome();
        Self((0..games).into_par_iter().map(play).collect())
    }

    /// Of the games' mean lifetimes, which are the fitness.
    pub fn summary(&self) -> Summary {
        Summary::of(self.0.iter().map(|outcome| outcome.lifetime))
    }

    pub fn steps(&self) -> u64 {
        self.0.iter().map(|outcome| outcome.steps).sum()
    }

    /// The share of animals that outlived their game.
    pub fn success_rate(&self) -> f64 {
        self.share(|outcome| outcome.survivors)
    }

    pub fn death_rate(&self, death: Death) -> f64 {
        self.share(|outcome| outcome.deaths[death as usize])
    }

    pub fn state_hash(&self) -> u64 {
        let bytes: Vec<_> = self.0.iter().flat_map(|outcome| outcome.state_hash.to_le_bytes()).collect();
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    fn share(&self, count: impl Fn(&AnimatOutcome) -> u32) -> f64 {
        let total =
            |count: &dyn Fn(&AnimatOutcome) -> u32| self.0.iter().map(|outcome| f64::from(count(outcome))).sum::<f64>();
        total(&count) / total(&|outcome| outcome.survivors + outcome.deaths.iter().sum::<u32>())
    }
}
