//! Scores tank brains over many games. Every lane of every thread is kept full, and results come back in order.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::arena::{AGENT, Arena, Outcome, Workspace};
use super::{TankLayer, Task};
use crate::sim::math::{MAX_LANES, Seed, Summary, Vectors};
use crate::sim::peers;

/// [`Evaluator::play`] hands out games this many at a time: enough to make that cheap, and few enough to share out
/// evenly.
const GAMES_A_BATCH: u32 = 16;

/// Plays a brain on a task, either as it is or with a candidate's weights in some of its layers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Evaluator {
    /// The task that every game poses.
    pub task: Arc<Task>,
    /// The brain's layers, from the top down.
    pub layers: Vec<TankLayer>,
    /// The layers that take a candidate's weights. At first these are all of them.
    pub trained: Range<usize>,
    /// The SIMD instructions to play with.
    pub vectors: Vectors,
}

/// A set of weights to be scored, and the games to score it on.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    /// The weights of the evaluator's [`trained`](Evaluator::trained) layers, leaving out frozen ones. They are empty
    /// in every candidate of a call, to play the brain as it is, or in none.
    pub weights: Vec<f32>,
    /// Weights for the same layers of the first enemy, when that is a copy of the brain. Otherwise they are empty.
    pub rival: Vec<f32>,
    /// The seed from which its games are laid out.
    pub seed: Seed,
    /// The numbers of the seed's games to play, of which there must be at least one.
    pub games: Range<u32>,
}

/// The outcomes of some games, in the games' order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TankScore(pub Vec<Outcome>);

impl TankScore {
    /// The mean fitness of the games, from 0 to 1.
    pub fn fitness(&self) -> f32 {
        (self.0.iter().map(|game| f64::from(game.fitness)).sum::<f64>() / self.0.len() as f64) as f32
    }

    /// The mean fitness with its spread, from which a confidence interval follows.
    pub fn summary(&self) -> Summary {
        Summary::of(self.0.iter().map(|game| game.fitness))
    }

    /// The share of the games that were successes.
    pub fn success_rate(&self) -> f64 {
        self.0.iter().filter(|game| game.ending.is_success()).count() as f64 / self.0.len() as f64
    }

    /// How many steps the games took in all.
    pub fn steps(&self) -> u64 {
        self.0.iter().map(|game| u64::from(game.steps)).sum()
    }

    /// A hash of how every game ended, by which two runs can be shown to be the same.
    pub fn state_hash(&self) -> u64 {
        self.0.iter().fold(0, |hash, game| Seed(hash).nth(game.state_hash).0)
    }
}

impl FromIterator<TankScore> for TankScore {
    fn from_iter<I: IntoIterator<Item = TankScore>>(scores: I) -> Self {
        Self(scores.into_iter().flat_map(|score| score.0).collect())
    }
}

impl Evaluator {
    /// An evaluator for a brain, whose `layers` are from the top down.
    pub fn new(task: Arc<Task>, layers: Vec<TankLayer>, vectors: Vectors) -> Self {
        Self { task, trained: 0..layers.len(), layers, vectors }
    }

    /// Plays the brain as it is in the first `games` games of a seed.
    pub fn play(&self, seed: Seed, games: u32) -> TankScore {
        let scores = self.play_all(games.div_ceil(GAMES_A_BATCH) as usize, |index| {
            let first = index as u32 * GAMES_A_BATCH;
            Candidate { seed, games: first..games.min(first + GAMES_A_BATCH), ..Candidate::default() }
        });
        scores.into_iter().collect()
    }

    /// Scores `count` candidates on all threads. `candidate` makes each from its number.
    ///
    /// # Panics
    /// If a candidate has the wrong number of weights.
    pub fn play_all(&self, count: usize, candidate: impl Fn(usize) -> Candidate + Sync) -> Vec<TankScore> {
        self.play_until(count, candidate, |_| false)
    }

    /// Scores candidates up to and including the first that is `enough`, as if they were played one after another.
    /// Later ones fill the spare lanes meanwhile, and are discarded when an earlier one turns out to be enough.
    ///
    /// # Panics
    /// If a candidate has the wrong number of weights.
    pub fn play_until(
        &self,
        count: usize,
        candidate: impl Fn(usize) -> Candidate + Sync,
        enough: impl Fn(&TankScore) -> bool + Sync,
    ) -> Vec<TankScore> {
        let mut scores = peers::deal(|share| {
            let (count, candidate) = (share.of(count), &|index| candidate(share.item(index)));
            let queue = Queue { candidate, enough: &enough, next: AtomicUsize::new(0), end: AtomicUsize::new(count) };
            let threads = rayon::current_num_threads().min(count);
            let mut scores: Vec<_> = (0..threads).into_par_iter().flat_map_iter(|_| self.work(&queue)).collect();
            scores.sort_unstable_by_key(|(index, _)| *index);
            scores.into_iter().take(queue.end.into_inner()).map(|(_, score)| score).collect()
        });
        scores.truncate(scores.iter().position(enough).map_or(count, |last| last + 1));
        scores
    }

    /// Plays candidates from the queue until none is wanted, and returns those that it finished, with their numbers.
    fn work(&self, queue: &Queue) -> Vec<(usize, TankScore)> {
        let mut arena = Arena::new(self.task.clone(), &self.layers, self.vectors);
        let mut workspace = Workspace::default();
        let mut assigned: Vec<Assignment> = Vec::new();
        let mut current = Candidate::default();
        // For each lane: which assignment its game belongs to, and which of the assignment's games it is.
        let mut lane_games = [(0, 0); MAX_LANES];
        loop {
            let end = queue.end.load(Relaxed);
            if assigned.last().is_some_and(|assignment| assignment.index >= end) {
                current.games = 0..0;
                for lane in arena.playing().iter().filter(|&lane| assigned[lane_games[lane].0].index >= end) {
                    arena.abandon(lane);
                }
            }
            for lane in arena.idle().iter() {
                if current.games.is_empty() {
                    let Some(index) = queue.pop() else { break };
                    current = (queue.candidate)(index);
                    assigned.push(Assignment::new(index, current.games.len()));
                }
                let assignment = assigned.len() - 1;
                lane_games[lane] = (assignment, assigned[assignment].score.0.len() - current.games.len());
                arena.start(lane, current.seed, current.games.next().expect("a candidate has games"));
                for (tank, weights) in [(AGENT, &current.weights), (AGENT + 1, &current.rival)] {
                    if !weights.is_empty() {
                        arena.load(lane, tank, self.trained.clone(), weights).expect("a candidate fits its layers");
                    }
                }
            }
            if arena.playing().is_empty() {
                let finished = assigned.into_iter().filter(|assignment| assignment.unfinished == 0);
                return finished.map(|assignment| (assignment.index, assignment.score)).collect();
            }
            let ended = std::iter::repeat_with(|| arena.step(&mut workspace)).find(|ended| !ended.is_empty());
            for lane in ended.unwrap_or_default().iter() {
                let (assignment, game) = (&mut assigned[lane_games[lane].0], lane_games[lane].1);
                assignment.score.0[game] = arena.outcome(lane);
                assignment.unfinished -= 1;
                if assignment.unfinished == 0 && (queue.enough)(&assignment.score) {
                    queue.end.fetch_min(assignment.index + 1, Relaxed);
                }
            }
        }
    }
}

/// The candidates `next..end` are still to be played.
struct Queue<'a> {
    candidate: &'a (dyn Fn(usize) -> Candidate + Sync),
    enough: &'a (dyn Fn(&TankScore) -> bool + Sync),
    next: AtomicUsize,
    end: AtomicUsize,
}

impl Queue<'_> {
    fn pop(&self) -> Option<usize> {
        let take = |next| (next < self.end.load(Relaxed)).then_some(next + 1);
        self.next.try_update(Relaxed, Relaxed, take).ok()
    }
}

/// A candidate that one thread has taken from the queue, and its results so far.
struct Assignment {
    index: usize,
    score: TankScore,
    unfinished: usize,
}

impl Assignment {
    fn new(index: usize, games: usize) -> Self {
        Self { index, score: TankScore(vec![Outcome::default(); games]), unfinished: games }
    }
}
