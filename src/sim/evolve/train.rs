//! What the trainers of both worlds can do, so that one loop drives either.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sim::math::random::Seed;
use crate::sim::math::vectors::Vectors;

/// A run is measured in units of work: games for tanks, generations for animats.
pub trait Trainer: Clone + Send + Sync + 'static {
    /// Everything that the result depends on.
    type Job: Clone;
    /// All that changes during a run.
    type State: Clone + Serialize + DeserializeOwned;

    const UNIT: &str;
    /// Work that takes no more than a moment.
    const SHORT_SLICE: u64;

    fn start(job: Self::Job, vectors: Vectors) -> Self;

    fn resume(job: Self::Job, state: Self::State, vectors: Vectors) -> Self;

    /// Differs between any two jobs that could give different results.
    fn fingerprint(job: &Self::Job) -> String;

    fn job(&self) -> &Self::Job;

    fn state(&self) -> &Self::State;

    fn seed(&self) -> Seed;

    /// Does about this much work, and at least a little. How a run is cut up changes nothing in it.
    fn advance(&mut self, work: u64);

    fn is_done(&self) -> bool;

    /// Does all the work that is left.
    fn finish(&mut self) {
        while !self.is_done() {
            self.advance(self.budget());
        }
    }

    /// Work done so far, out of the [`budget`](Self::budget).
    fn progress(&self) -> u64;

    fn budget(&self) -> u64;

    /// A few words on how it is going.
    fn status(&self) -> String;

    /// Measures what only a viewer needs.
    fn probe(&mut self) {}
}
