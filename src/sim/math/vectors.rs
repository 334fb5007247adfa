//! The choice of SIMD instructions, made at run time. It changes the speed, and never a result.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::wide::lane_count;

/// The widest instructions that a user allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimdCap {
    /// What every processor of its family has, which plays 16 games at once.
    Baseline,
    /// The 256-bit registers of x86, which play 32 games at once.
    Avx2,
    /// The 512-bit registers of x86, which play 64 games at once.
    Avx512,
}

impl SimdCap {
    /// Every cap, narrowest first.
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];

    /// The word that a user types to choose it.
    pub fn name(self) -> &'static str {
        ["baseline", "avx2", "avx512"][self as usize]
    }

    /// A line of help, where the name does not say it all.
    pub fn about(self) -> Option<&'static str> {
        (self == Self::Baseline).then_some("What every processor of this family has: SSE2, NEON or plain arithmetic")
    }
}

/// A set of SIMD instructions that this processor has. The default is the widest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(from = "usize", into = "usize")]
pub struct Vectors(pub(crate) Level);

impl Default for Vectors {
    fn default() -> Self {
        Self::up_to(SimdCap::Avx512)
    }
}

impl Vectors {
    /// The widest instructions that this processor has and the cap allows.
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

/// Vectors are sent as their number of lanes, on which the state of a game in mid-play depends.
impl From<Vectors> for usize {
    fn from(vectors: Vectors) -> Self {
        vectors.lanes()
    }
}

impl From<usize> for Vectors {
    fn from(lanes: usize) -> Self {
        SimdCap::ALL.into_iter().map(Self::up_to).rfind(|it| it.lanes() == lanes).unwrap_or_default()
    }
}
