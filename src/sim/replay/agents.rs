//! A brain in a world, ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{ForcedAction, WatchedAnimats, WatchedGame, WatchedTanks, WhatIf};
use crate::sim::animat::{self, Game, Learning, Mind, World};
use crate::sim::evolve::fresh_seed;
use crate::sim::math::{Seed, Summary};
use crate::sim::tank::{Evaluator, TankScore, Task};

/// Brains in a world of either kind.
#[derive(Clone, Serialize, Deserialize)]
pub enum Agents {
    /// A task, and the agent's layers.
    Tanks(Evaluator),
    /// With a mind for each species.
    Animats(Arc<World>, Vec<Mind>),
}

/// How a brain did in some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// Game by game. An animat's is its lifetime.
    pub fitness: Vec<f32>,
    /// The share of the games that were a success, from 0 to 1.
    pub success_rate: f64,
}

impl Evaluation {
    /// The mean fitness, and how far it can be trusted.
    pub fn summary(&self) -> Summary {
        Summary::of(self.fitness.iter().copied())
    }
}

impl From<TankScore> for Evaluation {
    fn from(score: TankScore) -> Self {
        Self { fitness: score.0.iter().map(|game| game.fitness).collect(), success_rate: score.success_rate() }
    }
}

impl From<animat::AnimatScore> for Evaluation {
    fn from(score: animat::AnimatScore) -> Self {
        Self { fitness: score.0.iter().map(|game| game.lifetime).collect(), success_rate: score.success_rate() }
    }
}

impl Agents {
    /// The start of one of a seed's fresh games, counted from 0.
    pub fn watch_game(&self, seed: Seed, game: u32) -> WatchedGame {
        match self {
            Self::Tanks(evaluator) => WatchedGame::Tanks(WatchedTanks::new(evaluator, fresh_seed(seed), game).into()),
            Self::Animats(world, minds) => {
                let game = Game::of(world, minds, fresh_seed(seed).nth(game.into()), Learning::Off);
                WatchedGame::Animats(WatchedAnimats::new(game).into())
            }
        }
    }

    /// Plays the first of a seed's fresh games, as `eval` does, on all threads.
    pub fn evaluate(&self, seed: Seed, games: u32) -> Evaluation {
        match self {
            Self::Tanks(evaluator) => evaluator.play(fresh_seed(seed), games).into(),
            Self::Animats(world, minds) => animat::AnimatScore::of(world, minds, fresh_seed(seed), games).into(),
        }
    }

    /// As many games as take about a second at most, for a measure that somebody is waiting for.
    pub fn quick_games(&self) -> u32 {
        let (work, most) = match self {
            Self::Tanks(evaluator) => {
                let things = 1 + evaluator.task.obstacles.len() + evaluator.task.enemies.len() + evaluator.layers.len();
                (evaluator.task.rules.steps as usize * things / 200, 2000)
            }
            Self::Animats(world, _) => {
                (world.steps as usize * world.species.iter().map(|it| it.count).sum::<usize>(), 300)
            }
        };
        (3_000_000 / work.max(1)).clamp(4, most) as u32
    }

    /// The names of its layers from the top down, species by species.
    pub fn layers(&self) -> Vec<String> {
        match self {
            Self::Tanks(evaluator) => evaluator.layers.iter().map(|layer| layer.name.clone()).collect(),
            Self::Animats(world, minds) => (minds.iter().enumerate())
                .flat_map(|(species, mind)| mind.layers().iter().map(move |layer| world.layer_name(species, layer)))
                .collect(),
        }
    }

    /// What its layers can be forced to propose.
    pub fn actions(&self) -> [ForcedAction; 5] {
        let last = if matches!(self, Self::Tanks(_)) { ForcedAction::Fire } else { ForcedAction::Jump };
        [ForcedAction::Ahead, ForcedAction::Back, ForcedAction::Left, ForcedAction::Right, last]
    }

    /// What its fitness is. Among animats it is the first species', whoever is changed.
    pub fn measure(&self) -> String {
        if let Self::Animats(world, _) = self {
            format!("{:.12} life", world.species[0].name)
        } else {
            "fitness".into()
        }
    }

    /// What a success is, to follow "it".
    pub fn success_verb(&self) -> &'static str {
        if let Self::Tanks(evaluator) = self { evaluator.task.success_verb() } else { "survives" }
    }

    /// How many decimals its fitness is worth showing with.
    pub fn decimals(&self) -> usize {
        if matches!(self, Self::Tanks(_)) { 3 } else { 1 }
    }

    /// The same with a change made, and nobody at the keyboard.
    pub fn altered(&self, what_if: &WhatIf) -> Self {
        // A brain may have a layer of its own by the keyboard's name.
        let what_if = &WhatIf { muted: what_if.muted.clone(), ..what_if.without_you() };
        match self {
            Self::Tanks(evaluator) => {
                let arbitration = what_if.arbitration.unwrap_or(evaluator.task.arbitration);
                let task = Task { arbitration, ..Task::clone(&evaluator.task) };
                Self::Tanks(Evaluator::new(task.into(), what_if.tank_layers(&evaluator.layers), evaluator.vectors))
            }
            Self::Animats(world, minds) => {
                let alter = |(species, mind)| what_if.mind(mind, |layer| world.layer_name(species, layer), false);
                Self::Animats(world.clone(), minds.iter().enumerate().map(alter).collect())
            }
        }
    }
}
