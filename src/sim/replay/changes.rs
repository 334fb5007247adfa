//! Many fresh games in which the hierarchy changes at set steps.

use super::{Agents, Evaluation, WatchedGame, WhatIf};
use crate::sim::animat;
use crate::sim::evolve::fresh_seed;
use crate::sim::math::Seed;
use crate::sim::peers;
use crate::sim::tank::arena::Arena;
use crate::sim::tank::{Evaluator, TankScore};

/// What-ifs in order, each with the step from which it holds.
pub type Changes = Vec<(u32, WhatIf)>;

impl Agents {
    /// As [`evaluate`](Self::evaluate), with each change made in every game that lasts until its step.
    pub fn evaluate_with(&self, changes: &Changes, seed: Seed, games: u32) -> Evaluation {
        match (self, &changes[..]) {
            (_, []) => self.evaluate(seed, games),
            (_, [(0, what_if)]) => self.altered(what_if).evaluate(seed, games),
            (Self::Tanks(evaluator), _) => {
                let firsts: Vec<_> = (0..games).step_by(evaluator.vectors.lanes()).collect();
                let scores = peers::map(firsts.len(), |it| play_together(evaluator, changes, seed, firsts[it]..games));
                scores.into_iter().collect::<TankScore>().into()
            }
            (Self::Animats(..), _) => {
                let play = |game| {
                    let mut watched = self.watch_game(seed, game as u32);
                    while !watched.is_over() {
                        due(changes, watched.steps()).into_iter().for_each(|what_if| watched.alter(what_if));
                        watched.step();
                    }
                    if let WatchedGame::Animats(watched) = watched {
                        watched.game.outcome()
                    } else {
                        unreachable!("they are animats")
                    }
                };
                animat::AnimatScore(peers::map(games as usize, play)).into()
            }
        }
    }
}

fn due(changes: &Changes, step: u32) -> Option<&WhatIf> {
    changes.iter().rfind(|(at, _)| *at == step).map(|(_, what_if)| what_if)
}

/// As many of the games as there are lanes. They start together, since all lanes share one hierarchy.
fn play_together(evaluator: &Evaluator, changes: &Changes, seed: Seed, games: std::ops::Range<u32>) -> TankScore {
    let (mut arena, mut workspace) =
        (Arena::new(evaluator.task.clone(), &evaluator.layers, evaluator.vectors), Default::default());
    arena.idle().iter().zip(games).for_each(|(lane, game)| arena.start(lane, fresh_seed(seed), game));
    let (lanes, mut step) = (arena.playing(), 0);
    while !arena.playing().is_empty() {
        if let Some(what_if) = due(changes, step) {
            arena.set_layers(&what_if.tank_layers(&evaluator.layers));
            arena.set_arbitration(what_if.arbitration.unwrap_or(evaluator.task.arbitration));
        }
        arena.step(&mut workspace);
        step += 1;
    }
    TankScore(lanes.iter().map(|lane| arena.outcome(lane)).collect())
}
