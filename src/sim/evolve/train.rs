//! What the trainers of both worlds can do, so that one loop drives either.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{TankJob, TankTrainer, TankTrainerState};
use crate::sim::math::random::Seed;
use crate::sim::math::vectors::Vectors;

/// A run is measured in units of work: games for tanks, generations for animats.
pub trait Train: Clone + Send + Sync + 'static {
    /// Everything that the result depends on.
    type Job: Clone;
    /// All that changes during a run.
    type State: Clone + Serialize + DeserializeOwned;

    const UNIT: &str;
    /// Work that takes no more than a moment.
    const MOMENT: u64;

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

    /// Work done so far, out of the [`budget`](Self::budget).
    fn progress(&self) -> u64;

    fn budget(&self) -> u64;

    /// A few words on how it is going.
    fn status(&self) -> String;

    /// Measures what only a viewer needs.
    fn probe(&mut self) {}
}

impl Train for TankTrainer {
    type Job = TankJob;
    type State = TankTrainerState;

    const UNIT: &str = "games";
    const MOMENT: u64 = 1000;

    fn start(job: TankJob, vectors: Vectors) -> Self {
        Self::new(job, vectors)
    }

    fn resume(job: TankJob, state: TankTrainerState, vectors: Vectors) -> Self {
        Self::resume(job, state, vectors)
    }

    fn fingerprint(job: &TankJob) -> String {
        job.fingerprint()
    }

    fn job(&self) -> &TankJob {
        self.job()
    }

    fn state(&self) -> &TankTrainerState {
        self.state()
    }

    fn seed(&self) -> Seed {
        self.job().seed
    }

    fn advance(&mut self, games: u64) {
        self.advance(games);
    }

    fn is_done(&self) -> bool {
        self.is_done()
    }

    fn progress(&self) -> u64 {
        self.state().games
    }

    fn budget(&self) -> u64 {
        self.job().settings.games
    }

    fn status(&self) -> String {
        let stage = self.stages().get(self.state().stage).map_or("done", |stage| &stage.label);
        format!("{stage}: {:.3}", self.state().training_fitness)
    }

    fn probe(&mut self) {
        self.probe();
    }
}
