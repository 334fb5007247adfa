//! The ground that a tank has covered.

use serde::{Deserialize, Serialize};

use crate::sim::math::Point;

/// Ground is counted in squares, and a side of the arena has this many.
pub const SIDE: usize = u16::BITS as usize;

/// A bit for each square of the arena that it has been in.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Trail([u16; SIDE]);

impl Trail {
    pub fn enter(&mut self, place: Point, arena: f32) {
        let square = |along: f32| ((along * (SIDE as f32 / arena)) as usize).min(SIDE - 1);
        self.0[square(place.y)] |= 1 << square(place.x);
    }

    pub fn share(&self) -> f32 {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as f32 / (SIDE * SIDE) as f32
    }
}
