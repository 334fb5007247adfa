use std::sync::Mutex;

use super::*;
use crate::format::experiment::{CurveKind, Measure};
use crate::format::text::Source;
use crate::jobs::experiment::report;
use crate::sim::math::Seed;

fn experiment(games: u64) -> Experiment {
    let text = format!(r#"Experiment(scene: "waypoint", runs: 3, set: {{"training.games": {games}}})"#);
    Experiment::from_source(&Source::built_in("test", &text)).unwrap()
}

/// Each run's seed, whether it is done, and whether it is new.
fn arrivals(runner: &Runner) -> Vec<(u64, bool, bool)> {
    let heard = Mutex::new(Vec::new());
    let hear = |entry: PlannedRun, is_new| heard.lock().unwrap().push((entry.seed.0, entry.run().is_some(), is_new));
    runner.run(&AtomicBool::new(false), hear).unwrap();
    let mut heard = heard.into_inner().unwrap();
    heard.sort_unstable();
    heard
}

struct PanicsOnSecondSeed;

impl ExperimentScene for PanicsOnSecondSeed {
    fn set_up(&self) -> String {
        String::new()
    }

    fn fingerprint(&self) -> String {
        String::new()
    }

    fn stages(&self) -> Vec<(String, u64)> {
        Vec::new()
    }

    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    fn curves(&self) -> Vec<CurveKind> {
        Vec::new()
    }

    fn run(&self, seed: Seed, _: Vectors, _: &AtomicBool) -> Option<FinishedRun> {
        assert!(seed != Seed(2), "seed {seed} is cursed");
        Some(FinishedRun::default())
    }
}

#[test]
fn a_run_that_panics_is_flagged_and_tried_again() {
    let (experiment, folder) = (experiment(1000), tempfile::tempdir().unwrap());
    let runner = || Runner::new(&experiment, folder.path()).unwrap();
    let broken = Runner { scenes: vec![Box::new(PanicsOnSecondSeed)], ..runner() };
    assert_eq!(arrivals(&broken), [(1, true, true), (2, false, true), (3, true, true)]);
    let page = report::write(&broken.store.results().unwrap(), folder.path()).unwrap();
    assert!(std::fs::read_to_string(page).unwrap().contains("seed 2 is cursed"));

    assert_eq!(arrivals(&runner()), [(1, true, false), (2, true, true), (3, true, false)]);
    assert_eq!(runner().store.results().unwrap().done(), 3);
}

#[test]
fn cancelling_keeps_the_runs_that_have_ended() {
    let (experiment, folder, cancel) = (experiment(1000), tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let runner = Runner { threads: 1, ..Runner::new(&experiment, folder.path()).unwrap() };
    runner.run(&cancel, |_, _| cancel.store(true, Relaxed)).unwrap();
    let results = runner.store.results().unwrap();
    assert_eq!((results.done(), results.failed(), results.missing()), (1, 0, 2));
}

#[test]
fn a_folder_that_is_in_use_takes_only_the_same_experiment() {
    let (same, folder) = (experiment(1000), tempfile::tempdir().unwrap());
    let longer = Experiment { runs: 4, ..same.clone() };
    let shards = [(); 2].map(|()| Runner::new(&same, folder.path()).unwrap());
    assert!(Runner::new(&longer, folder.path()).is_err_and(|problem| problem.cause.contains("is in use")));
    drop(shards);
    assert!(Runner::new(&longer, folder.path()).is_ok());
}

#[test]
fn of_experiments_that_start_together_only_one_gets_the_folder() {
    let (folder, start) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(4));
    let (experiments, begin) = ([1000, 2000, 3000, 4000].map(experiment), |experiment| {
        start.wait();
        Runner::new(experiment, folder.path()).is_ok()
    });
    let began = std::thread::scope(|scope| {
        experiments.each_ref().map(|it| scope.spawn(move || begin(it))).map(|thread| thread.join().unwrap())
    });
    assert_eq!(began.into_iter().filter(|&it| it).count(), 1);
}
