//! Gene expression programming (Ferreira 2001), as Romero uses it to wire an animat's layers.
//!
//! A [`Gene`] is one rule, and a [`Chromosome`] a whole hierarchy. Both are plain numbers, which an [`Alphabet`] reads.

mod alphabet;
mod chromosome;
mod gene;
mod operators;
mod sentence;
mod spelling;

pub use alphabet::{Alphabet, Mode, SymbolType};
pub use chromosome::Chromosome;
pub use gene::{ExpressedGene, Gene, Locus};
pub use operators::{Operator, Rates};
pub use sentence::sentence;

#[cfg(test)]
mod tests;
