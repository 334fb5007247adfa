//! The rules by which layers inhibit and suppress each other, in the paper's notation.
//!
//! A [`Tree`] is any expression, as it is typed or as a gene decodes. A [`Wiring`] is a mind's trees once their types
//! are checked and their names are looked up.

mod arbitration;
mod notation;
mod tree;
mod wiring;

pub use arbitration::{Ruling, Timers};
use serde::{Deserialize, Serialize};
pub use tree::{Function, Symbol, Tree};
pub use wiring::{RuleWire, WireKind, Wiring};

/// A mind has at most this many rules, so that a set of them fits the bits of a `u32`.
pub const MAX_RULES: usize = 32;
/// The most steps for which one match holds.
pub const MAX_TIMER: u8 = 8;

/// Says when one of an animat's layers inhibits or suppresses another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Its condition and its effect, such as `IFOBJECT(hunter, INHIBIT(escape, food))`.
    #[serde(rename = "rule")]
    pub tree: Tree,
    /// For how many steps a match holds, counting its own.
    #[serde(default = "one_step")]
    pub timer: u8,
}

fn one_step() -> u8 {
    1
}

/// Why a rule cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct RuleError {
    /// The number of the rule, from 0.
    pub rule: usize,
    /// What is wrong with it, in words for the user.
    pub problem: String,
}
