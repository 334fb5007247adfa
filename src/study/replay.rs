//! Many fresh games in which the hierarchy changes at set steps.

use rayon::prelude::*;

use super::{Cast, Marks, Take, WhatIf};
use crate::animat;
use crate::evolve::fresh_seed;
use crate::math::random::Seed;
use crate::tank::arena::Arena;
use crate::tank::trials::{Ground, Score};

/// What-ifs in order, each with the step from which it holds.
pub type Changes = Vec<(u32, WhatIf)>;

impl Cast {
    /// As [`trial`](Self::trial), with each change made in every game that lasts until its step.
    pub fn trial_with(&self, changes: &Changes, seed: Seed, games: u32) -> Marks {
        match (self, &changes[..]) {
            (_, []) => self.trial(seed, games),
            (_, [(0, what_if)]) => self.altered(what_if).trial(seed, games),
            (Self::Tanks(ground), _) => {
                let firsts: Vec<_> = (0..games).step_by(ground.vectors.lanes()).collect();
                let scores: Vec<_> =
                    firsts.into_par_iter().map(|first| abreast(ground, changes, seed, first..games)).collect();
                scores.into_iter().collect::<Score>().into()
            }
            (Self::Animats(..), _) => {
                let play = |game| {
                    let mut take = self.take(seed, game);
                    while !take.is_over() {
                        due(changes, take.steps()).into_iter().for_each(|what_if| take.alter(what_if));
                        take.step();
                    }
                    if let Take::Animats(take) = take {
                        take.game.fates()
                    } else {
                        unreachable!("the cast has animats")
                    }
                };
                animat::Score((0..games).into_par_iter().map(play).collect()).into()
            }
        }
    }
}

fn due(changes: &Changes, step: u32) -> Option<&WhatIf> {
    changes.iter().rfind(|(at, _)| *at == step).map(|(_, what_if)| what_if)
}

/// As many of the games as there are lanes. They start together, since all lanes share one hierarchy.
fn abreast(ground: &Ground, changes: &Changes, seed: Seed, games: std::ops::Range<u32>) -> Score {
    let (mut arena, mut workspace) =
        (Arena::new(ground.task.clone(), &ground.layers, ground.vectors), Default::default());
    arena.idle().iter().zip(games).for_each(|(lane, game)| arena.start(lane, fresh_seed(seed), game));
    let (lanes, mut step) = (arena.playing(), 0);
    while !arena.playing().is_empty() {
        if let Some(what_if) = due(changes, step) {
            arena.set_layers(&what_if.tank_layers(&ground.layers));
            arena.set_arbitration(what_if.arbitration.unwrap_or(ground.task.arbitration));
        }
        arena.step(&mut workspace);
        step += 1;
    }
    Score(lanes.iter().map(|lane| arena.outcome(lane)).collect())
}
