//! A brain in a world, ready to play.

use std::sync::Arc;

use super::{AnimatTake, Deed, Take, TankTake, WhatIf};
use crate::animat::{self, Game, Learning, Mind, World};
use crate::evolve::fresh_seed;
use crate::files::{Flaw, ensure, suggest};
use crate::math::random::Seed;
use crate::math::summary::Summary;
use crate::subsumption::YOU;
use crate::tank::Task;
use crate::tank::trials::{Ground, Score};

#[derive(Clone)]
pub enum Cast {
    Tanks(Ground),
    /// With a mind for each species.
    Animats(Arc<World>, Vec<Mind>),
}

/// How a brain did in some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// Game by game. An animat's is its lifetime.
    pub fitness: Vec<f32>,
    pub success_rate: f64,
}

impl Marks {
    pub fn summary(&self) -> Summary {
        Summary::of(self.fitness.iter().copied())
    }
}

impl From<Score> for Marks {
    fn from(score: Score) -> Self {
        Self { fitness: score.0.iter().map(|game| game.fitness).collect(), success_rate: score.success_rate() }
    }
}

impl From<animat::Score> for Marks {
    fn from(score: animat::Score) -> Self {
        Self { fitness: score.0.iter().map(|game| game.lifetime).collect(), success_rate: score.success_rate() }
    }
}

impl Cast {
    /// The start of one of a seed's fresh games, counted from 0.
    pub fn take(&self, seed: Seed, game: u32) -> Take {
        match self {
            Self::Tanks(ground) => Take::Tanks(TankTake::new(ground, fresh_seed(seed), game).into()),
            Self::Animats(world, minds) => {
                let game = Game::of(world, minds, fresh_seed(seed).nth(game.into()), Learning::Off);
                Take::Animats(AnimatTake::new(game).into())
            }
        }
    }

    /// Plays the first of a seed's fresh games, as `eval` does, on all threads.
    pub fn trial(&self, seed: Seed, games: u32) -> Marks {
        match self {
            Self::Tanks(ground) => ground.play(fresh_seed(seed), games).into(),
            Self::Animats(world, minds) => animat::Score::of(world, minds, fresh_seed(seed), games).into(),
        }
    }

    /// As many games as take about a second at most, for a measure that somebody is waiting for.
    pub fn quick_games(&self) -> u32 {
        let (work, most) = match self {
            Self::Tanks(ground) => {
                let things = 1 + ground.task.obstacles.len() + ground.task.enemies.len() + ground.layers.len();
                (ground.task.rules.steps as usize * things / 200, 2000)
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
            Self::Tanks(ground) => ground.layers.iter().map(|layer| layer.name.clone()).collect(),
            Self::Animats(world, minds) => (minds.iter().enumerate())
                .flat_map(|(species, mind)| mind.layers().iter().map(move |layer| world.layer_name(species, layer)))
                .collect(),
        }
    }

    /// What its layers can be forced to propose.
    pub fn deeds(&self) -> [Deed; 5] {
        let last = if matches!(self, Self::Tanks(_)) { Deed::Fire } else { Deed::Jump };
        [Deed::Ahead, Deed::Back, Deed::Left, Deed::Right, last]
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
    pub fn feat(&self) -> &'static str {
        if let Self::Tanks(ground) = self { ground.task.feat() } else { "survives" }
    }

    /// How many decimals its fitness is worth showing with.
    pub fn decimals(&self) -> usize {
        if matches!(self, Self::Tanks(_)) { 3 } else { 1 }
    }

    pub fn check(&self, what_if: &WhatIf) -> Result<(), Flaw> {
        let layers = self.layers();
        if let Some(name) = what_if.names().find(|name| !layers.contains(name) && *name != YOU) {
            let hint = suggest(name, layers.iter().map(String::as_str));
            return Err(Flaw::new("", format_args!("there is no layer `{name}`; {hint}")));
        }
        if let Some(deed) = what_if.forced.values().flatten().find(|deed| !self.deeds().contains(deed)) {
            return Err(Flaw::new("forced", format_args!("no layer can propose {deed:?} in this world")));
        }
        let suits = what_if.arbitration.is_none() || matches!(self, Self::Tanks(_));
        ensure(suits, "arbitration", "only tanks have a choice of arbitration")
    }

    /// The same with a change made, and nobody at the keyboard.
    pub fn altered(&self, what_if: &WhatIf) -> Self {
        let what_if = &what_if.without_you();
        match self {
            Self::Tanks(ground) => {
                let arbitration = what_if.arbitration.unwrap_or(ground.task.arbitration);
                let task = Task { arbitration, ..Task::clone(&ground.task) };
                Self::Tanks(Ground::new(task.into(), what_if.tank_layers(&ground.layers), ground.vectors))
            }
            Self::Animats(world, minds) => {
                let alter = |(species, mind)| what_if.mind(mind, |layer| world.layer_name(species, layer), false);
                Self::Animats(world.clone(), minds.iter().enumerate().map(alter).collect())
            }
        }
    }
}
