//! Competitive co-evolution. Duellists are scored against their peers and against past champions.
//!
//! Those scores hover near a draw, since the rivals improve too. So champions enter a hall of fame at even
//! intervals, and at the end each plays all the others: that tournament shows the progress, and picks the brain.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::genome::{self, Genome};
use super::{Generation, StageContext, ranking};
use crate::sim::evolve::Breeding;
use crate::sim::math::Seed;
use crate::sim::tank::{Candidate, Evaluator, TankScore};

const HALL_SIZE: u64 = 20;
/// The share of the games that the closing tournament takes.
const TOURNAMENT_SHARE: f64 = 0.05;
const PEER_RIVALS: usize = 2;
const HALL_RIVALS: usize = 4;
const GAMES_A_RIVAL: u32 = 4;

/// A past champion of a co-evolution, against which later candidates play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Famous")]
pub struct HallOfFameEntry {
    /// How many games the run had played when it entered the hall.
    pub games: u64,
    /// Its fitness against the whole hall in the closing tournament.
    pub fitness: f32,
    genome: Genome,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coevolution {
    parents: Vec<Genome>,
    pub hall: Vec<HallOfFameEntry>,
    closed: bool,
}

/// The games of the first generation, which meets nobody from the hall, and of the smallest tournament after it.
pub fn least_budget(Breeding { parents, offspring, .. }: Breeding) -> u64 {
    ((parents + offspring) * PEER_RIVALS.min(parents)) as u64 * u64::from(GAMES_A_RIVAL) + 1
}

impl Coevolution {
    pub fn advance(&mut self, context: &StageContext) -> Option<Generation> {
        let breeding = context.settings.breeding();
        let cost = (breeding.parents + breeding.offspring) * (PEER_RIVALS + HALL_RIVALS) * GAMES_A_RIVAL as usize;
        let reserve = ((context.budget as f64 * TOURNAMENT_SHARE) as u64).max((self.hall.len() as u64 + 2).pow(2));
        if self.closed {
            None
        } else if context.affords(cost as u64 + reserve) {
            let generation = self.breed(context);
            if context.played >= context.budget * self.hall.len() as u64 / HALL_SIZE {
                self.enter_hall(context.played + generation.games);
            }
            Some(generation)
        } else {
            self.enter_hall(context.played);
            Some(self.hold_tournament(context))
        }
    }

    fn enter_hall(&mut self, games: u64) {
        if self.hall.last().is_none_or(|entry| entry.games < games) {
            self.hall.push(HallOfFameEntry { games, fitness: 0.0, genome: self.parents[0].clone() });
        }
    }

    fn breed(&mut self, context: &StageContext) -> Generation {
        let (breeding, seed) = (context.settings.breeding(), context.seed.nth(context.played));
        let random = &mut seed.named("genomes").stream();
        if self.parents.is_empty() {
            self.parents = (0..breeding.parents).map(|_| genome::first(&context.learners, random)).collect();
        }
        let mut population = self.parents.clone();
        for parent in self.parents.iter().cycle().take(breeding.offspring) {
            population.push(genome::child(parent, &self.parents, &breeding, random));
        }
        let mut rivals: Vec<_> = self.parents.sample(random, PEER_RIVALS).collect();
        rivals.extend(self.hall.sample(random, HALL_RIVALS).map(|entry| &entry.genome));

        let scores = play_rivals(context, &population, &rivals, seed, GAMES_A_RIVAL);
        let generation = choose_champion(&scores, &population);
        let order = ranking(&generation.scores);
        self.parents = order.iter().take(breeding.parents).map(|&index| population[index].clone()).collect();
        generation
    }

    fn hold_tournament(&mut self, context: &StageContext) -> Generation {
        let members: Vec<_> = self.hall.iter().map(|entry| entry.genome.clone()).collect();
        let games = (context.left() / members.len().pow(2) as u64).clamp(1, 10_000) as u32;
        let scores =
            play_rivals(context, &members, &members.iter().collect::<Vec<_>>(), context.seed.named("hall"), games);
        for (entry, score) in self.hall.iter_mut().zip(&scores) {
            entry.fitness = score.fitness();
        }
        self.closed = true;
        choose_champion(&scores, &members)
    }
}

/// Each duellist's games against every rival. All meet a rival in the same games.
fn play_rivals(
    context: &StageContext,
    duellists: &[Genome],
    rivals: &[&Genome],
    seed: Seed,
    games: u32,
) -> Vec<TankScore> {
    let task = Arc::new(context.evaluator.task.against(&context.evaluator.layers));
    let scores =
        Evaluator { task, ..context.evaluator.clone() }.play_all(duellists.len() * rivals.len(), |index| Candidate {
            weights: duellists[index / rivals.len()].clone(),
            rival: rivals[index % rivals.len()].clone(),
            seed: seed.nth((index % rivals.len()) as u64),
            games: 0..games,
        });
    scores.chunks(rivals.len()).map(|scores| scores.iter().cloned().collect()).collect()
}

fn choose_champion(scores: &[TankScore], duellists: &[Genome]) -> Generation {
    let generation = Generation::new(scores, 0.0, None);
    let winner = ranking(&generation.scores)[0];
    Generation { best: generation.scores[winner], champion: Some(duellists[winner].clone()), ..generation }
}
