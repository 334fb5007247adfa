//! The learners' settings. Whatever is left out is chosen by the learner from the size of its task.

use std::ops::RangeInclusive;

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

/// A setting that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{name}` {problem}")]
pub struct BadSetting {
    /// The setting's name, as a file spells it.
    pub name: &'static str,
    /// What is wrong, in words that follow the name.
    pub problem: String,
}

fn within<T: PartialOrd + std::fmt::Display>(
    name: &'static str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), BadSetting> {
    match value.filter(|value| !range.contains(value)) {
        Some(value) => {
            let problem = format!("must be from {} to {}, and is {value}", range.start(), range.end());
            Err(BadSetting { name, problem })
        }
        None => Ok(()),
    }
}

macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $range:expr,)*) => {
        /// The parameters of a learner. Each kind uses some of them, and chooses those that are `None` itself.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[serde(rename = "Settings")]
        pub struct LearnerSettings {
            $($(#[$doc])* pub $name: Option<$type>,)*
        }

        /// A file leaves out those that are `None`. Peers send fields without their names, and so need them all.
        impl Serialize for LearnerSettings {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let all = !serializer.is_human_readable();
                let count = 0 $(+ usize::from(all || self.$name.is_some()))*;
                let mut fields = serializer.serialize_struct("Settings", count)?;
                $(if all || self.$name.is_some() {
                    fields.serialize_field(stringify!($name), &self.$name)?;
                })*
                fields.end()
            }
        }

        impl LearnerSettings {
            /// Refuses the first setting that is out of its range.
            pub fn check(&self) -> Result<(), BadSetting> {
                $(within(stringify!($name), self.$name, $range)?;)*
                Ok(())
            }

            /// The name of the first setting that has a value.
            pub(super) fn first_given(&self) -> Option<&'static str> {
                [$(self.$name.map(|_| stringify!($name))),*].into_iter().flatten().next()
            }
        }
    };
}

settings! {
    /// The format of a settings file.
    version: u32 = 1..=1,
    /// N: the most rules or antibodies, counting copies.
    rules: u32 = 16..=100_000,
    /// β: how far an estimate moves towards each new payoff.
    learning_rate: f32 = 0.0..=1.0,
    /// γ: what a reward is worth for each step that it lies in the future.
    discount: f32 = 0.0..=1.0,
    /// The share of an exploring trial's steps that explore.
    exploration: f32 = 0.0..=1.0,
    /// P#: the chance that a new rule ignores an input.
    dont_care: f32 = 0.0..=1.0,
    /// ε0: a prediction this close is accurate.
    tolerance: f32 = 0.000_001..=1.0,
    /// θGA in XCS, 2/ρ in ZCS: steps between breedings.
    breeding_period: u32 = 1..=1_000_000,
    /// χ: the chance that two children exchange parts of their conditions.
    crossover: f32 = 0.0..=1.0,
    /// μ: the chance that each symbol of a child changes.
    mutation: f32 = 0.0..=1.0,
    /// The share of a niche that competes to be a parent; 0 selects by roulette.
    tournament: f32 = 0.0..=1.0,
    /// Whether an accurate parent absorbs a child that is less general.
    parent_subsumption: bool = false..=true,
    /// Whether an accurate rule absorbs the less general rules of its action set.
    set_subsumption: bool = false..=true,
    /// Whether a rule's prediction moves in proportion to its share of its set's fitness.
    gradient: bool = false..=true,
    /// τ: the share of strength lost by rules that match and are not followed.
    tax: f32 = 0.0..=1.0,
    /// How many clones a stimulated antibody makes.
    clones: u32 = 1..=1000,
    /// Hidden neurons in each action's network.
    hidden: u32 = 1..=64,
}
