//! The multiplexer: the first bits are an address, and the answer is the data bit that they point at.

use rand::RngExt;

use super::{Environment, ProblemState};
use crate::sim::learners::{ActionIndex, Dimensions, Input};
use crate::sim::math::Random;

/// Larger multiplexers are tested on a sample of this many inputs.
const TEST_INPUTS: u64 = 10_000;

/// The Boolean multiplexer, a single-step problem that rewards a learner which generalises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplexer {
    address_bits: usize,
}

impl Multiplexer {
    /// The numbers of input bits that it can have, with one to five address bits.
    pub const SIZES: [usize; 5] = [3, 6, 11, 20, 37];

    /// The multiplexer of one of the [`SIZES`](Self::SIZES).
    pub fn new(bits: usize) -> Option<Self> {
        Self::SIZES.iter().position(|&size| size == bits).map(|place| Self { address_bits: place + 1 })
    }

    /// How many input bits it has: the address, and then the data.
    pub fn bits(self) -> usize {
        self.address_bits + (1 << self.address_bits)
    }

    /// The right action, 0 or 1. The address is read with its first bit highest, as conditions are written.
    pub fn answer(self, input: Input) -> ActionIndex {
        let address = (input as u8).reverse_bits() as usize >> (8 - self.address_bits);
        (input >> (self.address_bits + address) & 1) as ActionIndex
    }
}

impl Environment for Multiplexer {
    fn task(&self) -> Dimensions {
        Dimensions::single_step(self.bits(), 2)
    }

    fn max_steps(&self) -> u32 {
        1
    }

    fn start(&self, random: &mut Random) -> ProblemState {
        random.random::<ProblemState>() >> (ProblemState::BITS as usize - self.bits())
    }

    fn input(&self, state: ProblemState) -> Input {
        state
    }

    fn act(&self, state: ProblemState, action: ActionIndex) -> (f32, Option<ProblemState>) {
        (f32::from(action == self.answer(state)), None)
    }

    fn trial_score(&self, _: u32, reward: f32) -> f32 {
        reward
    }

    fn test_starts(&self, random: &mut Random) -> Vec<ProblemState> {
        match 1 << self.bits() {
            all @ ..=TEST_INPUTS => (0..all).collect(),
            _ => (0..TEST_INPUTS).map(|_| self.start(random)).collect(),
        }
    }

    fn optimum(&self) -> Option<f32> {
        Some(1.0)
    }
}
