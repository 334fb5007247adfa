//! Five ways of learning which action pays, behind one trait, and the classic problems that test them.
//!
//! To add a learner, implement [`LearningAlgorithm`] in a new file and give it a line in the list below.

mod classifier_set;
mod condition;
mod experience;
mod learner;
mod list;
pub mod problems;
mod settings;

pub use condition::TernaryCondition;
pub use experience::{ActionIndex, Dimensions, Experience, Input, MAX_ACTIONS, MAX_INPUTS, RuleSummary, Values};
pub use learner::Learner;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use settings::{BadSetting, LearnerSettings};

use crate::sim::math::random::Random;

/// What every learner can do.
pub trait LearningAlgorithm: Clone {
    /// All that it has learned, as a brain file holds it.
    type Memory: Serialize + DeserializeOwned;

    /// Takes the settings that it uses. Any that it leaves are reported as mistakes.
    fn new(task: Dimensions, settings: &mut LearnerSettings, random: &mut Random) -> Self;

    fn values(&self, input: Input) -> Values;

    /// Its own way to pick an action to try, if it has a better one than chance.
    fn explore(&self, _input: Input, _random: &mut Random) -> Option<ActionIndex> {
        None
    }

    fn learn(&mut self, experience: &Experience, random: &mut Random);

    /// Its rules, if it has any, in any order.
    fn rule_summaries(&self) -> Vec<RuleSummary> {
        Vec::new()
    }

    /// Exchanges all that the two know about one action.
    fn swap(&mut self, other: &mut Self, action: ActionIndex);

    /// Adds up to `count` random rules where there is room. They have no say until they are tried.
    fn refill(&mut self, _count: usize, _random: &mut Random) {}

    fn save(&self) -> Self::Memory;

    /// Replaces what it knows, or says why the memory does not fit its task.
    fn restore(&mut self, memory: Self::Memory) -> Result<(), String>;
}

mod ais;
mod nql;
mod xcs;
mod zcs;

list::list! {
    Xcs(xcs::Xcs) = "xcs",
    Lcs(zcs::Zcs) = "lcs",
    Ais(ais::Ais) = "ais",
    Nql(nql::Multilayer) = "nql",
    NqlSimple(nql::Simple) = "nql-simple",
}

#[cfg(test)]
mod tests;
