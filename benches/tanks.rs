//! Times `train` beside `tanks.c`, in a larger scene, and on two threads by every method.

mod baseline;

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use baseline::figures;
use overrule::sim::evolve::Method;

const SEEDS: [&str; 3] = ["1", "2", "3"];
const LEVELS: [&str; 3] = ["avx512", "avx2", "baseline"];
const VILLAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/village.ron");

/// Steps and seconds.
type Work = [f64; 2];

fn train(scene: &str, seed: &str, flags: &str) -> Result<Work> {
    let mut train = Command::new(env!("CARGO_BIN_EXE_overrule"));
    train.args(["train", scene, "--seed", seed]).args(flags.split(' ')).args(["--json", "--force", "--out"]);
    figures(train.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("brain.ron")), ["steps", "seconds"])
}

/// Millions of steps a second of each of `count` contestants. They take turns, so that a busy spell slows them all.
fn rates(count: usize, work: impl Fn(usize, &str) -> Result<Work>) -> Result<Vec<f64>> {
    let mut sums = vec![[0.0; 2]; count];
    for seed in SEEDS {
        for (contestant, sum) in sums.iter_mut().enumerate() {
            let [steps, seconds] = work(contestant, seed)?;
            *sum = [sum[0] + steps, sum[1] + seconds];
        }
    }
    Ok(sums.iter().map(|[steps, seconds]| steps / seconds / 1e6).collect())
}

fn beside_the_c() -> Result<()> {
    let baseline = baseline::build()?;
    println!("\n--method paper on one thread: tanks.c, and then --simd {}", LEVELS.join(", "));
    for scene in ["waypoint", "gauntlet", "duel"] {
        let rates = rates(1 + LEVELS.len(), |contestant, seed| match contestant {
            0 => figures(Command::new(&baseline).args([scene, seed]), ["steps_per_second", "seconds"])
                .map(|[rate, seconds]| [rate * seconds, seconds]),
            _ => train(scene, seed, &format!("--method paper --threads 1 --simd {}", LEVELS[contestant - 1])),
        })?;
        let ours: String = rates[1..].iter().map(|rate| format!("{rate:8.0} ({:4.1}×)", rate / rates[0])).collect();
        println!("{scene:18}{:6.1}{ours}", rates[0]);
    }
    Ok(())
}

fn in_the_village() -> Result<()> {
    println!("\nOn one thread: the gauntlet, and then village.ron");
    for method in ["paper", "default"] {
        let flags = format!("--method {method} --threads 1 --games 100000");
        let rates = rates(2, |scene, seed| train(["gauntlet", VILLAGE][scene], seed, &flags))?;
        println!("{method:18}{:6.0}{:8.0} ({:.2})", rates[0], rates[1], rates[1] / rates[0]);
    }
    Ok(())
}

fn on_two_threads() -> Result<()> {
    println!("\nOn one thread and on two: the gauntlet, or the duel for coevolve");
    for method in Method::ALL {
        let (scene, name) = (if method == Method::Coevolve { "duel" } else { "gauntlet" }, method.name());
        let rates = rates(2, |more, seed| train(scene, seed, &format!("--method {name} --threads {}", 1 + more)))?;
        println!("{name:18}{:6.0}{:8.0} ({:.2}×)", rates[0], rates[1], rates[1] / rates[0]);
    }
    Ok(())
}

fn main() -> Result<()> {
    println!("Millions of steps a second over seeds {}.", SEEDS.join(", "));
    beside_the_c().and_then(|()| in_the_village()).and_then(|()| on_two_threads())
}
