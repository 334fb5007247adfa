//! Arithmetic that gives the same bits on every machine.

pub mod curves;
pub mod lanes;
pub mod plane;
pub mod random;
pub mod segment;
pub mod summary;
pub mod vectors;
pub mod wide;
