use std::path::Path;

use clap::ValueEnum;

use super::{Job, Method, Trainer};
use crate::files::{Source, to_ron};
use crate::math::random::Seed;
use crate::math::vectors::Vectors;
use crate::neural::MAX_NEURONS;
use crate::scene::Scene;
use crate::tank::Layer;

fn job(scene: &str, games: u64) -> Job {
    #[allow(irrefutable_let_patterns)]
    let Scene::Tanks(scene) = Scene::open(Path::new(scene)).unwrap() else { panic!("{scene} has no tanks") };
    let mut job = scene.job(Seed(1));
    job.settings.games = games;
    job
}

fn trained(job: Job) -> Trainer {
    let mut trainer = Trainer::new(job, Vectors::default());
    trainer.finish();
    trainer
}

#[test]
fn the_default_method_spends_nearly_all_its_budget_and_never_more() {
    for (scene, games) in [("gauntlet", 1000), ("race", 1000), ("duel", 1001), ("gauntlet", 7919), ("duel", 30_011)] {
        let spent = trained(job(scene, games)).state().games;
        assert!((games * 95 / 100..=games).contains(&spent), "{scene}: {spent} of {games}");
    }
}

#[test]
fn the_largest_brain_gets_all_its_weights_from_the_smallest_budget() {
    let mut job = job("waypoint", 1000);
    let (layer, mut stage) = (job.layers.remove(0), job.stages.remove(0));
    for index in 0..32 {
        stage.layer = index.to_string();
        // Shares so uneven that the first stages are owed less than a game.
        stage.share = (1 + index * index * index) as f32;
        job.layers.insert(0, Layer { name: stage.layer.clone(), hidden: (MAX_NEURONS, MAX_NEURONS), ..layer.clone() });
        job.stages.push(stage.clone());
    }
    let trainer = trained(job);
    assert!(trainer.state().games <= 1000);
    assert!(trainer.state().layers.iter().all(|layer| layer.weights.len() == layer.shape().weights()));
}

#[test]
fn the_default_method_adds_one_layer_at_a_time_and_gets_through_the_gauntlet() {
    let trainer = trained(job("gauntlet", 60_000));
    for moment in &trainer.state().curve {
        assert_eq!(moment.weights.iter().filter(|weights| !weights.is_empty()).count(), (moment.stage + 1).min(3));
    }
    assert!(trainer.fresh().fitness() > 0.65);
}

#[test]
fn a_run_that_is_cut_up_and_saved_as_text_equals_an_unbroken_one() {
    for &method in Method::value_variants() {
        let mut job = job("duel-split", 6000);
        job.settings.method = method;
        let mut trainer = Trainer::new(job.clone(), Vectors::default());
        while !trainer.is_done() {
            trainer.advance(333);
            let state = Source::built_in("state", &to_ron(trainer.state(), 0)).parse().unwrap();
            trainer = Trainer::resume(job.clone(), state, Vectors::default());
        }
        assert_eq!(trainer.state(), trained(job).state(), "{method:?}");
    }
}
