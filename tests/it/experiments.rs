use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::OutputAssertExt;
use overrule::format::experiment::Experiment;
use overrule::format::text::{Source, outline};

use crate::user::User;

const SMALL: &str = r#"Experiment(
    scene: "waypoint",
    runs: 2,
    set: {"training.games": 1000, "rules.steps": 300},
    conditions: [
        (name: "plain", method: Paper, paper: (median: 0.8421)),
        (name: "wide", method: Paper, set: {"layers.seek.hidden": (5, 4)}),
    ],
)"#;

/// Reading an experiment's folder.
impl User {
    /// With the experiment as `e.ron`.
    fn with_experiment(text: &str) -> Self {
        let user = Self::new();
        user.write("e.ron", text);
        user
    }

    /// The file of the first condition's first run.
    fn first_run(&self, folder: &str) -> PathBuf {
        self.path(folder).join(self.tree(folder).into_keys().find(|path| path.ends_with("seed-1.ron")).unwrap())
    }
}

#[test]
fn a_run_is_what_train_makes_from_the_changed_scene() {
    let user = User::with_experiment(SMALL);
    user.json("experiment e.ron --out out");
    let layer =
        r#"Network(name: "seek", senses: [WaypointBearing, WaypointDistance], drives: [Move, Turn], hidden: (5, 4))"#;
    user.write("wide.ron", format!("Tanks(rules: (steps: 300), layers: [{layer}])"));
    let trained = user.json("train wide.ron --out brain.ron --method paper --games 1000 --seed 2");
    let row = &user.rows("out/runs.csv")[3];
    assert_eq!((&*row["condition"], &*row["seed"]), ("wide", "2"));
    for key in ["training_fitness", "fresh_fitness", "success_rate"] {
        assert!((row[key].parse::<f64>().unwrap() - trained[key].as_f64().unwrap()).abs() < 1e-12, "{key}");
    }
    let last = user.rows("out/curves.csv").pop().unwrap();
    assert_eq!(last["value"].parse::<f32>().unwrap(), trained["training_fitness"].as_f64().unwrap() as f32);
    assert!(user.read("out/report.html").contains(">0.842<"));
}

#[test]
fn the_report_pairs_runs_by_seed_and_shows_what_differs() {
    let user = User::with_experiment(SMALL);
    user.json("experiment e.ron --out out --runs 1");
    let page = user.read("out/report.html");
    assert!(page.contains("needs at least 6") && !page.contains("training.games"));
    assert!(page.contains("<code>layers.seek.hidden</code>: (5, 4)"));

    // Runs written by hand, whose seeds differ far more than their conditions do.
    let runs = user.tree("out").into_iter().filter(|(path, _)| path.ends_with("seed-1.ron"));
    for ((path, text), lead) in runs.zip([0.0, 0.01]) {
        for (seed, share) in (1..).zip([0.0, 0.98, 0.97, 0.99, 0.96, 0.95]) {
            let run = outline::set(&text, "measures", &format!(r#"{{"success_rate": {}}}"#, share + lead)).unwrap();
            let file = Path::new("out").join(path.with_file_name(format!("seed-{seed}.ron")));
            user.write(file, outline::set(&run, "seed", &seed.to_string()).unwrap());
        }
    }
    assert_eq!(user.json("experiment e.ron --out out --runs 6")["made"], 0);
    let [test] = &user.rows("out/comparisons.csv")[..] else { panic!("one measure has values") };
    assert_eq!(["seeds", "w", "effect", "p"].map(|key| test[key].as_str()), ["6", "0.0", "0.0", "0.03125"]);
    // Student's interval goes on to 1.224.
    assert!(user.read("out/report.html").contains("0.392 to 1.000"));
}

#[test]
fn starting_again_makes_only_what_is_missing_or_damaged() {
    let user = User::with_experiment(SMALL);
    assert_eq!(user.json("experiment e.ron --out out --runs 1")["made"], 2);
    assert_eq!(user.json("experiment e.ron --out out")["made"], 2);
    let whole = user.tree("out");
    user.write(user.first_run("out"), "Run(");
    assert_eq!(user.json("report out")["failed"], 1);
    assert_eq!(user.json("experiment e.ron --out out")["made"], 1);
    assert!(user.tree("out") == whole);
}

#[test]
fn shards_give_the_bytes_of_one_run() {
    let user = User::with_experiment(SMALL);
    user.json("experiment e.ron --out whole --threads 1 --simd baseline");
    std::thread::scope(|scope| {
        for line in (1..=3).map(|shard| format!("experiment e.ron --out shared --shard {shard}/3")) {
            let user = &user;
            scope.spawn(move || user.json(&line));
        }
    });
    assert!(user.tree("shared") == user.tree("whole"));

    user.json("experiment e.ron --out a --shard 1/2");
    user.json("experiment e.ron --out b --shard 2/2");
    assert_eq!(user.json("report a")["missing"], 2);
    assert!(user.read("a/report.html").contains("missing seeds 2"));
    assert_eq!(user.rows("a/runs.csv")[1]["status"], "missing");
    user.tree("b").iter().for_each(|(path, text)| user.write(Path::new("a").join(path), text));
    user.json("report a");
    assert!(user.tree("a") == user.tree("whole"));
    user.command("experiment e.ron --out a --shard 0/2").assert().code(2);
}

#[test]
fn runs_from_other_inputs_are_never_mixed_in() {
    let user = User::with_experiment(&SMALL.replace("waypoint", "scene.ron").replace("runs: 2", "runs: 1"));
    user.json("new scene.ron --from waypoint");
    user.json("experiment e.ron --out out");
    let before = user.tree("out");
    user.write("scene.ron", user.read("scene.ron").replace("version: 1,", "rules: (speed: 3),"));
    user.is_refused("experiment e.ron --out out", &["`plain`", "never mixed"]);
    user.is_refused("experiment table-1 --out out", &["which this experiment lacks"]);
    assert!(user.tree("out") == before);

    user.json("experiment e.ron --out other");
    fs::copy(user.first_run("other"), user.first_run("out")).unwrap();
    user.is_refused("report out", &["seed-1.ron", "never mixed"]);
}

#[test]
fn a_folder_that_is_not_ours_is_left_alone() {
    let user = User::with_experiment(SMALL);
    user.write("report.html", "mine");
    user.is_refused("experiment e.ron --out . --force", &["not an experiment's"]);
    user.is_refused("report .", &["holds no experiment"]);
    assert_eq!((user.read("report.html").as_str(), user.tree(".").len()), ("mine", 2));
}

#[test]
fn a_sweep_multiplies_the_conditions_and_names_stay_plain_text() {
    let swept = SMALL.replace("runs: 2", r#"runs: 1, title: "<b>", sweep: (path: "rules.speed", values: [0, 3])"#);
    let user = User::with_experiment(&swept.replace("plain", "=1+1").replace("wide", "../<script>"));
    let conditions = &user.json("experiment e.ron --out out")["conditions"];
    assert_eq!(conditions[2]["name"], "../<script>, rules.speed = 0");
    assert_eq!(conditions[2]["success_rate"], 0.0);
    assert_eq!(user.rows("out/runs.csv")[1]["condition"], "'=1+1, rules.speed = 3");
    assert_eq!(user.path("out/runs").read_dir().unwrap().count(), 4);
    for file in ["report.html", "box-fresh-fitness.svg", "curves-fresh-fitness.svg"] {
        let text = user.read(&format!("out/{file}"));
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
        User::with_experiment(&SMALL.replace(right, wrong))
            .is_refused("check e.ron", &[&format!("e.ron:{line}:"), cause]);
    }
}

#[test]
fn a_setting_must_be_used_by_a_condition_that_receives_it() {
    let check = |scene: &str, fields: &str| {
        let text = format!("Experiment(scene: {scene:?}, {fields})");
        Experiment::from_source(&Source::built_in("e.ron", &text)).err().map(|problem| problem.cause)
    };
    let (paper, plus) = (r#"(name: "1+1", method: Paper"#, r#"(name: "plus", method: MuPlusLambda)"#);
    let parents = r#"sweep: (path: "training.parents", values: [2, 16])"#;
    let evolving = |more: &str| format!(r#"set: {{"training.generations": 5, {more}}}"#);
    for (scene, fields, cause) in [
        ("gauntlet", format!("conditions: [{paper})], {parents}"), "`Paper` ignores it"),
        ("gauntlet", format!(r#"conditions: [{paper}, set: {{"training.parents": 2}}), {plus}]"#), "ignores it"),
        ("gauntlet", r#"set: {"training": (method: Paper, offspring: 9)}"#.into(), "`training.offspring`"),
        ("gauntlet", r#"set: {"training.games_each": 9}"#.into(), "`Default` ignores it"),
        ("gauntlet", r#"set: {"brain": "gauntlet-paper"}"#.into(), "from nothing"),
        ("duel", format!(r#"conditions: [{plus}], sweep: (path: "training.method", values: [Paper])"#), "replaced"),
        ("food-path", r#"set: {"pools.size": 9}"#.into(), "only evolution"),
        ("food-path", r#"set: {"training.generations": 0, "species.0.evolves.genes": 3}"#.into(), "does not evolve"),
        ("food-path", r#"set: {"training.games": 1, "changes.0.severity": Hard}"#.into(), "ends before"),
        ("meadow", evolving(r#""training.games": 9"#), "evolution takes the place"),
        ("meadow", evolving(r#""species.0.layers.0.learner": Xcs"#), "`pools.learners`"),
        ("meadow", evolving(r#""species.0.evolves": (genes: 0, rates: (mutation: 1))"#), "no genes"),
        ("meadow", evolving(r#""pools": (selection: false, mix: Fixed)"#), "`selection`"),
        ("meadow", evolving(r#""brain": "arms-race", "species.1.rules": []"#), "of the scene's brain"),
    ] {
        let said = check(scene, &fields).unwrap_or_default();
        assert!(said.contains("would change no run") && said.contains(cause), "{fields}: {said}");
    }
    for (scene, fields) in [
        ("gauntlet", format!("conditions: [{paper}), {plus}], {parents}")),
        ("gauntlet", format!(r#"conditions: [{plus}, {paper})], set: {{"training.parents": 2}}"#)),
        ("gauntlet", r#"set: {"rules.speed": 2}, sweep: (path: "rules.speed", values: [3, 4])"#.into()),
        ("meadow", evolving(r#""pools.mix": Fixed"#) + r#", sweep: (path: "pools.selection", values: [false, true])"#),
    ] {
        assert_eq!(check(scene, &fields), None, "{fields}");
    }
}

#[test]
fn the_papers_tables_are_built_in() {
    let user = User::with_experiment(SMALL);
    assert_eq!(user.json("scenes")["experiments"][3]["name"], "table-4");
    user.json("new mine.ron --from table-2");
    assert_eq!(user.json("check mine.ron")["files"][0]["kind"], "an experiment");
    assert_eq!(user.json("experiment table-1 --out out --shard 999/999")["missing"], 150);
}

#[test]
fn eval_writes_its_games_and_their_steps() {
    let (user, line) =
        (User::with_experiment(SMALL), "eval gauntlet --games 3 --seed 1 --rows rows.csv --trace trace.csv");
    let fitness = user.json(line)["fitness"].as_f64().unwrap();
    let (games, steps) = (user.rows("rows.csv"), user.rows("trace.csv"));
    assert_eq!(Vec::from_iter(games.iter().map(|game| &*game["game"])), ["1", "2", "3"]);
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
    user.is_refused(line, &["--force"]);
    user.json(&format!("{line} --force"));
}
