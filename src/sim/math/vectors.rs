//! The choice of vector instructions, made at run time.

use fearless_simd::{Level, dispatch};

use super::wide::lane_count;

/// The widest instructions that a user allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum SimdCap {
    /// What every processor of this family has: SSE2, NEON or plain arithmetic
    Baseline,
    Avx2,
    Avx512,
}

/// Vector instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors(pub(crate) Level);

impl Default for Vectors {
    fn default() -> Self {
        Self::up_to(SimdCap::Avx512)
    }
}

impl Vectors {
    pub fn up_to(cap: SimdCap) -> Self {
        let best = Level::new();
        Self(match cap {
            SimdCap::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            SimdCap::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        })
    }

    /// How many games are played at once.
    pub fn lanes(self) -> usize {
        dispatch!(self.0, simd => lane_count(simd))
    }
}
