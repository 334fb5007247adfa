//! Kills at random moments leave no half-written file and no pile of litter, and change no result.
//!
//!     KILLS=100 cargo test --test it kills:: -- --ignored --nocapture

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use overrule::format::text::Source;
use overrule::format::{self, Draft};
use overrule::sim::math::{Random, Seed};
use overrule::store::here;
use rand::RngExt;

use crate::user::User;

struct Killer {
    random: Random,
    longest: Duration,
    wanted: u32,
    kills: u32,
    in_writes: u32,
}

impl Killer {
    fn new(longest: Duration) -> Self {
        let wanted = std::env::var("KILLS").map_or(3, |count| count.parse().expect("KILLS is a number"));
        Self { random: Seed(1).stream(), longest, wanted, kills: 0, in_writes: 0 }
    }

    fn is_done(&self) -> bool {
        self.kills == self.wanted
    }

    /// False if the command ended first. Writes are brief, so every other kill waits on for one to begin.
    fn kills(&mut self, mut command: Command, folder: &Path) -> bool {
        let (earlier, due) = (pending(folder), Instant::now() + self.longest.mul_f64(self.random.random()));
        let (mut child, is_aimed) = (command.stdout(Stdio::null()).spawn().unwrap(), self.kills.is_multiple_of(2));
        let is_writing = || !pending(folder).is_subset(&earlier);
        while child.try_wait().unwrap().is_none() {
            if !self.is_done() && Instant::now() >= due && (!is_aimed || is_writing()) {
                child.kill().unwrap();
                break;
            }
            std::thread::sleep(Duration::from_micros(300));
        }
        let status = child.wait().unwrap();
        if status.success() {
            return false;
        }
        // Windows has no signals, and gives a killed process the status of a failed one.
        assert!(status.code().is_none() || cfg!(windows) && !self.is_done(), "{command:?} failed");
        (self.kills, self.in_writes) = (self.kills + 1, self.in_writes + u32::from(is_writing()));
        let litter = pending(folder);
        let targets: BTreeSet<_> =
            litter.iter().map(|path| path.to_str().unwrap().rsplit_once('-').unwrap().0).collect();
        assert_eq!(targets.len(), litter.len(), "one file has left two behind: {litter:?}");
        true
    }
}

/// The hidden files of writes that have not ended.
fn pending(folder: &Path) -> BTreeSet<PathBuf> {
    let is_claim = |path: &Path| path.extension().is_some_and(|extension| extension == "lock");
    let within = |path: PathBuf| if is_hidden(&path) && !is_claim(&path) { [path].into() } else { pending(&path) };
    folder.read_dir().into_iter().flatten().flatten().flat_map(|entry| within(entry.path())).collect()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap().as_encoded_bytes().starts_with(b".")
}

/// Repeats a command on `in.ron` until it ends, and again from nothing while more kills are wanted.
fn survives(input: &str, line: &str, longest: Duration) {
    let user = || {
        let user = User::new();
        user.write("in.ron", input);
        user
    };
    let (unbroken, mut killer, mut runs) = (user(), Killer::new(longest), 0);
    unbroken.runs(line);
    let whole = unbroken.tree("");
    while !killer.is_done() {
        let user = user();
        while killer.kills(user.command(line), &user.path("")) {
            for (path, text) in user.tree("").into_iter().filter(|(path, _)| !is_hidden(path)) {
                let is_checkpoint = path.extension().is_some_and(|extension| extension == "checkpoint");
                let is_whole = match is_checkpoint {
                    true => format::check(&Source::built_in("saved.ron", &text)).is_ok(),
                    false => whole[&path] == text,
                };
                assert!(is_whole, "{} is half written", path.display());
            }
        }
        assert!(user.tree("") == whole, "`{line}` ended with other files than an unbroken run");
        runs += 1;
    }
    println!("`{line}`: {} kills, {} of them in a write, over {runs} runs", killer.kills, killer.in_writes);
}

/// Twice the time between checkpoints.
const TRAINING: Duration = Duration::from_secs(4);

#[test]
#[ignore = "slow"]
fn training_tanks() {
    let scene = include_str!("../../scenes/gauntlet.ron");
    survives(scene, "train in.ron --games 500000 --seed 1 --threads 1 --out b.ron --resume --force", TRAINING);
}

#[test]
#[ignore = "slow"]
fn evolving_animats() {
    let scene = "Animats(species: [(evolves: (population: 30))], training: (nursery: 1000), pools: (size: 5))";
    survives(scene, "train in.ron --generations 60 --seed 1 --threads 1 --out b.ron --resume --force", TRAINING);
}

#[test]
#[ignore = "slow"]
fn an_experiment() {
    let experiment = r#"Experiment(scene: "waypoint", runs: 6, set: {"training.games": 1000, "rules.steps": 300},
        conditions: [(name: "paper", method: Paper), (name: "ours", method: Default)])"#;
    survives(experiment, "experiment in.ron --out results --threads 2", Duration::from_millis(400));
}

/// The process that is killed is this test again, which saves for as long as it lives.
#[test]
#[ignore = "slow"]
fn saving_a_scene() {
    let texts = ["a", "b"].map(|letter| format!("Tanks()\n// {}\n", letter.repeat(1 << 20)));
    let save = |draft: &mut Draft, text: &String| {
        draft.drag(text.clone());
        draft.save().unwrap();
    };
    if let Some(path) = std::env::var_os("SCENE_TO_SAVE") {
        let mut draft = Draft::open(path.as_ref(), here()).unwrap();
        return texts.iter().cycle().take(1000).for_each(|text| save(&mut draft, text));
    }
    let (user, mut killer) = (User::new(), Killer::new(Duration::from_millis(200)));
    user.write("mine.ron", &texts[0]);
    while !killer.is_done() {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["kills::saving_a_scene", "--exact", "--ignored"]).env("SCENE_TO_SAVE", user.path("mine.ron"));
        killer.kills(saver, &user.path(""));
        assert!(texts.contains(&user.read("mine.ron")), "the scene is half written");
    }
    save(&mut Draft::open(&user.path("mine.ron"), here()).unwrap(), &texts[0]);
    assert_eq!(user.tree("").len(), 1, "a save clears the litter away");
    println!("saving a scene: {} kills, {} of them in a write", killer.kills, killer.in_writes);
}
