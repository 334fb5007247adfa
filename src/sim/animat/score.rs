//! Scores minds over many games, with learning off.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Death, Game, Learning, Mind, World};
use crate::sim::math::{Seed, Summary};
use crate::sim::peers;

/// What became of the [subjects](Game::subjects) of one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnimatOutcome {
    /// Their mean lifetime in steps, which is the game's fitness.
    pub lifetime: f32,
    /// How many died of each of [`Death::ALL`].
    pub deaths: [u32; 4],
    /// How many are still alive.
    pub survivors: u32,
    /// How many steps were played, by animals of every species.
    pub steps: u64,
    /// The game's [`state_hash`](Game::state_hash).
    pub state_hash: u64,
}

impl Game {
    /// The mean lifetime of its subjects so far, in steps.
    pub fn lifetime(&self) -> f32 {
        self.subjects().iter().map(|animal| animal.tally.steps).sum::<u32>() as f32 / self.subjects().len() as f32
    }

    /// What has become of its subjects so far.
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

/// The outcomes of many games, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimatScore(pub Vec<AnimatOutcome>);

impl AnimatScore {
    /// This many games measure a lifetime in the meadow to about 1%.
    pub const GAMES: u32 = 1000;

    /// Plays the first `games` games of a seed on all threads. Every animal has the mind of its species.
    pub fn of(world: &Arc<World>, minds: &[Mind], seed: Seed, games: u32) -> Self {
        let minds: &Vec<_> = &minds.iter().map(Mind::frozen).collect();
        let play = |index| Game::of(world, minds, seed.nth(index as u64), Learning::Off).finish().outcome();
        Self(peers::map(games as usize, play))
    }

    /// The mean and spread of the games' mean lifetimes, which are the fitness.
    pub fn summary(&self) -> Summary {
        Summary::of(self.0.iter().map(|outcome| outcome.lifetime))
    }

    /// How many steps were played in all, by animals of every species.
    pub fn steps(&self) -> u64 {
        self.0.iter().map(|outcome| outcome.steps).sum()
    }

    /// The share of animals that outlived their game.
    pub fn success_rate(&self) -> f64 {
        self.share(|outcome| outcome.survivors)
    }

    /// The share of animals that died in this way.
    pub fn death_rate(&self, death: Death) -> f64 {
        self.share(|outcome| outcome.deaths[death as usize])
    }

    /// A hash of how every game ended, by which two runs can be shown to be the same.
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
