//! The default method's search. Random brains scout for places to start, and a cloud grows from each of the best.
//! Play-offs between the clouds' centres name the champion and drop the weaker clouds, until one is left.

use std::num::NonZero;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cloud::Cloud;
use super::genome::Genome;
use super::{Context, Generation, ranking, scales};
use crate::math::random::Seed;
use crate::tank::Layer;
use crate::tank::trials::{Score, Trial};

const ISLANDS: usize = 8;
/// How far through the stage the last rival island is dropped.
const SOLO: f32 = 0.7;
/// The step size at the start of a stage and at its end: with a new layer, and without.
const EXPLORING: (f32, f32) = (0.3, 0.2);
const POLISHING: (f32, f32) = (0.2, 0.08);
const SCOUT_GAMES: u64 = 6;
/// For each island, this many scouts play again: the best of many short trials is mostly the luckiest.
const SHORTLIST: usize = 6;
/// Samples are judged in heats, each on its own few games: a heat shares its luck, and a generation sees many games.
const HEAT: usize = 8;
const HEAT_GAMES: u32 = 6;
/// The most games in one trial of a play-off, so that a few contestants fill many threads.
const GAMES_A_TRIAL: u32 = 24;

/// How a stage's games are spent. The limits keep the champion current, and memory small, on a large budget.
struct Shares {
    scouting: u64,
    generation: u64,
    /// From one play-off to the next.
    round: u64,
    play_off: u64,
    last_play_off: u64,
}

impl Shares {
    fn of(budget: u64) -> Self {
        Self {
            scouting: (budget / 10).min(18_000),
            generation: (budget / 20).min(1000),
            round: (budget / 10).clamp(500, 25_000),
            play_off: (budget / 150).clamp(50, 2000),
            last_play_off: (budget / 8).min(3000),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Islands {
    /// Best first, as of the last play-off.
    clouds: Vec<Cloud>,
    champion: Genome,
    best: f32,
    /// The weights that the stage began with, unless a layer was new. They play in every play-off.
    origin: Option<Genome>,
    /// The stage's games when the last play-off began.
    judged_at: u64,
    closed: bool,
}

impl Islands {
    pub fn new(context: &Context) -> Self {
        let weights = || context.learners.iter().flat_map(|layer| layer.weights.clone()).collect();
        let origin = context.learners.iter().all(Layer::is_trained).then(weights);
        Self { clouds: Vec::new(), champion: Genome::new(), best: 0.0, origin, judged_at: 0, closed: false }
    }

    pub fn advance(&mut self, context: &Context) -> Option<Generation> {
        let (shares, seed) = (Shares::of(context.budget), context.seed.nth(context.played));
        if context.played == 0 {
            return Some(self.scout(context, &shares, seed));
        }
        let heat = u64::from(HEAT_GAMES) * (HEAT * self.clouds.len()) as u64;
        let heats = shares.generation.div_ceil(heat).max(1);
        let spare = context.left().saturating_sub(shares.last_play_off);
        if self.closed {
            None
        } else if spare < heats * heat {
            self.closed = true;
            self.play_off(context, context.left(), seed)
        } else if context.played >= self.judged_at + shares.round {
            self.play_off(context, shares.play_off.min(spare), seed)
        } else {
            Some(self.breed(context, heats as usize, seed))
        }
    }

    fn scout(&mut self, context: &Context, shares: &Shares, seed: Seed) -> Generation {
        let (random, alone) = (&mut seed.named("genomes").stream(), context.ground.layers.len() == 1);
        let draw = |_| scales::scout(&context.learners, alone, random);
        let count = if self.origin.is_some() { 1 } else { (shares.scouting / SCOUT_GAMES).max(1) };
        let mut scouts: Vec<_> = (0..count).map(draw).collect();
        // A small budget cannot feed every island.
        let islands = ISLANDS.min(1 + shares.generation as usize / 100);
        let first = (SCOUT_GAMES * count).min(context.budget);
        let second = (2 * shares.play_off).min((context.budget - first) / 8);
        let mut scores = Vec::new();
        for (name, games, kept) in [("scouts", first, SHORTLIST * islands), ("shortlist", second, islands)] {
            if let Some(round) = contest(context, &scouts, seed.named(name), games) {
                let order = ranking(&round.iter().map(Score::fitness).collect::<Vec<_>>());
                scouts = order.iter().take(kept).map(|&index| scouts[index].clone()).collect();
                self.best = round[order[0]].fitness();
                scores.extend(round);
            }
        }
        self.champion = scouts[0].clone();
        self.clouds = scouts.into_iter().map(Cloud::around).collect();
        Generation::new(&scores, self.best, Some(self.champion.clone()))
    }

    fn breed(&mut self, context: &Context, heats: usize, seed: Seed) -> Generation {
        let (first, last) = if self.origin.is_some() { POLISHING } else { EXPLORING };
        let size = first * libm::powf(last / first, progress(context));
        let sizes = |cloud: &Cloud| scales::step_sizes(&context.learners, &cloud.centre, size);
        let (random, each) = (&mut seed.named("genomes").stream(), heats * HEAT);
        let samples: Vec<_> =
            self.clouds.iter().flat_map(|cloud| cloud.sample(each / 2, &sizes(cloud), random)).collect();
        let scores = context.ground.play_all(samples.len(), |index| {
            let first = (index % each / HEAT) as u32 * HEAT_GAMES;
            trial(&samples[index], seed, first..first + HEAT_GAMES)
        });
        let generation = Generation::new(&scores, self.best, None);
        let leads = generation.scores.chunks(HEAT).flat_map(|heat| {
            let mean = heat.iter().sum::<f32>() / HEAT as f32;
            heat.iter().map(move |fitness| fitness - mean)
        });
        let leads: Vec<_> = leads.collect();
        for (cloud, (samples, leads)) in self.clouds.iter_mut().zip(samples.chunks(each).zip(leads.chunks(each))) {
            cloud.learn(samples, leads, &sizes(cloud));
        }
        generation
    }

    fn play_off(&mut self, context: &Context, games: u64, seed: Seed) -> Option<Generation> {
        let centres = self.clouds.iter().map(|cloud| &cloud.centre);
        let contestants: Vec<_> = centres.chain([&self.champion]).chain(&self.origin).cloned().collect();
        let generation = Generation::new(&contest(context, &contestants, seed, games)?, 0.0, None);
        let order = ranking(&generation.scores);
        let kept = libm::powf(ISLANDS as f32, 1.0 - progress(context) / SOLO).round().max(1.0) as usize;
        self.clouds = order.iter().filter_map(|&index| self.clouds.get(index)).take(kept).cloned().collect();
        (self.champion, self.best) = (contestants[order[0]].clone(), generation.scores[order[0]]);
        self.judged_at = context.played;
        Some(Generation { best: self.best, champion: Some(self.champion.clone()), ..generation })
    }
}

fn progress(context: &Context) -> f32 {
    context.played as f32 / context.budget as f32
}

fn trial(genome: &Genome, seed: Seed, games: Range<u32>) -> Trial {
    Trial { weights: genome.clone(), seed, games, ..Trial::default() }
}

/// Every genome plays the same games, within `games` in all. None if there are too few to go round.
fn contest(context: &Context, genomes: &[Genome], seed: Seed, games: u64) -> Option<Vec<Score>> {
    let games = NonZero::new((games / genomes.len() as u64) as u32)?.get();
    let parts = games.div_ceil(GAMES_A_TRIAL) as usize;
    let scores = context.ground.play_all(genomes.len() * parts, |index| {
        let first = (index % parts) as u32 * GAMES_A_TRIAL;
        trial(&genomes[index / parts], seed, first..games.min(first + GAMES_A_TRIAL))
    });
    Some(scores.chunks(parts).map(|parts| parts.iter().cloned().collect()).collect())
}
