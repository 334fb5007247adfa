//! Our XCS beside xcsf on the multiplexer, one thread each, with the same settings.
//!
//! `pip install xcsf`, then `cargo bench --no-default-features --bench xcs`. `PYTHON` names another interpreter.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use overrule::sim::learners::problems::{Multiplexer, Practice};
use overrule::sim::learners::{LearnerKind, LearnerSettings};
use overrule::sim::math::Seed;
use serde::Deserialize;

/// Bits, rules and exploring trials.
const CASES: [(usize, u32, u64); 3] = [(6, 400, 5_000), (11, 1_000, 15_000), (20, 2_000, 60_000)];

#[derive(Deserialize)]
struct Timing {
    trials_per_second: f64,
    accuracy: f32,
}

fn ours(bits: usize, rules: u32, trials: u64) -> Result<Timing> {
    let problem = Multiplexer::new(bits).context("no multiplexer has that size")?;
    let mut practice = Practice::new(
        problem,
        LearnerKind::Xcs,
        LearnerSettings { rules: Some(rules), ..Default::default() },
        Seed(1),
    )?;
    let began = Instant::now();
    practice.run(trials);
    Ok(Timing { trials_per_second: trials as f64 / began.elapsed().as_secs_f64(), accuracy: practice.score() })
}

fn peer(bits: usize, trials: u64) -> Result<Timing> {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/xcs_peer.py");
    let output = Command::new(&python).args([script, &bits.to_string(), &trials.to_string()]).output();
    let output = output.with_context(|| format!("cannot run {python}"))?;
    ensure!(output.status.success(), "is xcsf installed?\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn main() -> Result<()> {
    println!("bits  trials  ours/s  accuracy  xcsf/s  accuracy  ratio");
    for (bits, rules, trials) in CASES {
        let (ours, peer) = (ours(bits, rules, trials)?, peer(bits, trials)?);
        let [fast, slow] = [ours.trials_per_second, peer.trials_per_second];
        let ratio = fast / slow;
        println!("{bits:4} {trials:7} {fast:7.0} {:9.3} {slow:7.0} {:9.3} {ratio:5.0}×", ours.accuracy, peer.accuracy);
    }
    Ok(())
}
