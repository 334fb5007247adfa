use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const SMALL: &str = r#"Experiment(
    scene: "waypoint",
    runs: 2,
    set: {"training.games": 1000, "rules.steps": 300},
    conditions: [
        (name: "plain", method: Paper, paper: (median: 0.8421)),
        (name: "wide", method: Paper, set: {"layers.seek.hidden": (5, 4)}),
    ],
)"#;

/// A folder that holds an experiment as `e.ron`.
struct Lab(TempDir);

impl Lab {
    fn new(experiment: &str) -> Self {
        let lab = Self(TempDir::new().unwrap());
        lab.write("e.ron", experiment);
        lab
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_overrule"));
        command.current_dir(&self.0).args(line.split(' ')).arg("--json");
        command
    }

    fn run(&self, line: &str) -> Value {
        serde_json::from_slice(&self.command(line).assert().success().get_output().stdout).unwrap()
    }

    fn refuses(&self, line: &str, words: &[&str]) {
        let error = String::from_utf8(self.command(line).assert().code(1).get_output().stderr.clone()).unwrap();
        assert!(words.iter().all(|word| error.contains(word)), "no {words:?} in {error}");
    }

    fn rows(&self, name: &str) -> Vec<HashMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// Every file under a folder, by its path from there.
    fn tree(&self, folder: impl AsRef<Path>) -> BTreeMap<PathBuf, String> {
        let mut files = BTreeMap::new();
        for entry in self.path(folder).read_dir().unwrap().map(Result::unwrap) {
            let name = PathBuf::from(entry.file_name());
            if entry.path().is_dir() {
                files.extend(self.tree(entry.path()).into_iter().map(|(path, text)| (name.join(path), text)));
            } else {
                files.insert(name, fs::read_to_string(entry.path()).unwrap());
            }
        }
        files
    }

    /// The file of the first condition's first run.
    fn first_run(&self, folder: &str) -> PathBuf {
        self.path(folder).join(self.tree(folder).into_keys().find(|path| path.ends_with("seed-1.ron")).unwrap())
    }
}

#[test]
fn a_run_is_what_train_makes_from_the_changed_scene() {
    let lab = Lab::new(SMALL);
    lab.run("experiment e.ron --out out");
    let layer = r#"(name: "seek", senses: [WaypointBearing, WaypointDistance], drives: [Move, Turn], hidden: (5, 4))"#;
    lab.write("wide.ron", &format!("Tanks(rules: (steps: 300), layers: [{layer}])"));
    let trained = lab.run("train wide.ron --out brain.ron --method paper --games 1000 --seed 2");
    let row = &lab.rows("out/runs.csv")[3];
    assert_eq!((&*row["condition"], &*row["seed"]), ("wide", "2"));
    for key in ["training_fitness", "fresh_fitness", "success_rate"] {
        assert!((row[key].parse::<f64>().unwrap() - trained[key].as_f64().unwrap()).abs() < 1e-12, "{key}");
    }
    let last = lab.rows("out/curves.csv").pop().unwrap();
    assert_eq!(last["value"].parse::<f32>().unwrap(), trained["training_fitness"].as_f64().unwrap() as f32);
    assert!(lab.read("out/report.html").contains(">0.842<"));
}

#[test]
fn starting_again_makes_only_what_is_missing_or_damaged() {
    let lab = Lab::new(SMALL);
    assert_eq!(lab.run("experiment e.ron --out out --runs 1")["made"], 2);
    assert_eq!(lab.run("experiment e.ron --out out")["made"], 2);
    let whole = lab.tree("out");
    lab.write(lab.first_run("out"), "Run(");
    assert_eq!(lab.run("report out")["failed"], 1);
    assert_eq!(lab.run("experiment e.ron --out out")["made"], 1);
    assert!(lab.tree("out") == whole);
}

#[test]
fn shards_give_the_bytes_of_one_run() {
    let lab = Lab::new(SMALL);
    lab.run("experiment e.ron --out whole --threads 1 --simd baseline");
    std::thread::scope(|scope| {
        for line in (1..=3).map(|shard| format!("experiment e.ron --out shared --shard {shard}/3")) {
            let lab = &lab;
            scope.spawn(move || lab.run(&line));
        }
    });
    assert!(lab.tree("shared") == lab.tree("whole"));

    lab.run("experiment e.ron --out a --shard 1/2");
    lab.run("experiment e.ron --out b --shard 2/2");
    assert_eq!(lab.run("report a")["missing"], 2);
    assert!(lab.read("a/report.html").contains("missing seeds 2"));
    assert_eq!(lab.rows("a/runs.csv")[1]["status"], "missing");
    lab.tree("b").iter().for_each(|(path, text)| lab.write(Path::new("a").join(path), text));
    lab.run("report a");
    assert!(lab.tree("a") == lab.tree("whole"));
    lab.command("experiment e.ron --out a --shard 0/2").assert().code(2);
}

#[test]
fn runs_from_other_inputs_are_never_mixed_in() {
    let lab = Lab::new(&SMALL.replace("waypoint", "scene.ron").replace("runs: 2", "runs: 1"));
    lab.run("new scene.ron --from waypoint");
    lab.run("experiment e.ron --out out");
    let before = lab.tree("out");
    lab.write("scene.ron", &lab.read("scene.ron").replace("version: 1,", "rules: (speed: 3),"));
    lab.refuses("experiment e.ron --out out", &["`plain`", "never mixed"]);
    lab.refuses("experiment table-1 --out out", &["which this experiment lacks"]);
    assert!(lab.tree("out") == before);

    lab.run("experiment e.ron --out other");
    fs::copy(lab.first_run("other"), lab.first_run("out")).unwrap();
    lab.refuses("report out", &["seed-1.ron", "never mixed"]);
}

#[test]
fn a_folder_that_is_not_ours_is_left_alone() {
    let lab = Lab::new(SMALL);
    lab.write("report.html", "mine");
    lab.refuses("experiment e.ron --out . --force", &["not an experiment's"]);
    lab.refuses("report .", &["holds no experiment"]);
    assert_eq!((lab.read("report.html").as_str(), lab.tree(".").len()), ("mine", 2));
}

#[test]
fn a_sweep_multiplies_the_conditions_and_names_stay_plain_text() {
    let swept = SMALL.replace("runs: 2", r#"runs: 1, title: "<b>", sweep: (path: "rules.speed", values: [0, 3])"#);
    let lab = Lab::new(&swept.replace("plain", "=1+1").replace("wide", "../<script>"));
    let conditions = &lab.run("experiment e.ron --out out")["conditions"];
    assert_eq!(conditions[2]["name"], "../<script>, rules.speed = 0");
    assert_eq!(conditions[2]["success_rate"], 0.0);
    assert_eq!(lab.rows("out/runs.csv")[1]["condition"], "'=1+1, rules.speed = 3");
    assert_eq!(lab.path("out/runs").read_dir().unwrap().count(), 4);
    for file in ["report.html", "box-fresh-fitness.svg", "curves-fresh-fitness.svg"] {
        let text = lab.read(&format!("out/{file}"));
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"), "{file}");
    }
}

#[test]
fn mistakes_are_shown_where_the_experiment_makes_them() {
    for (right, wrong, line, cause) in [
        ("waypoint", "waypont", 2, "did you mean `waypoint`?"),
        ("runs: 2", "runs: 0", 3, "from 1 to 1000"),
        ("runs: 2", r#"sweep: (path: "rules.speed", values: [1, 99])"#, 3, "`speed` must be from 0 to 24"),
        ("runs: 2", r#"sweep: (path: "rules.speed", values: [1, 1])"#, 3, "twice"),
        ("rules.steps", "rules.stepz", 4, "did you mean `steps`?"),
        ("rules.steps", "training.games", 4, "is set twice"),
        ("1000", "5", 4, "cannot set `training.games`"),
        ("Paper, paper", "Papr, paper", 6, "did you mean `Paper`?"),
        ("seek", "seak", 7, "did you mean `seek`?"),
        ("wide", "plain", 7, "two conditions are named"),
    ] {
        Lab::new(&SMALL.replace(right, wrong)).refuses("check e.ron", &[&format!("e.ron:{line}:"), cause]);
    }
}

#[test]
fn the_papers_tables_are_built_in() {
    let lab = Lab::new(SMALL);
    assert_eq!(lab.run("scenes")["experiments"][3]["name"], "table-4");
    lab.run("new mine.ron --from table-2");
    assert_eq!(lab.run("check mine.ron")["files"][0]["kind"], "an experiment");
    assert_eq!(lab.run("experiment table-1 --out out --shard 999/999")["missing"], 150);
}

#[test]
fn eval_writes_its_games_and_their_steps() {
    let (lab, line) = (Lab::new(SMALL), "eval gauntlet --games 3 --seed 1 --rows rows.csv --trace trace.csv");
    let fitness = lab.run(line)["fitness"].as_f64().unwrap();
    let (games, steps) = (lab.rows("rows.csv"), lab.rows("trace.csv"));
    let total: f64 = games.iter().map(|game| game["fitness"].parse::<f64>().unwrap()).sum();
    assert!((total / 3.0 - fitness).abs() < 1e-6);
    for game in &games {
        assert_eq!(steps.iter().filter(|step| step["game"] == game["game"]).count().to_string(), game["steps"]);
    }
    for step in &steps {
        let proposals = ["dodge", "avoid", "seek"].map(|layer| (layer, step[&format!("{layer}.turn")].as_str()));
        let highest = proposals.into_iter().find(|(_, action)| !action.is_empty()).unwrap_or_default();
        assert_eq!((&*step["turn_winner"], &*step["turn"]), highest);
    }
    for pair in steps.windows(2).filter(|pair| pair[0]["game"] == pair[1]["game"]) {
        assert_eq!(pair[0]["turn"].is_empty(), pair[0]["heading"] == pair[1]["heading"], "{pair:?}");
    }
    lab.refuses(line, &["--force"]);
    lab.run(&format!("{line} --force"));
}
