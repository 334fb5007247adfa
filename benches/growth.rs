//! Times each command on a job, and on one that is ten times as large in one respect.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

/// What grows, the file that is written for a factor of 1 or 10, and the commands that are timed.
/// In a command, `*` stands for the zero that the larger job adds to a number.
type Case = (&'static str, fn(usize) -> String, &'static [&'static str]);

const TANKS: &[&str] = &[
    "check job.ron",
    "new copy.ron --from job.ron",
    "train job.ron --games 5000 --out brain.ron",
    "eval job.ron --brain brain.ron",
];
const ANIMATS: &[&str] =
    &["check job.ron", "eval job.ron --games 100", "train job.ron --generations 2 --out brain.ron"];

const CASES: &[Case] = &[
    ("10 obstacles", |times| tanks(10 * times, 4, 3), TANKS),
    ("4 enemies", |times| tanks(10, 4 * times, 3), TANKS),
    ("3 layers", |times| tanks(10, 4, 3 * times), TANKS),
    ("games", |_| tanks(10, 4, 3), &["train gauntlet --games 50000* --out brain.ron", "eval gauntlet --games 30000*"]),
    ("1,600 cells", |times| animats(times, 1, 3, 30), ANIMATS),
    ("12 animals and their cells", |times| animats(times, times, 3, 30), ANIMATS),
    ("120 animals and their cells", |times| animats(10 * times, 10 * times, 3, 30), &["eval job.ron --games 10"]),
    ("3 rules", |times| animats(1, 1, 3 * times, 30), &["eval job.ron --games 100", "prune job.ron --games 20"]),
    ("300 chromosomes", |times| animats(1, 1, 0, 300 * times), &["train job.ron --generations 1 --out brain.ron"]),
    ("generations", |_| animats(1, 1, 0, 30), &["train job.ron --generations 10* --out brain.ron"]),
    ("trials", |_| settings(2000), &["learn mux:20 --trials 50000* --settings job.ron"]),
    ("2,000 classifiers", |times| settings(2000 * times), &["learn mux:37 --trials 100000 --settings job.ron"]),
    ("20 runs", |times| experiment(10 * times), &["experiment job.ron --out runs", "report runs"]),
];

/// Games of equal length, since nothing is destroyed and the flag is hardly ever reached.
fn tanks(obstacles: usize, enemies: usize, layers: usize) -> String {
    let obstacles = list(obstacles, |index| {
        let (x, y) = (60 + index % 10 * 115, 60 + (index / 10 + 3 * index) % 10 * 115);
        match index % 2 {
            0 => format!("Box(x: {x}, y: {y}, width: 40, height: 30)"),
            _ => format!("Disc(x: {x}, y: {y}, radius: 20)"),
        }
    });
    let enemies = list(enemies, |index| format!("(script: {})", ["Turret", "Hunter", "Sniper", "Random"][index % 4]));
    let senses = ["ShellBearing, ShellNearness", "RayLeft, RayAhead, RayRight", "EnemyBearing, EnemyDistance"];
    let layers = list(layers, |index| {
        format!(r#"Network(name: "layer {index}", senses: [{}], drives: [Move, Turn])"#, senses[index % 3])
    });
    let rules = "(size: 1200, steps: 300, health: 1000, arrival: 1)";
    format!("Tanks(rules: {rules}, obstacles: [{obstacles}], enemies: [{enemies}], layers: [{layers}])")
}

/// The meadow, with its area and its animals multiplied.
fn animats(area: usize, animals: usize, rules: usize, population: usize) -> String {
    let side = (1600 * area).isqrt();
    let rules = list(rules, |index| {
        let (object, sensor) = (["food", "water", "hunter"][index % 3], 1 + index % 12);
        let effect = ["SUPPRESS(food, water)", "SUPPRESS(water, food)", "INHIBIT(escape, avoid)"][index % 3];
        format!(r#"(rule: "IFMATCH({object}, sensor{sensor}, any, {effect})")"#)
    });
    include_str!("../scenes/meadow.ron")
        .replace(
            "width: 40, height: 40, walls: 4, ponds: 6",
            &format!("width: {side}, height: {side}, ponds: {}", 6 * area),
        )
        .replace("count: 2,", &format!("count: {},", 2 * animals))
        .replace("count: 10,", &format!("count: {},", 10 * animals))
        .replace("rules: [", &format!("rules: [{rules}"))
        .replace("population: 300", &format!("population: {population}"))
}

fn settings(rules: usize) -> String {
    format!("Settings(rules: {rules})")
}

fn experiment(runs: usize) -> String {
    let conditions = r#"[(name: "ours", method: Default), (name: "theirs", method: Paper)]"#;
    let set = r#"{"training.games": 2000}"#;
    format!(r#"Experiment(title: "Growth", scene: "waypoint", runs: {runs}, set: {set}, conditions: {conditions})"#)
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn seconds(command: &str, folder: &Path) -> Result<f64> {
    let mut overrule = Command::new(env!("CARGO_BIN_EXE_overrule"));
    overrule.args(command.split(' ')).args(["--seed", "1", "--threads", "1", "--force"]).current_dir(folder);
    let (began, output) = (Instant::now(), overrule.output()?);
    ensure!(output.status.success(), "`{command}` failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(began.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    println!("Seconds on one thread for a job, and for one with ten times the");
    for (what, file, commands) in CASES {
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        let [small, large] = folders.each_ref().map(|folder| folder.path());
        std::fs::write(small.join("job.ron"), file(1))?;
        std::fs::write(large.join("job.ron"), file(10))?;
        for command in *commands {
            let (less, more) =
                (seconds(&command.replace('*', ""), small)?, seconds(&command.replace('*', "0"), large)?);
            let name = command.split(' ').next().unwrap_or_default();
            println!("{what:30}{name:12}{less:7.3}{more:8.3}{:7.1}×", more / less);
        }
    }
    Ok(())
}
