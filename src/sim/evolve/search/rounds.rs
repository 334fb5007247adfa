//! How the default method spends its games, by successive halving.
//!
//! One game shows that most children are hopeless, and only many games tell the good ones apart. So each selection
//! round has fewer candidates than the one before, and more games for each.

use super::StageContext;
use super::merit::merits;
use crate::sim::evolve::Individual;
use crate::sim::tank::{Candidate, TankScore};

/// This share of a stage's games explores for new strategies, and the rest refines the best.
const EXPLORING: f64 = 0.7;
/// Exploring is cut into at most this many equal attempts, between which the search may restart.
const ATTEMPTS: u64 = 3;
/// An attempt has at least this many games.
const ATTEMPT_GAMES: u64 = 50_000;
/// An initial population is this many times as large as a later generation.
const FOUNDERS: usize = 10;
/// Each candidate's games in each round.
const GAMES: [u64; 3] = [1, 4, 12];
/// One child in this many plays the second round.
const THINNING: usize = 6;
/// Refining has this many times fewer children, who play this many times more, since luck hides small gains.
const REFINING: usize = 4;
/// The games that each parent plays at the end, to choose the champion.
const FINAL_GAMES: u64 = 300;
/// A round takes at most one in this many of a stage's games, so that a short stage still has generations. The rounds
/// of an initial population, and the final, may take twice that.
const PARTS: u64 = 40;
/// A candidate's games are handed out at most this many at a time, so that a few candidates fill many threads.
const GAMES_A_BATCH: u32 = 24;

#[derive(Clone, Copy)]
pub struct Round {
    pub candidates: usize,
    /// The games of all its candidates together.
    pub games: u64,
}

/// The plan for a stage's next generation.
pub struct Schedule {
    pub explores: bool,
    pub rounds: [Round; 3],
    pub survivors: usize,
    final_games: u64,
}

impl Schedule {
    /// Which attempt at exploring is under way. None once the stage refines.
    pub fn attempt(context: &StageContext) -> Option<u64> {
        let exploring = (EXPLORING * context.budget as f64).ceil() as u64;
        let attempts = (exploring / ATTEMPT_GAMES).clamp(1, ATTEMPTS);
        (context.played < exploring).then(|| context.played * attempts / exploring)
    }

    pub fn of(context: &StageContext, founds: bool) -> Self {
        let (breeding, part) = (context.settings.breeding(), (context.budget / PARTS).max(1));
        let explores = Self::attempt(context).is_some();
        let scale = if explores { 1 } else { REFINING };
        let (size, most) = if founds { (FOUNDERS, (2 * part).min(context.left())) } else { (1, part) };
        let children = (size * breeding.offspring).div_ceil(scale);
        let candidates = [children, children.div_ceil(THINNING), (size + 1) * breeding.parents];
        let rounds: [_; 3] = std::array::from_fn(|round| {
            let each = GAMES[round] * scale as u64;
            let games = (candidates[round] as u64 * each).min(most).max(1);
            Round { candidates: games.div_ceil(each) as usize, games }
        });
        // A short stage cannot score as many parents as a long one.
        let survivors = breeding.parents.min(rounds[2].candidates.div_ceil(2).max(2));
        Self { explores, rounds, survivors, final_games: (breeding.parents as u64 * FINAL_GAMES).min(2 * part) }
    }

    /// What the generation needs, with enough left over to choose a champion.
    pub fn games(&self) -> u64 {
        self.rounds.iter().map(|round| round.games).sum::<u64>() + self.final_games
    }
}

/// Plays the rounds of one generation, and counts what they cost.
pub struct Rounds<'a> {
    context: &'a StageContext,
    pub games: u64,
    pub steps: u64,
}

impl<'a> Rounds<'a> {
    pub fn new(context: &'a StageContext) -> Self {
        Self { context, games: 0, steps: 0 }
    }

    /// Scores all the candidates on the same new games, within `games` in all. Nobody plays if there are too few to go
    /// round.
    pub fn play(&mut self, candidates: &mut [Individual], games: u64) -> Vec<TankScore> {
        let context = self.context;
        let each = (games.min(context.left() - self.games) / candidates.len() as u64) as u32;
        if each == 0 {
            return Vec::new();
        }
        let (seed, parts) = (context.seed.nth(context.played + self.games), each.div_ceil(GAMES_A_BATCH) as usize);
        let scores = context.evaluator.play_all(candidates.len() * parts, |index| {
            let (weights, first) = (candidates[index / parts].weights.clone(), (index % parts) as u32 * GAMES_A_BATCH);
            Candidate { weights, seed, games: first..each.min(first + GAMES_A_BATCH), ..Candidate::default() }
        });
        let scores: Vec<TankScore> = scores.chunks(parts).map(|parts| parts.iter().cloned().collect()).collect();
        for ((candidate, score), merit) in
            candidates.iter_mut().zip(&scores).zip(merits(&context.evaluator.task, &scores))
        {
            // The other candidates did not play its earlier games, so together those weigh no more than these.
            let share = each as f32 / (each + candidate.games.min(each)) as f32;
            let blend = |mean: &mut f32, new: f32| *mean = share * new + (1.0 - share) * *mean;
            blend(&mut candidate.fitness, score.fitness());
            blend(&mut candidate.success, score.success_rate() as f32);
            blend(&mut candidate.merit, merit);
            candidate.games = candidate.games.saturating_add(each);
            (self.games, self.steps) = (self.games + u64::from(each), self.steps + score.steps());
        }
        scores
    }
}
