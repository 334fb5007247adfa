//! Times `train --method paper` beside `tanks.c`, which it builds with the system's C compiler.

mod baseline;

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use baseline::figures;

const SEEDS: [&str; 3] = ["1", "2", "3"];
/// Each column's `--simd` and `--threads`.
const COLUMNS: [(&str, &str); 4] = [("avx512", "1"), ("avx2", "1"), ("baseline", "1"), ("avx512", "2")];

/// Steps and seconds, summed over runs.
#[derive(Clone, Copy, Default)]
struct Work(f64, f64);

impl Work {
    fn rate(self) -> f64 {
        self.0 / self.1
    }
}

fn main() -> Result<()> {
    let (baseline, brain) = (baseline::build()?, Path::new(env!("CARGO_TARGET_TMPDIR")).join("brain.ron"));

    println!("Millions of steps a second over seeds {}, and multiples of the C.", SEEDS.join(", "));
    for scene in ["waypoint", "gauntlet", "duel"] {
        let (mut theirs, mut ours, mut lanes) =
            (Work::default(), [Work::default(); COLUMNS.len()], [0.0; COLUMNS.len()]);
        // The programs take turns, so that a busy spell slows both.
        for seed in SEEDS {
            let [rate, seconds] =
                figures(Command::new(&baseline).args([scene, seed]), ["steps_per_second", "seconds"])?;
            theirs = Work(theirs.0 + rate * seconds, theirs.1 + seconds);
            for (column, (simd, threads)) in COLUMNS.into_iter().enumerate() {
                let mut train = Command::new(env!("CARGO_BIN_EXE_overrule"));
                train.args(["train", scene, "--method", "paper", "--seed", seed, "--simd", simd, "--threads", threads]);
                let [steps, seconds, width] =
                    figures(train.args(["--json", "--force", "--out"]).arg(&brain), ["steps", "seconds", "lanes"])?;
                (ours[column], lanes[column]) = (Work(ours[column].0 + steps, ours[column].1 + seconds), width);
            }
        }
        println!("{scene}\n  {:38}{:6.1}", "tanks.c", theirs.rate() / 1e6);
        for (((simd, threads), work), lanes) in COLUMNS.into_iter().zip(ours).zip(lanes) {
            let label = format!("--simd {simd} --threads {threads} ({lanes} lanes)");
            println!("  {label:38}{:6.1}{:7.1}×", work.rate() / 1e6, work.rate() / theirs.rate());
        }
    }
    Ok(())
}
