//! The figures of `docs/animats.md`, for each learner: its skill, and its speed in the meadow.
//!
//! `cargo bench --no-default-features --bench animats`, on one thread.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use overrule::animat::{Behaviour, Diet, Game, Layer, Learning, Mind, Nursery};
use overrule::learners::Kind;
use overrule::math::random::Seed;
use overrule::scene::{AnimatScene, Scene};

const RUNS: u64 = 20;

fn skill(kind: Kind, behaviour: &str) -> Result<String> {
    let behaviour = Arc::new(Behaviour::named(behaviour).context("no such behaviour")?.clone());
    let nursery = Nursery::new(behaviour.clone(), Diet::Food);
    let run = |seed: Seed| {
        let pupil = Layer::untrained(behaviour.clone(), kind, &mut seed.stream());
        nursery.skill(&nursery.train(pupil.driver, 4000, seed), 300, seed.named("test"))
    };
    let skills: Vec<_> = (1..=RUNS).map(Seed).map(run).collect();
    let worst = skills.iter().copied().fold(f32::MAX, f32::min);
    Ok(format!("{:.2} ({worst:.2})", skills.iter().sum::<f32>() / RUNS as f32))
}

/// Millions of steps a second with learning on, counting the drawing of maps and the copying of knowledge.
fn speed(scene: &AnimatScene, minds: &[Mind]) -> f64 {
    let (began, play) = (Instant::now(), |seed| Game::of(&scene.world, minds, Seed(seed), Learning::On).finish());
    (0..500).map(|seed| play(seed).fates().steps).sum::<u64>() as f64 / began.elapsed().as_secs_f64() / 1e6
}

fn main() -> Result<()> {
    let Scene::Animats(meadow) = Scene::open(Path::new("meadow"))? else { bail!("the meadow has no animats") };
    println!("Mean (and worst) skill of {RUNS} pupils at avoid, food and escape, and million steps a second");
    for &kind in Kind::ALL {
        let course = meadow.course(meadow.untrained_minds(Some(kind), Seed(1)), Seed(1));
        let (avoid, food, escape) = (skill(kind, "avoid")?, skill(kind, "food")?, skill(kind, "escape")?);
        println!("| {kind} | {avoid} | {food} | {escape} | {:.1} |", speed(&meadow, course.minds()));
    }
    println!("The meadow's own mix of learners: {:.1} million steps a second", speed(&meadow, &meadow.minds));
    Ok(())
}
