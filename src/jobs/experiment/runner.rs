//! Making the runs that a folder lacks, one on each core.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::{ExperimentFolder, ExperimentScene, FinishedRun, PlannedRun, RunOutcome, Shard, scene};
use crate::format::experiment::{Experiment, RunRecord};
use crate::format::text::{Problem, Version};
use crate::sim::evolve::RULES;
use crate::sim::math::Vectors;
use crate::store::SharedLock;

/// Makes an experiment's runs, and saves each to the experiment's folder as it ends.
pub struct Runner {
    store: ExperimentFolder,
    _in_use: SharedLock,
    scenes: Vec<Box<dyn ExperimentScene>>,
    /// The share of the runs that it makes. By default that is all of them.
    pub shard: Shard,
    /// The SIMD instructions that tanks are simulated with, which change no result.
    pub vectors: Vectors,
    /// How many runs are made at once.
    pub threads: usize,
}

impl Runner {
    /// Takes the folder for this experiment, or says why the experiment cannot go there.
    pub fn new(experiment: &Experiment, folder: &Path) -> Result<Self, Problem> {
        let (store, in_use) = ExperimentFolder::create(folder, scene::plan(experiment))?;
        Ok(Self {
            store,
            _in_use: in_use,
            scenes: experiment.conditions.iter().map(scene::of).collect(),
            shard: Shard::WHOLE,
            vectors: Vectors::default(),
            threads: rayon::current_num_threads(),
        })
    }

    /// The folder that it saves runs to.
    pub fn store(&self) -> &ExperimentFolder {
        &self.store
    }

    /// How many runs are in the shard, stored or not.
    pub fn share(&self) -> usize {
        let plan = self.store.plan();
        (0..plan.conditions.len() * plan.runs as usize).filter(|&run| self.shard.holds(run)).count()
    }

    /// Blocks until the shard is done or `cancel` is set, which it sets itself when a run cannot be saved.
    /// `arrived` hears of each of the shard's runs, and whether it is new: first those that were stored, and then,
    /// from any thread, each that ends.
    pub fn run(&self, cancel: &AtomicBool, arrived: impl Fn(PlannedRun, bool) + Sync) -> Result<(), Problem> {
        let mut wanted = Vec::new();
        for (_, entry) in
            self.store.results()?.entries.into_iter().enumerate().filter(|(run, _)| self.shard.holds(*run))
        {
            if entry.run().is_some() { arrived(entry, false) } else { wanted.push(entry) }
        }
        // Conditions fill evenly, so a part of the results is worth reading, and the time left can be guessed.
        wanted.sort_by_key(|entry| entry.seed.0);
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(entry) = wanted.get(next.fetch_add(1, Relaxed)) {
                let Some(outcome) = self.make(entry, cancel)? else { break };
                arrived(PlannedRun { outcome, ..*entry }, true);
            }
            Ok(())
        };
        // A Web Worker is one thread, and can start no other.
        if cfg!(target_family = "wasm") {
            return work();
        }
        std::thread::scope(|scope| {
            let worker = || self.alone(work).inspect_err(|_| cancel.store(true, Relaxed));
            let workers: Vec<_> = (0..self.threads.max(1).min(wanted.len())).map(|_| scope.spawn(worker)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("runs' panics are caught"))
        })
    }

    /// In a pool of one thread, a run's own parallel loops neither spread out nor wait on another run.
    fn alone(&self, work: impl FnOnce() -> Result<(), Problem> + Send) -> Result<(), Problem> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        pool.map_err(|error| Problem::with(&self.store.plan().title, error))?.install(work)
    }

    /// Makes and stores a run, unless it is cancelled.
    fn make(
        &self,
        &PlannedRun { condition, seed, .. }: &PlannedRun,
        cancel: &AtomicBool,
    ) -> Result<Option<RunOutcome>, Problem> {
        match catch_unwind(AssertUnwindSafe(|| self.scenes[condition].run(seed, self.vectors, cancel))) {
            Ok(None) => Ok(None),
            Ok(Some(FinishedRun { measures, curves, brain })) => {
                let group = &self.store.plan().conditions[condition];
                let (name, fingerprint) = (group.name.clone(), group.fingerprint.clone());
                let run =
                    RunRecord { version: Version, rules: RULES, condition: name, seed, fingerprint, measures, curves };
                self.store.save(condition, &run, &brain)?;
                Ok(Some(RunOutcome::Done(run)))
            }
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
                let reason = message.unwrap_or("it panicked");
                self.store.save_failure(condition, seed, reason)?;
                Ok(Some(RunOutcome::Failed(reason.into())))
            }
        }
    }
}

#[cfg(test)]
mod tests;
