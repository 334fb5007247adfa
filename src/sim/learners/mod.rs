//! Five reinforcement learners behind one trait, and the classic problems that test them.
//!
//! XCS and ZCS are learning classifier systems, AIS is an artificial immune system, and the two kinds of NQL are
//! Q-learning with neural networks. Each maps a few input bits to the payoff that it expects of each action.
//! [`Learner`] holds any of them.
//!
//! To add one, implement [`LearningAlgorithm`] in a new file and give it a line in the list below.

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

use crate::sim::math::Random;

/// What a kind of learner must do to be held in a [`Learner`].
pub trait LearningAlgorithm: Clone {
    /// All that it has learned, as a brain file holds it.
    type Memory: Serialize + DeserializeOwned;

    /// Makes a learner that knows nothing. It takes the settings that it uses, and any that it leaves are reported as
    /// mistakes.
    fn new(task: Dimensions, settings: &mut LearnerSettings, random: &mut Random) -> Self;

    /// The payoff that it expects of each action for this input.
    fn values(&self, input: Input) -> Values;

    /// Its own way to pick an action to try, if it has a better one than chance.
    fn explore(&self, _input: Input, _random: &mut Random) -> Option<ActionIndex> {
        None
    }

    /// Updates its estimates from one action and what came of it.
    fn learn(&mut self, experience: &Experience, random: &mut Random);

    /// Its classifiers, if it has any, in any order.
    fn rule_summaries(&self) -> Vec<RuleSummary> {
        Vec::new()
    }

    /// Exchanges all that the two know about one action.
    fn swap(&mut self, other: &mut Self, action: ActionIndex);

    /// Adds up to `count` random classifiers where there is room. They affect no choice until they have been tried.
    fn refill(&mut self, _count: usize, _random: &mut Random) {}

    /// Copies out all that it has learned.
    fn save(&self) -> Self::Memory;

    /// Replaces what it knows, or says why the memory does not fit its task.
    fn restore(&mut self, memory: Self::Memory) -> Result<(), String>;
}

mod ais;
mod nql;
mod xcs;
mod zcs;

list::list! {
    /// XCS, a classifier system whose classifiers compete on the accuracy of their predictions.
    Xcs(xcs::Xcs) = "xcs",
    /// ZCS, a classifier system whose classifiers compete on the payoff that they earn.
    Lcs(zcs::Zcs) = "lcs",
    /// An artificial immune network, which values an action by the nearest pattern that it remembers.
    Ais(ais::Ais) = "ais",
    /// Q-learning with a neural network for each action, each with one hidden layer.
    Nql(nql::Multilayer) = "nql",
    /// Q-learning with a weighted sum of the inputs for each action.
    NqlSimple(nql::Simple) = "nql-simple",
}

#[cfg(test)]
mod tests;
