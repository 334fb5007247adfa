//! A lecturer marks what students handed in.

use serde_json::{Value, json};

use crate::user::{User, number};

fn lecturer() -> User {
    let user = User::new();
    user.runs("new . --from skirmish");
    user
}

#[track_caller]
fn row<'a>(marks: &'a Value, brain: &str) -> &'a Value {
    let is_it = |row: &&Value| row["brain"].as_str().unwrap().replace('\\', "/") == brain;
    marks["brains"].as_array().unwrap().iter().find(is_it).unwrap_or_else(|| panic!("{marks} lacks {brain}"))
}

#[test]
fn the_labs_solution_beats_its_starter() {
    let user = lecturer();
    let marks = user.json("compare scene.ron starter.ron solution.ron --seed 1");
    let (solution, starter) = (row(&marks, "solution.ron"), row(&marks, "starter.ron"));
    assert_eq!((&solution["rank"], &starter["level_with_best"]), (&json!(1), &json!(false)));
    assert!(number(starter, "success_rate") < 0.5 && number(solution, "success_rate") > 0.8, "{marks}");
    assert!(number(solution, "duel_score") > 0.7, "{marks}");
    assert_eq!(starter["fitness"], user.json("eval scene.ron --brain starter.ron --seed 1")["fitness"]);
    user.is_refused("new . --from skirmish", &["--force"]);
}

#[test]
fn the_handouts_commands_work() {
    let user = lecturer();
    let handout = user.read("handout.md");
    let lines = handout.lines().filter_map(|line| line.strip_prefix("overrule ")).filter(|it| !it.starts_with("open"));
    let said: String = lines.map(|line| user.runs(line)).collect();
    assert!(said.contains("without charge") && said.contains("Duel score"), "{said}");
}

#[test]
fn every_broken_hand_in_gets_a_row_and_stops_no_other() {
    let user = lecturer();
    let (starter, untrained) = (user.read("starter.ron"), r#"Network(name: "n", senses: [Bump], drives: [Turn]),"#);
    let broken: [(&str, Vec<u8>, &str); 8] = [
        ("scene.ron", user.read("scene.ron").into(), "this is a tank scene, where a tank brain is needed"),
        ("rabbit.ron", "AnimatBrain(species: [])".into(), "this is an animat brain"),
        ("untrained.ron", format!("TankBrain(layers: [{untrained}])").into(), "has no trained layer"),
        ("empty.ron", Vec::new(), "the file is empty"),
        ("work.zip", b"PK\x03\x04\0\0\xff\xfe".into(), "is not a text file"),
        ("report.md", "# My report".into(), "line 1: this is not RON"),
        ("typo.ron", "TankBrain(\nlayer: [])".into(), "line 2: unknown field `layer`"),
        ("wordy.ron", format!("TankBrain({}: 1)", "x".repeat(9999)).into(), "xxx…"),
    ];
    broken.iter().for_each(|(name, bytes, _)| user.write(format!("in/{name}"), bytes));
    user.write("in/a/brain.ron", &starter);
    user.write("in/b/brain.ron", user.read("solution.ron"));
    user.write("in/c/brain.ron", starter.replace("charge", "mine").replace("// Add your layers here.", untrained));
    user.write("in/__MACOSX/brain.ron", "clutter");
    user.write("in/d/.DS_Store", "clutter");

    let marks = user.json("compare scene.ron in in/a gone.ron --games 200 --bouts 20 --seed 1");
    let others = [("in/d".into(), "a folder with no files"), ("gone.ron".into(), "cannot be read")];
    for (name, cause) in broken.iter().map(|(name, _, cause)| (format!("in/{name}"), *cause)).chain(others) {
        let row = row(&marks, &name);
        assert!(row["rank"].is_null() && row["error"].as_str().unwrap().contains(cause), "{row}");
    }
    assert_eq!(marks["brains"].as_array().unwrap().len(), broken.len() + 5);
    let [a, b, c] = ["a", "b", "c"].map(|student| row(&marks, &format!("in/{student}/brain.ron")));
    assert_eq!([a, b, c].map(|row| number(row, "rank")), [2.0, 1.0, 2.0]);
    assert_eq!([a, b, c].map(|row| &row["same_as"]), [&c["brain"], &Value::Null, &a["brain"]]);
    assert_eq!(c["untrained"], "n");
    user.is_refused("compare scene.ron in/empty.ron", &["no brain could play"]);
}

#[test]
fn the_round_robin_is_fair_to_both_sides() {
    let user = lecturer();
    user.write("twin.ron", user.read("starter.ron"));
    // The agent starts with its back to a wall, and the scene's success is not the winner's.
    user.write("unfair.ron", "Tanks(goal: Combat, start: (x: 15), success: (health: 1), enemies: [(script: Lazy)])");
    let marks = user.json("compare unfair.ron starter.ron twin.ron duel --games 50 --bouts 60 --seed 1");
    let (starter, twin) = (row(&marks, "starter.ron"), row(&marks, "twin.ron"));
    assert!(["wins", "draws", "losses"].iter().all(|key| starter[key] == twin[key]), "{marks}");
    let total = |key| marks["brains"].as_array().unwrap().iter().map(|row| number(row, key)).sum::<f64>();
    assert_eq!((total("wins"), total("wins") + total("draws") + total("losses")), (total("losses"), 6.0 * 120.0));
    assert!(total("wins") > 100.0, "{marks}");
    for line in ["unfair.ron starter.ron duel --bouts 0", "gauntlet gauntlet waypoint"] {
        assert_eq!(user.json(&format!("compare {line} --games 9"))["round_robin"], json!([]));
    }
}

#[test]
fn a_small_lead_shows_only_in_many_games() {
    let is_level = |games: u32| {
        let marks = User::new().json(&format!("compare waypoint waypoint waypoint-split --seed 1 --games {games}"));
        marks["brains"][1]["level_with_best"] == true
    };
    assert!(is_level(2) && !is_level(5000));
}

#[test]
fn a_rabbit_meets_the_scenes_foxes_and_not_its_own() {
    let user = User::new();
    let brain = include_str!("../../scenes/brains/meadow.ron");
    let (rabbits, foxes) = brain.split_once("diet: Prey").unwrap();
    user.write("cheat.ron", format!("{rabbits}diet: Prey{}", foxes.replace("whim: 0.0,", "whim: 1.0,")));
    user.write("foxes.ron", brain.replace("diet: Food", "diet: Prey"));
    let alone = |brain| number(&user.json(&format!("eval meadow --brain {brain} --games 40 --seed 1")), "fitness");
    assert!(alone("cheat.ron") > alone("meadow"));

    let marks = user.json("compare meadow cheat.ron meadow foxes.ron duel --games 40 --seed 1");
    assert_eq!(row(&marks, "cheat.ron")["same_as"], "meadow");
    assert_eq!(row(&marks, "meadow")["fitness"], alone("meadow"));
    assert_eq!(row(&marks, "foxes.ron")["error"], "it has no species with the diet of the rabbit");
    assert_eq!(row(&marks, "duel")["error"], "this is a tank brain, where an animat brain is needed");
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_a_terminal() {
    let user = lecturer();
    user.write("=1+1.ron", user.read("starter.ron"));
    let table = user.runs("compare scene.ron =1+1.ron starter.ron a\u{1b}[2J\u{202e}.ron --games 20 --csv marks.csv");
    let rows = user.rows("marks.csv");
    assert_eq!((&*rows[0]["brain"], &*rows[1]["same_as"], &*rows[2]["rank"]), ("'=1+1.ron", "'=1+1.ron", ""));
    assert_eq!(rows[2]["brain"], r"a\u{1b}[2J\u{202e}.ron");
    assert!(table.contains(&rows[2]["brain"]) && !table.contains('\u{1b}'), "{table}");
    user.is_refused("compare scene.ron starter.ron --csv marks.csv", &["--force"]);
}

#[test]
#[cfg(unix)]
fn a_loop_of_links_and_a_socket_are_rows_too() {
    let user = lecturer();
    user.write("in/brain.ron", user.read("starter.ron"));
    std::os::unix::fs::symlink(".", user.path("in/loop")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(user.path("in/socket")).unwrap();
    let marks = user.json("compare scene.ron in --games 2");
    assert_eq!(row(&marks, "in/loop")["error"], "is a link to a folder, which is not followed");
    assert_eq!(row(&marks, "in/socket")["error"], "is not an ordinary file");
    user.is_refused("new in/socket --force", &["not an ordinary file"]);
}
