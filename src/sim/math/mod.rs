//! Geometry, statistics and random numbers that give the same bits on every machine.
//!
//! Tank games are played many at a time with SIMD instructions, which apply one operation to a row of numbers. Each
//! position in that row is a *lane*, and holds one game.

mod curves;
mod lanes;
mod plane;
mod random;
mod segment;
mod summary;
mod vectors;
mod wide;

pub(super) use curves::{bearing, tanh};
pub use lanes::{LaneSet, Lanes, MAX_LANES, PointLanes};
pub use plane::Point;
pub(super) use plane::WidePoint;
pub use random::{Random, Seed};
pub use segment::Segment;
pub use summary::Summary;
pub use vectors::{SimdCap, Vectors};
pub(super) use wide::{Mask, Operand, Wide};
