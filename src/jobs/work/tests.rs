//! Work as Web Workers do it: by messages alone, each on one thread.

use std::sync::{Arc, Barrier, Mutex};

use super::*;
use crate::format::experiment::Experiment;
use crate::format::text::Source;
use crate::format::{Folder, Scene};
use crate::jobs::CheckpointedRun;
use crate::jobs::export::{self, ExportOptions};
use crate::sim::evolve::animats::{AnimatTrainer, Pruning};
use crate::sim::evolve::{Method, TankTrainer, Trainer};
use crate::sim::math::{Seed, Vectors};
use crate::sim::message::{decode, encode};
use crate::sim::peers::Peers;
use crate::sim::replay::{Agents, Comparison, WhatIf};

/// The news that counts, once that many workers have been given an order and have done the work.
fn by_messages<W: Work>(work: &W, order: Option<W::Order>, workers: usize) -> Vec<W::News> {
    let (message, order, news) = (encode(work), order.map(|it| encode(&it)), Mutex::new(Vec::new()));
    let board = Arc::new((Mutex::new(vec![Vec::new(); workers]), Barrier::new(workers)));
    let worker = |rank| {
        let (share, board) = (Share { rank, workers }, board.clone());
        let exchange = move |bytes| {
            board.0.lock().unwrap()[rank] = bytes;
            board.1.wait();
            let mut all = board.0.lock().unwrap().clone();
            board.1.wait();
            all.remove(rank);
            all
        };
        if W::SPREAD == Spread::Lockstep {
            Peers { share, exchange: Box::new(exchange) }.join();
        }
        let counts = rank == 0 || W::SPREAD == Spread::Shards;
        let send = |bytes: Vec<u8>| news.lock().unwrap().extend(counts.then(|| decode::<W::News>(&bytes)));
        let (mut work, mut order) = (receive(W::NAME, &message), order.as_deref());
        while work.advance(order.take(), share, &send) != Next::Done {}
    };
    std::thread::scope(|scope| {
        for rank in 0..workers {
            scope.spawn(move || {
                rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| worker(rank))
            });
        }
    });
    news.into_inner().unwrap()
}

fn scene(text: &str) -> Scene {
    Scene::from_source(&Source::built_in("mine", text)).unwrap()
}

fn agents(name: &str) -> Agents {
    Agents::open(&Scene::open(name.as_ref(), Folder::NONE).unwrap(), None, Folder::NONE, Vectors::default()).unwrap()
}

fn assert_peers_train_as_one_does<T: HasChampion>(mut alone: T) {
    let folder = tempfile::tempdir().unwrap();
    let (mut viewer, run) = (alone.clone(), CheckpointedRun::new(alone.clone(), 0.0, folder.path().join("checkpoint")));
    let mut verdict = None;
    for news in by_messages(&Training::new(run, "mine"), Some(TrainingOrder::Go(Duration::from_nanos(1))), 3) {
        match news {
            TrainingNews::Progress(points, state) => viewer.follow(points, *state),
            TrainingNews::Over(words) => verdict = Some(words),
            TrainingNews::Problem(problem) => panic!("{problem}"),
        }
    }
    alone.finish();
    let [kept] = &crate::store::files_in(folder.path())[..] else { panic!("only the champion is left") };
    assert_eq!(std::fs::read_to_string(kept).unwrap(), alone.brain("mine", None));
    assert_eq!(viewer.brain("mine", None), alone.brain("mine", None));
    assert_eq!(viewer.brain("mine", Some(1)), alone.brain("mine", Some(1)));
    assert_eq!(verdict, Some(alone.verdict()));
}

#[test]
fn peers_train_the_same_tank_by_every_method() {
    let Ok(Scene::Tanks(duel)) = Scene::open("duel".as_ref(), Folder::NONE) else { panic!("it has tanks") };
    for method in Method::ALL {
        let mut job = duel.job(Seed(3));
        (job.settings.method, job.settings.games) = (method, 6000);
        assert_peers_train_as_one_does(TankTrainer::start(job, Vectors::default()));
    }
}

#[test]
fn peers_evolve_the_same_animats() {
    let text = "Animats(steps: 60, training: (nursery: 300, generations: 3), pools: (size: 5), \
                species: [(evolves: (population: 20))])";
    let Scene::Animats(scene) = scene(text) else { panic!("it has animats") };
    assert_peers_train_as_one_does(AnimatTrainer::start(scene.job(Seed(2)), Vectors::default()));
}

#[test]
fn peers_measure_what_one_does() {
    for agents in ["waypoint", "food-path"].map(agents) {
        let comparison = Comparison::lesions(agents.layers().into_iter().take(1));
        let alone = Vec::from_iter(comparison.clone().measure(agents.clone(), Seed(1), agents.quick_games()));
        assert_eq!(by_messages(&Comparing(comparison, agents, Seed(1)), None, 2), alone);
    }
    let Agents::Animats(world, minds) = agents("food-path") else { panic!("it has animats") };
    let alone = Pruning::of(&world, &minds, 0, Seed(1), Pruning::GAMES);
    let [shared] = &by_messages(&Weighing { world, minds, species: 0, seed: Seed(1) }, None, 2)[..] else { panic!() };
    assert_eq!(shared.lifetime, alone.lifetime);
}

#[test]
fn shards_make_each_run_once_and_a_report_follows() {
    let text = r#"Experiment(scene: "waypoint", runs: 3, set: {"training.games": 1000})"#;
    let (experiment, folder) =
        (Experiment::from_source(&Source::built_in("", text)).unwrap(), tempfile::tempdir().unwrap());
    let runs = by_messages(&MakingRuns(experiment.clone(), folder.path().into(), Vectors::default()), None, 2);
    let mut seeds = Vec::from_iter(runs.iter().map(|it| it.as_ref().unwrap().run().unwrap().seed.0));
    seeds.sort_unstable();
    assert_eq!(seeds, [1, 2, 3]);
    let page = by_messages(&Reporting(experiment, folder.path().into()), None, 1).remove(0).unwrap();
    assert!(page.is_file());
}

#[test]
fn a_game_that_is_sent_in_mid_play_gives_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [here, there] = ["here.svg", "there.svg"].map(|name| folder.path().join(name));
    for agents in ["duel", "arms-race"].map(agents) {
        let changes = vec![(12, WhatIf::muting(agents.layers().into_iter().take(1)))];
        let game = export::played_to(&agents.watch_game(Seed(1), 0), 10, &[]);
        let options = ExportOptions { from: Some(25), changes, ..ExportOptions::default() };
        export::game(game.clone(), &here, &options, |_, _| true).unwrap();
        assert_eq!(by_messages(&Exporting(game, there.clone(), options), None, 1).len(), 0);
        assert!(std::fs::read(&here).unwrap() == std::fs::read(&there).unwrap());
    }
}
