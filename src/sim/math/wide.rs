//! Numbers in registers, one for each lane, that read like scalars.
//!
//! Code that uses them must be `#[inline(always)]` all the way up to its `dispatch!`, and must not put them in
//! closures: a function that is not inlined loses the vector instructions, and runs ten times slower.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::prelude::*;

use super::lanes::{LaneSet, Lanes};

/// Each operation runs on this many registers, so that one's latency hides behind the others' work.
const REGISTERS: usize = 4;

macro_rules! each {
    ($index:ident => $value:expr) => {
        each!($index => $value; 0 1 2 3)
    };
    ($index:ident => $value:expr; $($n:literal)*) => {
        [$({ let $index: usize = $n; $value }),*]
    };
}

/// How many games these instructions play at once.
#[inline(always)]
pub fn lane_count<S: Simd>(_: S) -> usize {
    REGISTERS * S::f32s::LEN
}

#[inline(always)]
fn part<S: Simd>(register: usize) -> std::ops::Range<usize> {
    register * S::f32s::LEN..(register + 1) * S::f32s::LEN
}

/// A number for each lane, held in SIMD registers.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>([S::f32s; REGISTERS]);

/// The result of comparing in each lane. Were it small enough, the compiler would pack it into an integer.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Mask<S: Simd>([S::mask32s; REGISTERS]);

/// Whatever can stand on the right of an operator: a `Wide`, stored lanes, or one number for all lanes.
pub trait Operand<S: Simd>: Copy {
    fn wide(self, simd: S) -> Wide<S>;
}

impl<S: Simd> Operand<S> for Wide<S> {
    #[inline(always)]
    fn wide(self, _: S) -> Self {
        self
    }
}

impl<S: Simd> Operand<S> for f32 {
    #[inline(always)]
    fn wide(self, simd: S) -> Wide<S> {
        Wide([S::f32s::splat(simd, self); REGISTERS])
    }
}

impl<S: Simd> Operand<S> for &Lanes {
    #[inline(always)]
    fn wide(self, simd: S) -> Wide<S> {
        Wide(each!(i => S::f32s::from_slice(simd, &self.0[part::<S>(i)])))
    }
}

macro_rules! binary {
    ($($visibility:vis fn $name:ident = $method:ident -> $Output:ident;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self, other: impl Operand<S>) -> $Output<S> {
            let other = other.wide(self.simd());
            $Output(each!(i => self.0[i].$method(other.0[i])))
        }
    )*};
}

/// WebAssembly's `min` and `max` take eight or more instructions on x86. With their operands swapped, its `pmin` and
/// `pmax` are x86's own.
#[cfg(target_family = "wasm")]
macro_rules! swapped {
    ($($visibility:vis fn $name:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self, other: impl Operand<S>) -> Self {
            use fearless_simd::f32x4;
            let (simd, other) = (self.simd(), other.wide(self.simd()));
            Self(each!(i => {
                let (a, b) = (f32x4::from_slice(simd, self.0[i].as_slice()), f32x4::from_slice(simd, other.0[i].as_slice()));
                let result: f32x4<S> = std::arch::wasm32::$instruction(b.into(), a.into()).simd_into(simd);
                S::f32s::from_slice(simd, result.as_slice())
            }))
        }
    )*};
}

impl<S: Simd> Wide<S> {
    #[cfg(target_family = "wasm")]
    swapped! {
        pub fn min = f32x4_pmin;
        pub fn max = f32x4_pmax;
    }

    #[cfg(not(target_family = "wasm"))]
    binary! {
        pub fn min = min -> Wide;
        pub fn max = max -> Wide;
    }

    binary! {
        pub fn below = simd_lt -> Mask;
        pub fn above = simd_gt -> Mask;
        pub fn at_most = simd_le -> Mask;
        pub fn at_least = simd_ge -> Mask;
        pub fn is_not = simd_ne -> Mask;
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0[0].token()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(each!(i => self.0[i].abs()))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(each!(i => self.0[i].sqrt()))
    }

    /// `other - self`.
    #[inline(always)]
    pub fn subtracted_from(self, other: impl Operand<S>) -> Self {
        other.wide(self.simd()) - self
    }

    #[inline(always)]
    pub fn store(self, lanes: &mut Lanes) {
        each!(i => self.0[i].store_slice(&mut lanes.0[part::<S>(i)]));
    }

    #[inline(always)]
    pub fn store_where(self, mask: Mask<S>, lanes: &mut Lanes) {
        mask.pick(self, &*lanes).store(lanes);
    }

    /// Advances a xorshift generator in each lane, and gives numbers in 0..1. No state may be zero.
    #[inline(always)]
    pub fn uniform(simd: S, states: &mut Lanes<u32>) -> Self {
        let bits = Self(each!(i => {
            let states = &mut states.0[part::<S>(i)];
            let mut state = S::u32s::from_slice(simd, states);
            state ^= state << 13;
            state ^= state >> 17;
            state ^= state << 5;
            state.store_slice(states);
            (state >> 8).cast_signed().to_float()
        }));
        bits * (1.0 / (1 << 24) as f32)
    }
}

macro_rules! operator {
    ($($Trait:ident $method:ident),*) => {$(
        impl<S: Simd, T: Operand<S>> $Trait<T> for Wide<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = other.wide(self.simd());
                Self(each!(i => self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
operator!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Wide<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(i => -self.0[i]))
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn of(simd: S, set: LaneSet) -> Self {
        Self(each!(i => S::mask32s::from_bitmask(simd, set.0 >> part::<S>(i).start)))
    }

    #[inline(always)]
    pub fn lanes(self) -> LaneSet {
        let [a, b, c, d] = each!(i => self.0[i].to_bitmask() << part::<S>(i).start);
        LaneSet(a | b | c | d)
    }

    #[inline(always)]
    pub fn pick(self, if_so: impl Operand<S>, if_not: impl Operand<S>) -> Wide<S> {
        let simd = self.0[0].token();
        let (if_so, if_not) = (if_so.wide(simd), if_not.wide(simd));
        Wide(each!(i => self.0[i].select(if_so.0[i], if_not.0[i])))
    }
}

macro_rules! logic {
    ($($Trait:ident $method:ident),*) => {$(
        impl<S: Simd> $Trait for Mask<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each!(i => self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
logic!(BitAnd bitand, BitOr bitor);

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(i => !self.0[i]))
    }
}
