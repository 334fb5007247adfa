//! Points in the plane, singly and in lanes. `y` grows downwards, so a positive angle is a turn to the right.

use std::ops::{Add, Mul, Sub};

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::lanes::PointLanes;
use super::wide::{Mask, Operand, Wide};

/// A place, an offset or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point<T = f32> {
    /// The coordinate that grows to the right.
    pub x: T,
    /// The coordinate that grows downwards.
    pub y: T,
}

/// A point for each lane, held in SIMD registers.
pub(crate) type WidePoint<S> = Point<Wide<S>>;

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Point<T> {
    /// The point that lies `x` to the right of the origin and `y` below it.
    #[inline(always)]
    pub const fn new(x: T, y: T) -> Self {
        Self { x, y }
    }

    /// The dot product. If `self` is a unit vector, this is how far ahead `other` lies.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y
    }

    /// The cross product. If `self` is a unit vector, this is how far to the right `other` lies.
    #[inline(always)]
    pub fn cross(self, other: Self) -> T {
        self.x * other.y - self.y * other.x
    }

    /// The square of its length, which is cheaper to compare than the length.
    #[inline(always)]
    pub fn squared(self) -> T {
        self.dot(self)
    }

    /// Rotates it by the angle of the unit vector `by`.
    #[inline(always)]
    pub fn turned(self, by: Self) -> Self {
        Self::new(self.x * by.x - self.y * by.y, self.y * by.x + self.x * by.y)
    }
}

impl Point {
    /// The unit vector at an angle from the x axis.
    pub fn at_degrees(degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
        Self::new(cos as f32, sin as f32)
    }

    /// Its angle from the x axis, from −180 to 180.
    pub fn degrees(self) -> f32 {
        libm::atan2f(self.y, self.x).to_degrees()
    }

    /// Its distance from the origin.
    #[inline(always)]
    pub fn length(self) -> f32 {
        self.squared().sqrt()
    }

    #[inline(always)]
    pub(crate) fn wide<S: Simd>(self, simd: S) -> WidePoint<S> {
        Point::new(self.x.wide(simd), self.y.wide(simd))
    }
}

impl From<(f32, f32)> for Point {
    #[inline(always)]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl PointLanes {
    #[inline(always)]
    pub(crate) fn wide<S: Simd>(&self, simd: S) -> WidePoint<S> {
        Point::new((&self.x).wide(simd), (&self.y).wide(simd))
    }
}

impl<S: Simd> WidePoint<S> {
    #[inline(always)]
    pub(crate) fn store(self, lanes: &mut PointLanes) {
        self.x.store(&mut lanes.x);
        self.y.store(&mut lanes.y);
    }

    #[inline(always)]
    pub(crate) fn store_where(self, mask: Mask<S>, lanes: &mut PointLanes) {
        self.x.store_where(mask, &mut lanes.x);
        self.y.store_where(mask, &mut lanes.y);
    }

    /// `self` where the mask holds, and `other` elsewhere.
    #[inline(always)]
    pub(crate) fn where_else(self, mask: Mask<S>, other: Self) -> Self {
        Self::new(mask.pick(self.x, other.x), mask.pick(self.y, other.y))
    }
}

impl<T: Add<Output = T>> Add for Point<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<T: Sub<Output = T>> Sub for Point<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<T: Mul<F, Output = T>, F: Copy> Mul<F> for Point<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: F) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
