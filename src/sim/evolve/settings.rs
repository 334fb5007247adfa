//! The methods that train tanks, and their parameters.

use serde::{Deserialize, Serialize};

/// An algorithm that trains a tank's networks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// A genetic algorithm that keeps an archive of unlike brains, as MAP-Elites does.
    #[default]
    Default,
    /// The (1+1) evolution strategy of Thompson et al., which trains one layer at a time from the bottom up.
    Paper,
    /// The paper's method, and then each layer once more on the whole task.
    Iterative,
    /// The iterative method, which undoes a second training that lowered the fitness.
    IterativeMemory,
    /// A (μ+λ) evolution strategy, which trains one layer at a time.
    MuPlusLambda,
    /// Competitive co-evolution with a hall of fame, for duels only.
    Coevolve,
}

impl Method {
    /// Every method, in the order in which menus list them.
    pub const ALL: [Self; 6] =
        [Self::Default, Self::Paper, Self::Iterative, Self::IterativeMemory, Self::MuPlusLambda, Self::Coevolve];

    /// The word that a user types to choose it.
    pub fn name(self) -> &'static str {
        ["default", "paper", "iterative", "iterative-memory", "mu-plus-lambda", "coevolve"][self as usize]
    }

    /// A line of help for menus and the command line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Default => "A genetic algorithm with an archive, which finds the best tanks",
            Self::Paper => "The paper's 1+1 strategy: each layer in turn, frozen once trained",
            Self::Iterative => "The 1+1 strategy twice round, the second time on the whole task",
            Self::IterativeMemory => "As iterative, but a layer is put back if retraining made it worse",
            Self::MuPlusLambda => "Each layer in turn, with several parents and many offspring",
            Self::Coevolve => "Duellists fight each other and a hall of fame, and never meet the scene's enemy",
        }
    }

    /// Its parameters, unless a scene says otherwise.
    pub fn breeding(self) -> Breeding {
        match self {
            Self::Default => {
                Breeding { mutation_chance: 0.3, mutation_size: 0.5, crossover: 0.1, parents: 16, offspring: 384 }
            }
            _ => Breeding { mutation_chance: 0.2, mutation_size: 1.0, crossover: 0.0, parents: 8, offspring: 32 },
        }
    }

    /// Whether a field of [`TrainingSettings`] has no effect on it.
    pub fn ignores(self, setting: &str) -> bool {
        match self {
            Self::Default | Self::Coevolve => setting == "games_each",
            Self::Paper | Self::Iterative | Self::IterativeMemory => {
                ["crossover", "parents", "offspring"].contains(&setting)
            }
            Self::MuPlusLambda => false,
        }
    }
}

/// The `training` section of a tank scene. A parameter that is `None` takes the method's own default.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Training", default, deny_unknown_fields)]
pub struct TrainingSettings {
    /// The algorithm that searches for weights.
    pub method: Method,
    /// The budget for the whole run.
    pub games: u64,
    /// How many games score one candidate, in the paper's strategies.
    pub games_each: u32,
    /// Overrides [`Breeding::mutation_chance`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutation_chance: Option<f32>,
    /// Overrides [`Breeding::mutation_size`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutation_size: Option<f32>,
    /// Overrides [`Breeding::crossover`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crossover: Option<f32>,
    /// Overrides [`Breeding::parents`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parents: Option<usize>,
    /// Overrides [`Breeding::offspring`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offspring: Option<usize>,
}

/// How one generation makes the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breeding {
    /// The chance that a mutation changes any one weight.
    pub mutation_chance: f32,
    /// The standard deviation of a change.
    pub mutation_size: f32,
    /// The chance that a child takes weights from a second parent.
    pub crossover: f32,
    /// How many survive each generation: μ.
    pub parents: usize,
    /// How many children they have in all: λ.
    pub offspring: usize,
}

impl TrainingSettings {
    /// The budgets that a user may ask for.
    pub const GAMES: std::ops::RangeInclusive<u64> = 1000..=10_000_000_000;

    /// The values in force: those that are stated, and otherwise the method's.
    pub fn breeding(&self) -> Breeding {
        let usual = self.method.breeding();
        Breeding {
            mutation_chance: self.mutation_chance.unwrap_or(usual.mutation_chance),
            mutation_size: self.mutation_size.unwrap_or(usual.mutation_size),
            crossover: self.crossover.unwrap_or(usual.crossover),
            parents: self.parents.unwrap_or(usual.parents),
            offspring: self.offspring.unwrap_or(usual.offspring),
        }
    }
}

impl Default for TrainingSettings {
    fn default() -> Self {
        Self {
            method: Method::Default,
            games: 250_000,
            games_each: 50,
            mutation_chance: None,
            mutation_size: None,
            crossover: None,
            parents: None,
            offspring: None,
        }
    }
}
