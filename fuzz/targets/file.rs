//! Any of our files is refused, or can be used for a few steps. With no folder, it can name no other file.
#![no_main]

use overrule::format::text::Source;
use overrule::format::{self, AnimatScene, Document, Scene, TankScene};
use overrule::sim::animat::{Game, Learning, Mind};
use overrule::sim::learners::LearnerKind;
use overrule::sim::learners::problems::{Multiplexer, Practice};
use overrule::sim::math::{Seed, Vectors};
use overrule::sim::replay::Agents;
use overrule::sim::tank::{Evaluator, TankLayer};

const STEPS: usize = 10;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::built_in("fuzzed.ron", text);
    if format::check(&source).is_err() {
        return;
    }
    match (source.parse().unwrap(), Scene::from_source(&source)) {
        (_, Ok(Scene::Tanks(scene))) => drive(&scene, scene.layers.clone()),
        (_, Ok(Scene::Animats(scene))) => {
            scene.job(Seed(1)).refusal();
            live(&scene, &scene.minds);
        }
        (Document::TankBrain(brain), _) => {
            let Scene::Tanks(scene) = stage("Tanks(enemies: [(script: Hunter)])") else { unreachable!() };
            drive(&scene, brain.layers);
        }
        (Document::AnimatBrain(brain), _) => {
            let Scene::Animats(scene) = stage("Animats(species: [(count: 2), (diet: Prey)])") else { unreachable!() };
            live(&scene, &brain.minds_in(&scene).unwrap());
        }
        (Document::Settings(settings), _) => {
            let begin = |&kind| Practice::new(Multiplexer::new(6).unwrap(), kind, settings.clone(), Seed(1)).ok();
            LearnerKind::ALL.iter().filter_map(begin).for_each(|mut practice| practice.run(STEPS as u64));
        }
        _ => {}
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    overrule_fuzz::mutate(data, size, most, seed)
});

fn stage(text: &str) -> Scene {
    Scene::from_source(&Source::built_in("stage", text)).unwrap()
}

fn drive(scene: &TankScene, mut layers: Vec<TankLayer>) {
    // An untrained tank would only stand there.
    for layer in layers.iter_mut().filter(|layer| !layer.is_trained()) {
        layer.weights = vec![0.5; layer.shape().weights()];
    }
    let mut watched =
        Agents::Tanks(Evaluator::new(scene.task.clone(), layers, Vectors::default())).watch_game(Seed(1), 0);
    for _ in 0..STEPS {
        if !watched.is_over() {
            watched.step();
        }
    }
    overrule::draw::world::picture(&watched, 0.0);
}

fn live(scene: &AnimatScene, minds: &[Mind]) {
    for world in scene.changes.iter().map(|change| &change.world).chain([&scene.world]) {
        let mut game = Game::of(world, minds, Seed(1), Learning::On);
        // Thousands of learners are slow for good reason, and must not pass for a hang.
        for _ in 0..STEPS.min(1000 / game.animals().len()) {
            if !game.is_over() {
                game.step();
            }
        }
    }
}
