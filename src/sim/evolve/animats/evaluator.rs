//! Plays the games that score minds for one species, while the other species play as they are.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::Outranks;
use crate::sim::animat::{Animal, Death, Game, Learning, Mind, World};
use crate::sim::gep::Alphabet;
use crate::sim::math::Seed;
use crate::sim::peers;

pub(super) struct SpeciesEvaluator<'a> {
    world: &'a Arc<World>,
    /// A frozen mind for each species.
    opponents: Vec<Mind>,
    species: usize,
    steps: AtomicU64,
}

/// How one life of one candidate went.
#[derive(Serialize, Deserialize)]
pub(super) struct LifeRecord {
    pub candidate: usize,
    pub lifetime: u32,
    pub death: Option<Death>,
    pub contradictions: u32,
}

impl<'a> SpeciesEvaluator<'a> {
    pub fn new(world: &'a Arc<World>, minds: &[Mind], species: usize) -> Self {
        Self { world, opponents: minds.iter().map(Mind::frozen).collect(), species, steps: AtomicU64::new(0) }
    }

    /// How many steps have been played so far, by animals of every species.
    pub fn steps(&self) -> u64 {
        peers::gather(|_| self.steps.load(Relaxed)).iter().sum()
    }

    /// Gives each candidate some lives, in games that it shares with other candidates drawn at random. `born` is given
    /// the candidate and the life's number, and `ended` the life's number and the mind as the life left it. Only layers
    /// that are not frozen learn. Among peers, only the one that played a life calls `ended`.
    pub fn play_mixed(
        &self,
        candidates: &[usize],
        lives: usize,
        seed: Seed,
        born: impl Fn(usize, usize) -> Mind + Sync,
        ended: impl Fn(usize, &Mind) + Sync,
    ) -> Vec<LifeRecord> {
        let (mut seats, count) = (candidates.repeat(lives), self.world.species[self.species].count);
        let random = &mut seed.named("seats").stream();
        seats.chunks_mut(candidates.len()).for_each(|round| round.shuffle(random));
        let play = |first: usize| {
            // The last game is filled up with animals whose lives do not count.
            let mut numbers = (first..).map(|life| life % seats.len());
            let mind = || numbers.next().map(|life| born(seats[life], life)).expect("the numbers never end");
            let game = self.count(self.game(seed.nth(first as u64), Learning::On, mind).finish());
            let life = |(animal, life): (&Animal, usize)| {
                ended(life, &animal.mind);
                let (lifetime, contradictions) = (animal.tally.steps, animal.tally.contradictions);
                LifeRecord { candidate: seats[life], lifetime, death: animal.death, contradictions }
            };
            game.subjects().iter().zip(first..seats.len()).map(life).collect::<Vec<_>>()
        };
        peers::map(seats.len().div_ceil(count), |game| play(game * count)).into_iter().flatten().collect()
    }

    /// The mean lifetime in each of some games in which the whole species has this mind.
    pub fn play_alone(&self, mind: &Mind, games: u32, seed: Seed) -> Vec<f32> {
        let mind = mind.frozen();
        let play = |index| self.game(seed.nth(index as u64), Learning::Off, || mind.clone()).finish();
        peers::map(games as usize, |index| self.count(play(index)).lifetime())
    }

    /// Plays as [`play_alone`](Self::play_alone) does, and counts who wins each step. It gives the mean of the games.
    pub fn observe(&self, mind: &Mind, alphabet: &Alphabet, games: u32, seed: Seed) -> (f32, Outranks) {
        let (mind, places, size) = (mind.frozen(), alphabet.places(mind), alphabet.behaviours.len());
        let play = |index| {
            let mut game = self.game(seed.nth(index as u64), Learning::Off, || mind.clone());
            let mut wins = vec![vec![0; size]; size];
            while !game.is_over() {
                game.step_watching(|animal, senses, verdict| {
                    if let Some(winner) = verdict.ruling.winner.filter(|_| animal.species == self.species) {
                        senses.awake().for_each(|layer| wins[places[winner]][places[layer]] += 1);
                    }
                });
            }
            (self.count(game).lifetime(), wins)
        };
        let played = peers::map(games as usize, play);
        let wins = |a: usize| (0..size).map(|b| played.iter().map(|(_, wins)| wins[a][b]).sum()).collect();
        let lifetime = played.iter().map(|(lifetime, _)| lifetime).sum::<f32>() / games as f32;
        (lifetime, Outranks((0..size).map(wins).collect()))
    }

    fn game(&self, seed: Seed, learning: Learning, mut member: impl FnMut() -> Mind) -> Game {
        let mind_of = |species: usize| if species == self.species { member() } else { self.opponents[species].clone() };
        Game::new(self.world.clone(), seed, learning, mind_of).about(self.species)
    }

    fn count(&self, game: Game) -> Game {
        self.steps.fetch_add(game.animals().iter().map(|animal| u64::from(animal.tally.steps)).sum(), Relaxed);
        game
    }
}
