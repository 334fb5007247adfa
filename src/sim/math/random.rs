//! Seeded random streams. Each piece of work derives its own, so the order of work changes no result.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

/// A generator whose output is fixed across platforms and releases of `rand`.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// Names a random stream, and a tree of unrelated streams below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of the `index`th of many like things, such as games.
    pub fn nth(self, index: u64) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), self.scrambled()))
    }

    /// The seed for one purpose, such as `"mutation"`.
    pub fn named(self, purpose: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64_with_seed(purpose.as_bytes(), self.scrambled()))
    }

    /// Starts a generator, which always gives the same numbers for this seed.
    pub fn stream(self) -> Random {
        Random::seed_from_u64(self.0)
    }

    /// Users pick neighbouring seeds, and the hash only adds its seed to short inputs.
    fn scrambled(self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes())
    }
}

impl std::fmt::Display for Seed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn neighbouring_seeds_share_no_streams() {
        let children: HashSet<_> = (0..100).flat_map(|seed| (0..100).map(move |index| Seed(seed).nth(index))).collect();
        assert_eq!(children.len(), 10_000);
    }
}
