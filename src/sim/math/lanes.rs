//! Storage for many games at once: one value, or one bit, for each lane.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Not};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::plane::Point;

/// The widest instructions have this many lanes. Narrower ones use the first few.
pub const MAX_LANES: usize = 64;

/// A value for each lane, aligned so that it loads straight into registers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Lanes<T = f32>(pub [T; MAX_LANES]);

impl<T: Copy> Lanes<T> {
    /// Puts the same value in every lane.
    pub fn all(value: T) -> Self {
        Self([value; MAX_LANES])
    }
}

impl<T: Copy + Default> Default for Lanes<T> {
    fn default() -> Self {
        Self::all(T::default())
    }
}

// serde derives these only for arrays of up to 32.
impl<T: Serialize> Serialize for Lanes<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lanes<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer)?.try_into().map(Self).map_err(|_| de::Error::custom("a lane is missing"))
    }
}

impl<T> Index<usize> for Lanes<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, lane: usize) -> &T {
        &self.0[lane]
    }
}

impl<T> IndexMut<usize> for Lanes<T> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut T {
        &mut self.0[lane]
    }
}

/// A place or a direction in each lane.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PointLanes {
    /// The coordinate that grows to the right.
    pub x: Lanes,
    /// The coordinate that grows downwards.
    pub y: Lanes,
}

impl PointLanes {
    /// Reads the point of one lane.
    pub fn get(&self, lane: usize) -> Point {
        Point::new(self.x[lane], self.y[lane])
    }

    /// Replaces the point of one lane.
    pub fn set(&mut self, lane: usize, point: Point) {
        (self.x[lane], self.y[lane]) = (point.x, point.y);
    }
}

/// The lanes in which something holds. Iterating gives their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneSet(pub u64);

impl LaneSet {
    /// The set that holds no lane.
    pub const NONE: Self = Self(0);

    /// The lanes `0..count`, where `count` is from 1 to [`MAX_LANES`].
    pub fn first(count: usize) -> Self {
        Self(u64::MAX >> (MAX_LANES - count))
    }

    /// Whether it holds no lane.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds this lane.
    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    /// Adds a lane if `holds`, and otherwise removes it.
    #[inline(always)]
    pub fn set(&mut self, lane: usize, holds: bool) {
        self.0 = self.0 & !(1 << lane) | u64::from(holds) << lane;
    }

    /// The numbers of its lanes, lowest first.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lane = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lane)
        })
    }
}

macro_rules! set_operator {
    ($Trait:ident $method:ident, $Assign:ident $assign:ident) => {
        impl $Trait for LaneSet {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $Assign for LaneSet {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}
set_operator!(BitAnd bitand, BitAndAssign bitand_assign);
set_operator!(BitOr bitor, BitOrAssign bitor_assign);

impl Not for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
