//! Learning over many games in a world that changes: the paper's experiment A.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnimatScore, Game, Learning, Mind, World};
use crate::sim::math::{Seed, Summary};

/// How a scene labels a change of world in plots and reports. It has no effect on the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// The change is a small one.
    Soft,
    /// The change is a drastic one.
    Hard,
}

impl Severity {
    /// The word for it in plots and reports.
    pub fn name(self) -> &'static str {
        ["soft", "hard"][self as usize]
    }
}

/// A switch to another world, part of the way through a course.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldChange {
    /// The first epoch that is played in the new world.
    pub epoch: u32,
    /// How large the scene says that the change is.
    pub severity: Severity,
    /// The world from then on.
    pub world: Arc<World>,
}

/// A series of epochs in which layers learn, and the hierarchy stays fixed. An epoch is one game with learning on, and
/// then a test with it off. Each species carries on what its longest-lived animal learned.
#[derive(Clone, Debug)]
pub struct Course {
    first: Arc<World>,
    /// In order.
    changes: Vec<WorldChange>,
    seed: Seed,
    minds: Vec<Mind>,
    curve: Vec<f32>,
    steps: u64,
}

impl Course {
    /// Starts in the world `first`, with a mind for each species. The changes must be in the order of their epochs.
    pub fn new(first: Arc<World>, changes: Vec<WorldChange>, minds: Vec<Mind>, seed: Seed) -> Self {
        Self { first, changes, seed, minds, curve: Vec::new(), steps: 0 }
    }

    /// How many epochs have been finished.
    pub fn epoch(&self) -> u32 {
        self.curve.len() as u32
    }

    /// The lifetime in each epoch's test.
    pub fn curve(&self) -> &[f32] {
        &self.curve
    }

    /// How many steps animals have played with learning on.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The changes of world, past and to come, in order.
    pub fn changes(&self) -> &[WorldChange] {
        &self.changes
    }

    /// Each species' mind, with what it has learned so far.
    pub fn minds(&self) -> &[Mind] {
        &self.minds
    }

    fn world_at(&self, epoch: u32) -> &Arc<World> {
        self.changes.iter().rfind(|change| change.epoch <= epoch).map_or(&self.first, |change| &change.world)
    }

    /// This epoch's game, to be played at any pace and handed to [`finish_epoch`](Self::finish_epoch).
    pub fn game(&self) -> Game {
        self.game_for("lesson", Learning::On)
    }

    fn game_for(&self, purpose: &str, learning: Learning) -> Game {
        Game::of(self.world_at(self.epoch()), &self.minds, self.seed.named(purpose).nth(self.epoch().into()), learning)
    }

    /// Plays what is left of the epoch's game, keeps what was learned, and tests it.
    pub fn finish_epoch(&mut self, game: Game) {
        let game = game.finish();
        for (species, mind) in self.minds.iter_mut().enumerate() {
            let members = game.animals().iter().filter(|animal| animal.species == species);
            if let Some(eldest) = members.max_by_key(|animal| animal.tally.steps) {
                mind.clone_from(&eldest.mind);
            }
        }
        self.steps += game.outcome().steps;
        self.curve.push(self.game_for("test", Learning::Off).finish().lifetime());
    }

    /// Plays this many more epochs.
    pub fn run(&mut self, epochs: u32) {
        (0..epochs).for_each(|_| self.finish_epoch(self.game()));
    }

    /// The mean lifetime over the tests of all its epochs, unless it has had none. The sooner it adapts, the higher
    /// this is.
    pub fn mean_lifetime(&self) -> Option<f64> {
        (!self.curve.is_empty()).then(|| Summary::of(self.curve.iter().copied()).mean)
    }

    /// Scores its minds on new games of the world that they last learned in.
    pub fn evaluate(&self, seed: Seed) -> AnimatScore {
        AnimatScore::of(self.world_at(self.epoch().saturating_sub(1)), &self.minds, seed, AnimatScore::GAMES)
    }

    /// How it has fared in each world so far.
    pub fn phases(&self) -> Vec<Period> {
        let changes = self.changes.iter().map(|change| (change.epoch, Some(change.severity)));
        let starts: Vec<_> = [(0, None)].into_iter().chain(changes).filter(|start| start.0 < self.epoch()).collect();
        let ends = starts.iter().skip(1).map(|start| start.0).chain([self.epoch()]);
        let phase = |(&(start, severity), end): (&(u32, _), u32)| {
            let curve = &self.curve[start as usize..end as usize];
            let survived = |tests: &[f32]| tests.iter().all(|&lifetime| lifetime >= 0.9 * self.first.steps as f32);
            let settled_after = curve.windows(Period::STREAK).position(survived).map(|epochs| epochs as u32);
            Period { epochs: start..end, severity, first_lifetime: curve[0], settled_after }
        };
        starts.iter().zip(ends).map(phase).collect()
    }
}

/// The epochs from one change to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Period {
    /// The numbers of its epochs that have been played.
    pub epochs: Range<u32>,
    /// The severity of the change that began it, which the first period lacks.
    pub severity: Option<Severity>,
    /// The lifetime in its first test, which shows what the change cost.
    pub first_lifetime: f32,
    /// The epochs before it first lived nine tenths of the game in five tests running, if it ever did.
    pub settled_after: Option<u32>,
}

impl Period {
    const STREAK: usize = 5;
}
