//! The interface that the trainers of both worlds share, so that one loop drives either.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::sim::math::{Seed, Vectors};

/// A run that can be advanced, saved and resumed. It is measured in units of work: games for tanks, and generations for
/// animats.
pub trait Trainer: Clone + Send + Sync + 'static {
    /// Everything that the result depends on.
    type Job: Clone + Serialize + DeserializeOwned;
    /// All that changes during a run.
    type State: Clone + Send + Serialize + DeserializeOwned;

    /// The name of the unit of work, in the plural.
    const UNIT: &str;
    /// An amount of work that is done quickly enough to keep a viewer responsive.
    const SHORT_SLICE: u64;

    /// Sets up a run, and does no work yet.
    fn start(job: Self::Job, vectors: Vectors) -> Self;

    /// Carries on from a saved state, exactly as the run that saved it would have.
    fn resume(job: Self::Job, state: Self::State, vectors: Vectors) -> Self;

    /// A hash that differs between any two jobs that could give different results.
    fn fingerprint(job: &Self::Job) -> String;

    /// The job that it is working through.
    fn job(&self) -> &Self::Job;

    /// What a checkpoint must hold for [`resume`](Self::resume).
    fn state(&self) -> &Self::State;

    /// The job's seed, from which all its random choices follow.
    fn seed(&self) -> Seed;

    /// Does about this much work, and at least a little. How a run is cut up changes nothing in it.
    fn advance(&mut self, work: u64);

    /// Whether there is no work left.
    fn is_done(&self) -> bool;

    /// Does all the work that is left.
    fn finish(&mut self) {
        while !self.is_done() {
            self.advance(self.budget());
        }
    }

    /// Work done so far, out of the [`budget`](Self::budget).
    fn progress(&self) -> u64;

    /// The work that the whole run may do.
    fn budget(&self) -> u64;

    /// A few words on how it is going.
    fn status(&self) -> String;

    /// Measures what only a viewer needs, such as fresh fitness. It changes no result.
    fn probe(&mut self) {}

    /// How many points its curve has so far.
    fn points(&self) -> usize;

    /// The part of its state that a viewer lacks, who last saw it with this many points. It stays small however long
    /// the run is.
    fn news_since(&self, points: usize) -> Self::State;

    /// Brings a viewer's copy up to date. The copy then has the run's curve and champions, but not its population,
    /// so it must not be advanced or saved.
    fn follow(&mut self, points: usize, news: Self::State);
}
