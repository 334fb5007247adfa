use assert_cmd::assert::OutputAssertExt;

use crate::user::{User, number};

#[test]
fn every_built_in_can_be_copied_and_has_a_brain_that_fits() {
    let user = User::new();
    for scene in user.json("scenes")["scenes"].as_array().unwrap() {
        let name = scene["name"].as_str().unwrap();
        user.runs(&format!("new {name}.ron --from {name}"));
        assert!(user.read(&format!("{name}.ron")).starts_with("// "), "{name} is commented");
        assert!(!user.runs(&format!("check {name}.ron")).contains("untrained"), "{name}");
    }
}

#[test]
fn the_shipped_tanks_do_their_tasks() {
    let user = User::new();
    for (scene, least) in [("waypoint", 0.99), ("gauntlet", 0.97), ("duel", 0.9), ("race", 0.7)] {
        let result = user.json(&format!("eval {scene} --seed 99 --games 600"));
        assert!(number(&result, "success_rate") >= least, "{scene}: {result}");
    }
}

#[test]
fn every_layer_of_the_gauntlets_tank_matters() {
    let user = User::new();
    let fitness = |flags: &str| number(&user.json(&format!("eval gauntlet --seed 1 {flags}")), "fitness");
    let whole = fitness("");
    for layer in ["dodge", "avoid", "seek"] {
        assert!(fitness(&format!("--mute {layer}")) < whole - 0.01, "{layer}");
    }
    user.is_refused("eval gauntlet --mute doge", &["did you mean `dodge`?"]);
}

#[test]
fn eval_repeats_the_fresh_fitness_that_train_reported() {
    let user = User::new();
    let trained = user.json("train duel --method paper --games 2000 --out b.ron");
    let played = user.json(&format!("eval duel --brain b.ron --seed {}", trained["seed"]));
    assert_eq!(trained["fresh_fitness"], played["fitness"]);
    assert!(user.read("b.ron").contains(&format!("seed: {}", trained["seed"])), "a drawn seed is stored");
    let [low, high] = [0, 1].map(|end| played["interval"][end].as_f64().unwrap());
    assert!(low < number(&played, "fitness") && number(&played, "fitness") < high);
}

#[test]
fn any_brain_plays_in_any_scene() {
    let result = User::new().json("eval waypoint --brain gauntlet --seed 1 --games 200");
    assert!(number(&result, "success_rate") > 0.5, "{result}");
}

#[test]
fn nothing_is_overwritten_without_force() {
    let user = User::new();
    user.write("mine.ron", "my work");
    user.is_refused("new mine.ron", &["mine.ron", "--force"]);
    user.is_refused("train waypoint --games 1000 --out mine.ron", &["mine.ron", "--force"]);
    assert_eq!(user.read("mine.ron"), "my work");
    user.runs("new mine.ron --force");
    user.is_refused("train mine.ron --out ./mine.ron --force", &["is the scene itself"]);
    user.is_refused("train waypoint --out brains/", &["is a folder"]);
    assert!(user.read("mine.ron").contains("Tanks("));
    assert_eq!(user.path("").read_dir().unwrap().count(), 1, "no draft is left behind");
}

#[test]
fn bad_usage_ends_with_status_two() {
    for line in ["train", "train duel --out b.ron --method best", "eval duel --games 0", "eval duel --threads 0"] {
        User::new().command(line).assert().code(2);
    }
    User::new().is_corrected("train meadow --out b.ron --method paper", &["for tank scenes"]);
    User::new().is_corrected("eval meadow --rows rows.csv", &["for tank scenes"]);
    User::new().is_corrected("eval duel --rows a.csv --trace ./a.csv", &["the same file"]);
}

#[test]
fn every_shell_is_told_of_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = User::new().runs(&format!("completions {shell}"));
        assert!(script.contains("compare") && script.contains("bouts"), "{shell}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_advice_is_a_command_that_works() {
    let user = User::new();
    let mut open = user.command("");
    open.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", user.path("data"));
    let said = String::from_utf8(open.assert().code(1).get_output().stderr.clone()).unwrap();
    assert!(!said.contains("panicked"), "{said}");
    let (_, advice) = said.split_once(": overrule ").expect(&said);
    assert!(user.runs(&format!("{advice} --games 1000")).contains("Wrote brain.ron"));
}
