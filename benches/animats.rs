//! The figures of `docs/animats.md` and `docs/speed.md`: each learner's skill and speed, and the speed of evolution
//! beside `tanks.c`.
//!
//! `cargo bench --no-default-features --bench animats`

mod baseline;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use overrule::format::{AnimatScene, Scene};
use overrule::sim::animat::{AnimatLayer, Behaviour, Diet, Game, Learning, Mind, Nursery};
use overrule::sim::evolve::Trainer;
use overrule::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use overrule::sim::learners::LearnerKind;
use overrule::sim::math::Seed;
use overrule::store::here;

const RUNS: u64 = 20;

fn skill(kind: LearnerKind, behaviour: &str) -> Result<String> {
    let behaviour = Arc::new(Behaviour::named(behaviour).context("no such behaviour")?.clone());
    let nursery = Nursery::new(behaviour.clone(), Diet::Food);
    let run = |seed: Seed| {
        let pupil = AnimatLayer::untrained(behaviour.clone(), kind, &mut seed.stream());
        nursery.skill(&nursery.train(pupil.policy, 4000, seed), 300, seed.named("test"))
    };
    let skills: Vec<_> = (1..=RUNS).map(Seed).map(run).collect();
    let worst = skills.iter().copied().fold(f32::MAX, f32::min);
    Ok(format!("{:.2} ({worst:.2})", skills.iter().sum::<f32>() / RUNS as f32))
}

/// Millions of steps a second with learning on, counting the drawing of maps and the copying of knowledge.
fn speed(scene: &AnimatScene, minds: &[Mind]) -> f64 {
    let (began, play) = (Instant::now(), |seed| Game::of(&scene.world, minds, Seed(seed), Learning::On).finish());
    (0..500).map(|seed| play(seed).outcome().steps).sum::<u64>() as f64 / began.elapsed().as_secs_f64() / 1e6
}

/// Millions of steps a second in 30 generations, counting all their work but not the nurseries.
fn evolution_speed(job: &AnimatJob, threads: usize) -> Result<f64> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| {
        let mut trainer = AnimatTrainer::new(job.clone());
        trainer.advance(1);
        let (began, before) = (Instant::now(), trainer.state().steps);
        trainer.advance(30);
        (trainer.state().steps - before) as f64 / began.elapsed().as_secs_f64() / 1e6
    }))
}

fn compare_evolution(meadow: &AnimatScene) -> Result<()> {
    let [rate] = baseline::figures(Command::new(baseline::build()?).args(["gauntlet", "1"]), ["steps_per_second"])?;
    println!("tanks.c in the gauntlet: {:.1} million steps a second", rate / 1e6);
    let (usual, mut learning) = (meadow.job(Seed(1)), meadow.job(Seed(1)));
    learning.breeds[0].heredity.heats = 0;
    for (label, job) in [("Evolving with no heats, in which every life learns", learning), ("Evolving as usual", usual)]
    {
        let (one, two) = (evolution_speed(&job, 1)?, evolution_speed(&job, 2)?);
        println!("{label}: {one:.1}, which is {:.3} of the C, and {:.2}× on two threads", one * 1e6 / rate, two / one);
    }
    Ok(())
}

fn main() -> Result<()> {
    let Scene::Animats(meadow) = Scene::open(Path::new("meadow"), here())? else { bail!("the meadow has no animats") };
    println!("Mean (and worst) skill of {RUNS} pupils at avoid, food and escape, and million steps a second");
    for &kind in LearnerKind::ALL {
        let course = meadow.course(meadow.untrained_minds(Some(kind), Seed(1)), Seed(1));
        let (avoid, food, escape) = (skill(kind, "avoid")?, skill(kind, "food")?, skill(kind, "escape")?);
        println!("| {kind} | {avoid} | {food} | {escape} | {:.1} |", speed(&meadow, course.minds()));
    }
    println!("The meadow's own mix of learners: {:.1} million steps a second", speed(&meadow, &meadow.minds));
    compare_evolution(&meadow)
}
