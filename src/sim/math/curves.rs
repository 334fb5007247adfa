//! `tanh` and `atan2` from plain arithmetic, which is quick on lanes and rounds alike on every processor.

use fearless_simd::Simd;

use super::plane::WidePoint;
use super::wide::Wide;

/// A minimax rational fit, within 0.0001 of `tanh`. It is odd, so zero stays exactly zero.
#[inline(always)]
pub fn tanh<S: Simd>(x: Wide<S>) -> Wide<S> {
    const FLAT_BEYOND: f32 = 4.737_298;
    let x = x.min(FLAT_BEYOND).max(-FLAT_BEYOND);
    let square = x * x;
    x * ((square * 0.053_800_18 + 7.848_317) * square + 75.697_06) / ((square + 33.067_215) * square + 75.697_06)
}

/// The angle from a unit `heading` to `offset`, over 180°: right is positive. Within 0.00001.
#[inline(always)]
pub fn bearing<S: Simd>(heading: WidePoint<S>, offset: WidePoint<S>) -> Wide<S> {
    let (ahead, right) = (heading.dot(offset), heading.cross(offset));
    let (along, across) = (ahead.abs(), right.abs());
    let ratio = along.min(across) / along.max(across).max(1e-9);
    let square = ratio * ratio;
    let high_terms = (square * 0.006_634_94 - 0.027_105_6) * square + 0.057_346_17;
    let octant = ratio * ((high_terms * square - 0.105_139_21) * square + 0.318_267_33);
    let quadrant = across.above(along).pick(octant.subtracted_from(0.5), octant);
    let half = ahead.below(0.0).pick(quadrant.subtracted_from(1.0), quadrant);
    right.below(0.0).pick(-half, half)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::sim::math::{Lanes, Operand, Point};

    #[test]
    fn tanh_is_close_to_the_real_one() {
        let mut result = Lanes::default();
        for x in (-2000..=2000).map(|n| n as f32 / 100.0) {
            dispatch!(Level::new(), simd => tanh(x.wide(simd)).store(&mut result));
            assert!((result[0] - libm::tanhf(x)).abs() < 1e-4, "at {x}");
        }
    }

    #[test]
    fn a_bearing_is_the_angle_from_the_heading() {
        let mut result = Lanes::default();
        for degrees in (-179..=179).map(|n| n as f32) {
            let (heading, offset) = (Point::at_degrees(40.0), Point::at_degrees(40.0 + degrees) * 75.0);
            dispatch!(Level::new(), simd => bearing(heading.wide(simd), offset.wide(simd)).store(&mut result));
            assert!((result[0] - degrees / 180.0).abs() < 1e-5, "at {degrees}°");
        }
    }
}
