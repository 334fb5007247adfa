//! The two worlds and what trains them. It knows no file, clock, command line or picture.

pub mod animat;
pub mod evolve;
pub mod gep;
pub mod learners;
pub mod math;
pub mod network;
pub mod replay;
pub mod subsumption;
pub mod tank;
