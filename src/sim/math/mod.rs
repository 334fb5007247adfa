//! Geometry, statistics and random numbers that give the same bits on every machine.
//!
//! Tank games are played many at a time with SIMD instructions, which apply one operation to a row of numbers. Each
//! position in that row is a *lane*, and holds one game.

pub(super) mod curves;
pub mod lanes;
pub mod plane;
pub mod random;
pub mod segment;
pub mod summary;
pub mod vectors;
pub(super) mod wide;
