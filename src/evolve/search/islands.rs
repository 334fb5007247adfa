//! The default method's search. Random brains scout for places to start, and a cloud grows from each of the best.
//! Play-offs between the clouds' centres name the champion and drop the weaker clouds, until one is left.

use std::iter::repeat_n;
use std::num::NonZero;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cloud::Cloud;
use super::genome::Genome;
use super::voices::Voices;
use super::{Context, Generation, ranking, scouts};
use crate::math::random::Seed;
use crate::math::summary::Summary;
use crate::tank::Layer;
use crate::tank::trials::{Score, Trial};

const ISLANDS: usize = 8;
/// How far through the stage the last rival island is dropped.
const SOLO: f32 = 0.7;
/// The step size at the start of a stage and at its end: with a new layer, and without.
const EXPLORING: (f32, f32) = (0.2, 0.15);
const POLISHING: (f32, f32) = (0.2, 0.08);
/// The steps of a weight from a sense, and of an output's, which also shrink with the output's largest weight.
const SENSE_STEP: f32 = 0.8;
const OUTPUT_STEP: f32 = 0.5;
/// An output counts as at least this loud, so that a silent one can wake.
const FAINTEST: f32 = 0.005;
/// Scouts play a few games each, then ever fewer of them play ever more: the best of many short trials is mostly the
/// luckiest.
const SCOUT_GAMES: u64 = 2;
const SCOUT_ROUNDS: u64 = 4;
/// Samples are judged in heats, each on its own few games: a heat shares its luck, and a generation sees many games.
const HEAT: usize = 8;
const HEAT_GAMES: u32 = 2;
/// The most games in one trial of a play-off, so that a few contestants fill many threads.
const GAMES_A_TRIAL: u32 = 24;
/// A short stage seldom improves on the weights that it began with, so a rival must lead them by one standard error in
/// a stage of this many games, by less in a longer one, and by up to two in a shorter one.
const DOUBTFUL_GAMES: f32 = 10_000.0;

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
            scouting: (budget / 5).min(50_000),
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
    /// Weights, as is `origin`. The clouds hold genomes, which [`Voices`] turns into weights.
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
        let (random, voices) = (&mut seed.named("genomes").stream(), Voices::new(context));
        let games = if self.origin.is_some() { shares.play_off } else { shares.scouting / SCOUT_ROUNDS };
        let games = games.min(context.budget / 8).max(1);
        let count = if self.origin.is_some() { 1 } else { (games / SCOUT_GAMES).max(1) };
        // Each scout, with the sum of its fitness in all its games.
        let mut scouts: Vec<_> = (0..count).map(|_| (scouts::scout(&context.learners, &voices, random), 0.0)).collect();
        // A small budget cannot feed every island.
        let islands = ISLANDS.min(1 + shares.generation as usize / 100) as f32;
        let (mut scores, mut played) = (Vec::new(), 0);
        for round in 1..=SCOUT_ROUNDS {
            let weights = |(genome, _): &(Genome, f32)| self.origin.clone().unwrap_or_else(|| voices.weights(genome));
            let contestants: Vec<_> = scouts.iter().map(weights).collect();
            let results = contest(context, &contestants, seed.nth(round), games).expect("each scout has a game");
            for ((_, total), score) in scouts.iter_mut().zip(&results) {
                *total += score.fitness() * score.0.len() as f32;
            }
            played += results[0].0.len();
            scores.extend(results);
            scouts.sort_by(|a, b| b.1.total_cmp(&a.1));
            let share = libm::powf(islands / count as f32, round as f32 / SCOUT_ROUNDS as f32);
            scouts.truncate((count as f32 * share).round() as usize);
            if scouts.len() == 1 {
                break;
            }
        }
        self.best = scouts[0].1 / played as f32;
        self.champion = self.origin.clone().unwrap_or_else(|| voices.weights(&scouts[0].0));
        self.clouds = scouts.into_iter().map(|(genome, _)| Cloud::around(genome)).collect();
        Generation::new(&scores, self.best, Some(self.champion.clone()))
    }

    fn breed(&mut self, context: &Context, heats: usize, seed: Seed) -> Generation {
        let (first, last) = if self.origin.is_some() { POLISHING } else { EXPLORING };
        let size = first * libm::powf(last / first, progress(context));
        let sizes = |cloud: &Cloud| step_sizes(&context.learners, &cloud.centre, size);
        let (random, each) = (&mut seed.named("genomes").stream(), heats * HEAT);
        let samples: Vec<_> =
            self.clouds.iter().flat_map(|cloud| cloud.sample(each / 2, &sizes(cloud), random)).collect();
        let voices = Voices::new(context);
        let scores = context.ground.play_all(samples.len(), |index| {
            let first = (index % each / HEAT) as u32 * HEAT_GAMES;
            trial(&voices.weights(&samples[index]), seed, first..first + HEAT_GAMES)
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
        let voices = Voices::new(context);
        let centres = self.clouds.iter().map(|cloud| voices.weights(&cloud.centre));
        let contestants: Vec<_> = centres.chain([self.champion.clone()]).chain(self.origin.clone()).collect();
        let scores = contest(context, &contestants, seed, games)?;
        let generation = Generation::new(&scores, 0.0, None);
        let order = ranking(&generation.scores);
        let (last, margin) = (scores.len() - 1, (DOUBTFUL_GAMES / context.budget as f32).min(2.0));
        let holds = self.origin.is_some() && !unseats(&scores[order[0]], &scores[last], margin);
        let winner = if holds { last } else { order[0] };
        let kept = libm::powf(ISLANDS as f32, 1.0 - progress(context) / SOLO).round().max(1.0) as usize;
        self.clouds = order.iter().filter_map(|&index| self.clouds.get(index)).take(kept).cloned().collect();
        (self.champion, self.best) = (contestants[winner].clone(), generation.scores[winner]);
        self.judged_at = context.played;
        Some(Generation { best: self.best, champion: Some(self.champion.clone()), ..generation })
    }
}

/// A step size for each weight of `genome`, where `size` is that of a weight between hidden neurons.
fn step_sizes(learners: &[Layer], mut genome: &[f32], size: f32) -> Vec<f32> {
    let mut sizes = Vec::new();
    for shape in learners.iter().map(Layer::shape) {
        let weights = genome.split_off(..shape.weights()).expect("a genome has all its layers' weights");
        sizes.extend(repeat_n(size * SENSE_STEP, shape.inputs * shape.hidden.0));
        sizes.extend(repeat_n(size, shape.hidden.0 * shape.hidden.1));
        for output in weights[shape.hidden_weights()..].chunks(shape.hidden.1) {
            let loudness = output.iter().fold(FAINTEST, |most, weight| most.max(weight.abs())).min(1.0);
            sizes.extend(repeat_n(size * OUTPUT_STEP * loudness, output.len()));
        }
    }
    sizes
}

/// Whether `rival` did better than `holder` in the same games, by more than `margin` standard errors.
fn unseats(rival: &Score, holder: &Score, margin: f32) -> bool {
    let leads = Summary::of(rival.0.iter().zip(&holder.0).map(|(ours, theirs)| ours.fitness - theirs.fitness));
    leads.mean * (leads.count as f64).sqrt() > f64::from(margin) * leads.deviation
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
