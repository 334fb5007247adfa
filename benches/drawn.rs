//! How often the default method solves scenes that are drawn as users draw them.
//!
//! `cargo bench --no-default-features --bench drawn`. Tune a trainer on the scenes in `tuning` alone.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};
use overrule::format::Scene;
use overrule::sim::evolve::{TankTrainer, Trainer};
use overrule::sim::math::Seed;
use overrule::sim::math::Vectors;
use overrule::store::here;

const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];
/// The share of fresh games in which a run's champion must succeed.
const SOLVED: f64 = 0.8;

fn main() -> Result<()> {
    for set in ["tuning", "held-out"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/drawn").join(set);
        let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut solved = 0;
        for path in &paths {
            let Scene::Tanks(scene) = Scene::open(path, here())? else { bail!("{} has no tanks", path.display()) };
            let began = Instant::now();
            let rates = SEEDS.map(|seed| {
                let mut trainer = TankTrainer::new(scene.job(Seed(seed)), Vectors::default());
                trainer.finish();
                trainer.fresh().success_rate()
            });
            solved += rates.iter().filter(|&&rate| rate >= SOLVED).count();
            let seconds = began.elapsed().as_secs_f64() / SEEDS.len() as f64;
            println!(
                "{:14} {} {seconds:5.1} s a run",
                scene.name,
                rates.map(|it| format!("{:4.0}%", 100.0 * it)).concat()
            );
        }
        println!("{set}: {solved} of {} runs solved\n", paths.len() * SEEDS.len());
    }
    Ok(())
}
