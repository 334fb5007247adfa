//! How to train.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Method {
    /// Our own search, which finds the best tanks
    #[default]
    Default,
    /// The paper's 1+1 strategy: each layer in turn, frozen once trained
    Paper,
    /// The 1+1 strategy twice round, the second time on the whole task
    Iterative,
    /// As iterative, but a layer is put back if retraining made it worse
    IterativeMemory,
    /// Each layer in turn, with several parents and many offspring
    MuPlusLambda,
    /// Duellists fight each other and a hall of fame, and never meet the scene's enemy
    Coevolve,
}

impl Method {
    /// Its name on the command line.
    pub fn name(self) -> String {
        self.as_value().get_name().into()
    }

    pub fn about(self) -> String {
        self.as_value().get_help().map(ToString::to_string).unwrap_or_default()
    }

    fn as_value(self) -> clap::builder::PossibleValue {
        clap::ValueEnum::to_possible_value(&self).expect("no method is hidden")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Training", default, deny_unknown_fields)]
pub struct Settings {
    pub method: Method,
    /// The budget for the whole run.
    pub games: u64,
    /// How many games score one candidate, in the paper's strategies.
    pub games_each: u32,
    /// The chance that a mutation changes any one weight.
    pub mutation_chance: f32,
    /// The standard deviation of a change.
    pub mutation_size: f32,
    /// μ and λ, for μ+λ and co-evolution.
    pub parents: usize,
    pub offspring: usize,
}

impl Settings {
    pub const GAMES: std::ops::RangeInclusive<u64> = 1000..=10_000_000_000;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Default,
            games: 250_000,
            games_each: 50,
            mutation_chance: 0.2,
            mutation_size: 1.0,
            parents: 8,
            offspring: 32,
        }
    }
}
