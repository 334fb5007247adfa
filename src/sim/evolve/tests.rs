use std::collections::BTreeSet;
use std::path::Path;

use super::{Birth, Method, TankJob, TankTrainer, TrainingSettings};
use crate::format::text::{Source, to_ron};
use crate::format::{Folder, Scene};
use crate::sim::evolve::Trainer;
use crate::sim::math::{Seed, Vectors};
use crate::sim::network::MAX_NEURONS;
use crate::sim::tank::TankLayer;

fn job(scene: &str, games: u64) -> TankJob {
    #[allow(irrefutable_let_patterns)]
    let Scene::Tanks(scene) = Scene::open(Path::new(scene), Folder::NONE).unwrap() else {
        panic!("{scene} has no tanks")
    };
    let mut job = scene.job(Seed(1));
    job.settings.games = games;
    job
}

fn trained(job: TankJob) -> TankTrainer {
    let mut trainer = TankTrainer::new(job, Vectors::default());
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
        job.layers
            .insert(0, TankLayer { name: stage.layer.clone(), hidden: (MAX_NEURONS, MAX_NEURONS), ..layer.clone() });
        stage.implied = false;
        job.stages.push(stage.clone());
    }
    let trainer = trained(job);
    assert!(trainer.state().games <= 1000);
    assert!(trainer.state().layers.iter().all(|layer| layer.weights.len() == layer.shape().weights()));
}

#[test]
fn the_default_method_follows_the_stages_that_a_scene_gives() {
    let trainer = trained(job("gauntlet", 60_000));
    for point in &trainer.state().curve {
        assert_eq!(point.weights.iter().filter(|weights| !weights.is_empty()).count(), point.stage + 1);
    }
    assert!(trainer.fresh().fitness() > 0.65);
}

#[test]
fn a_run_that_is_cut_up_and_saved_as_text_equals_an_unbroken_one() {
    for method in Method::ALL {
        let mut job = job("duel-split", 6000);
        job.settings.method = method;
        let mut trainer = TankTrainer::new(job.clone(), Vectors::default());
        while !trainer.is_done() {
            trainer.advance(333);
            let state = Source::built_in("state", &to_ron(trainer.state(), 0)).parse().unwrap();
            trainer = TankTrainer::resume(job.clone(), state, Vectors::default());
        }
        assert_eq!(trainer.state(), trained(job).state(), "{method:?}");
    }
}

#[test]
fn layers_that_have_no_stage_learn_together_with_their_share_of_the_games() {
    let stages = |job: TankJob| {
        let trainer = TankTrainer::new(job, Vectors::default());
        Vec::from_iter(trainer.stages().iter().map(|stage| (stage.learners(), stage.games.div_ceil(10))))
    };
    assert_eq!(stages(job("duel-split", 9000)), [(0..2, 900)]);
    let mut gauntlet = job("gauntlet", 9000);
    assert_eq!(stages(gauntlet.clone()), [(2..3, 300), (1..3, 300), (0..3, 300)]);
    gauntlet.stages[1..].iter_mut().for_each(|plan| plan.implied = true);
    assert_eq!(stages(gauntlet), [(2..3, 300), (0..3, 601)]);
}

#[test]
fn a_population_that_keeps_failing_is_founded_anew_and_one_that_succeeds_is_not() {
    for (steps, foundings) in [(5, 2), (500, 1)] {
        let mut job = job("waypoint", 150_000);
        std::sync::Arc::make_mut(&mut job.task).rules.steps = steps;
        let (mut trainer, mut generations) = (TankTrainer::new(job, Vectors::default()), BTreeSet::new());
        while trainer.state().games < 70_000 {
            trainer.advance(1);
            let founders = trainer.state().pedigree.members().filter(|it| matches!(it.birth, Birth::Founded { .. }));
            generations.extend(founders.map(|founder| founder.generation));
        }
        assert_eq!(generations.len(), foundings, "{steps} steps");
    }
}

#[test]
fn a_setting_changes_a_run_exactly_when_its_method_uses_it() {
    let changes: [(_, fn(&mut TrainingSettings)); 6] = [
        ("games_each", |it| it.games_each = 20),
        ("mutation_chance", |it| it.mutation_chance = Some(0.7)),
        ("mutation_size", |it| it.mutation_size = Some(0.1)),
        ("crossover", |it| it.crossover = Some(0.9)),
        ("parents", |it| it.parents = Some(3)),
        ("offspring", |it| it.offspring = Some(5)),
    ];
    for method in [Method::Default, Method::Paper, Method::MuPlusLambda, Method::Coevolve] {
        let mut usual = job("duel", 5000);
        usual.settings.method = method;
        let curve = trained(usual.clone()).state().curve.clone();
        for (name, change) in changes {
            let mut job = usual.clone();
            change(&mut job.settings);
            assert_eq!(trained(job).state().curve == curve, method.ignores(name), "{name} in {method:?}");
        }
    }
}

#[test]
fn no_method_plays_more_games_than_its_budget() {
    for method in Method::ALL {
        for (games_each, size) in [(1, 1), (50, 8), (251, 60), (100_000, 1000)] {
            let mut job = job("duel-split", 1000);
            job.settings =
                TrainingSettings { method, games_each, parents: Some(size), offspring: Some(size), ..job.settings };
            assert!(size > 8 || job.shortfall().is_none());
            assert!(job.shortfall().is_some() || trained(job).state().games <= 1000, "{method:?}, {games_each}");
        }
    }
}

#[test]
fn the_champion_descends_from_a_founder_by_one_layer_at_a_time() {
    let trainer = trained(job("duel-split", 30_000));
    let (state, pedigree) = (trainer.state(), &trainer.state().pedigree);
    let line: Vec<_> = pedigree.line(pedigree.champion.unwrap()).collect();
    assert_eq!(line[0].weights, [&state.layers[0].weights[..], &state.layers[1].weights].concat());
    assert_eq!((line[line.len() - 1].birth, line[line.len() - 1].generation), (Birth::Founded { parent: None }, 0));
    assert!(line.len() > 2 && pedigree.members().count() <= 1024);
    for pair in line.windows(2) {
        let [child, parent] = [0, 1].map(|index| pair[index].weights.split_at(state.layers[0].weights.len()));
        let (Birth::Mutated { layer, .. } | Birth::Redrawn { layer, .. } | Birth::Crossed { layer, .. }) =
            pair[0].birth
        else {
            panic!("a founder has a parent")
        };
        assert!(pair[0].generation > pair[1].generation && [child.1 == parent.1, child.0 == parent.0][layer]);
    }
}
