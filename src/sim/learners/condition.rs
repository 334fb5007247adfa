//! The conditions of classifiers, and the random choices that breed them.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Input, MAX_INPUTS};
use crate::sim::math::Random;

/// A pattern over the input bits, such as `10##1`, in which `#` matches either value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Condition", try_from = "String", into = "String")]
pub struct TernaryCondition {
    /// The inputs that it tests.
    pub(super) care: Input,
    /// What they must be; zero elsewhere.
    pub(super) bits: Input,
    width: u8,
}

impl TernaryCondition {
    /// The condition that matches this input alone.
    pub fn exactly(input: Input, width: usize) -> Self {
        let care = Input::MAX >> (MAX_INPUTS - width);
        Self { care, bits: input & care, width: width as u8 }
    }

    /// Matches this input, ignoring each bit with the given chance.
    pub(super) fn covering(input: Input, width: usize, dont_care: f32, random: &mut Random) -> Self {
        Self::exactly(input, width).toggled(random_bits(width, dont_care, random), input)
    }

    /// How many input bits it is written over.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// Whether every bit that it tests has the value that it asks for.
    pub fn matches(self, input: Input) -> bool {
        input & self.care == self.bits
    }

    /// What it asks of one input, if anything.
    pub fn requires(self, index: usize) -> Option<bool> {
        (self.care >> index & 1 == 1).then_some(self.bits >> index & 1 == 1)
    }

    /// Whether it matches all that `other` does, and more.
    pub(super) fn is_more_general(self, other: Self) -> bool {
        self.care != other.care && self.care & !other.care == 0 && self.matches(other.bits)
    }

    /// At each of `places`, ignores what it tested, or tests for `input`'s bit what it ignored.
    pub(super) fn toggled(self, places: Input, input: Input) -> Self {
        let care = self.care ^ places;
        Self { care, bits: (self.bits | input & places) & care, ..self }
    }

    /// Exchanges the symbols from place `from` up to, but not including, `to`.
    pub(super) fn cross(&mut self, other: &mut Self, from: usize, to: usize) {
        let places = ((1u128 << to) - (1u128 << from)) as Input;
        let (care, bits) = ((self.care ^ other.care) & places, (self.bits ^ other.bits) & places);
        for condition in [self, other] {
            condition.care ^= care;
            condition.bits ^= bits;
        }
    }
}

/// `width` bits, each set with the given chance.
pub(super) fn random_bits(width: usize, chance: f32, random: &mut Random) -> Input {
    // Compares 64 random fractions with the chance at once, a binary digit at a time, until all are decided.
    let mut digits = (f64::from(chance) * 2f64.powi(32)) as u32;
    let (mut undecided, mut below) = (Input::MAX >> (MAX_INPUTS - width), 0);
    while undecided != 0 {
        let (drawn, digit) = (random.next_u64(), (digits as i32 >> 31) as Input);
        below |= undecided & digit & !drawn;
        undecided &= !(drawn ^ digit);
        digits <<= 1;
    }
    below
}

pub(super) fn happens(chance: f32, random: &mut Random) -> bool {
    random.random::<f32>() < chance
}

/// Picks a place with a chance in proportion to its weight, unless there is no weight at all.
pub(super) fn roulette(weights: impl Iterator<Item = f32> + Clone, random: &mut Random) -> Option<usize> {
    let mut left = random.random::<f32>() * weights.clone().sum::<f32>();
    let mut picked = None;
    for (place, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        picked = Some(place);
        left -= weight;
        if left < 0.0 {
            break;
        }
    }
    picked
}

impl From<TernaryCondition> for String {
    fn from(condition: TernaryCondition) -> Self {
        let symbol = |index| condition.requires(index).map_or('#', |bit| if bit { '1' } else { '0' });
        (0..condition.width()).map(symbol).collect()
    }
}

impl TryFrom<String> for TernaryCondition {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if !(1..=MAX_INPUTS).contains(&text.len()) || text.contains(|symbol| !"01#".contains(symbol)) {
            return Err(format!("a condition is 1 to {MAX_INPUTS} of the symbols 0, 1 and #, not {text:?}"));
        }
        let places = |wanted: &str| text.chars().rev().fold(0, |bits, it| bits << 1 | Input::from(wanted.contains(it)));
        Ok(Self { care: places("01"), bits: places("1"), width: text.len() as u8 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::math::Seed;

    fn condition(text: &str) -> TernaryCondition {
        text.to_string().try_into().unwrap()
    }

    #[test]
    fn generality_is_strict_and_needs_agreement() {
        assert!(condition("1##").is_more_general(condition("10#")));
        for other in ["1##", "00#", "#01"] {
            assert!(!condition("1##").is_more_general(condition(other)), "{other}");
        }
    }

    #[test]
    fn crossing_exchanges_a_stretch() {
        let (mut a, mut b) = (condition("1111"), condition("0#0#"));
        a.cross(&mut b, 1, 3);
        assert_eq!([a, b].map(String::from), ["1#01", "011#"]);
    }

    #[test]
    fn random_bits_are_set_as_often_as_asked() {
        let random = &mut Seed(1).stream();
        for chance in [0.0, 0.04, 0.33, 1.0] {
            let set: u32 = (0..5000).map(|_| random_bits(20, chance, random).count_ones()).sum();
            assert!((set as f32 / 100_000.0 - chance).abs() < 0.005, "{set} at {chance}");
        }
    }
}
