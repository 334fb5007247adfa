//! The commands on animat scenes, mazes and multiplexers.

use assert_cmd::assert::OutputAssertExt;

use crate::user::{User, number};

#[test]
fn learn_solves_a_multiplexer_and_a_maze_file_however_it_was_saved() {
    let user = User::new();
    assert_eq!(user.json("learn mux:6 --learner xcs --trials 5000 --seed 1")["score"], 1.0);
    user.write("hall.map", "\u{feff}TTTTT\r\nT..FT\r\nTTTTT");
    let result = user.json("learn hall.map --learner ais --trials 300 --seed 1");
    assert_eq!((number(&result, "score"), number(&result, "trials")), (1.5, 300.0));
    assert_eq!(user.runs("check hall.map"), "hall.map: a maze\n");
}

#[test]
fn xcs_solves_woods14_with_the_published_settings() {
    let user = User::new();
    user.write("published.ron", include_str!("../../scenes/mazes/woods14-settings.ron"));
    assert!(number(&user.json("learn woods14 --settings published.ron --seed 1"), "score") <= 1.1 * 9.5);
}

#[test]
fn mistakes_are_named_with_their_place() {
    let user = User::new();
    user.write("bad.map", "TTT\nT?F\n");
    user.write("tax.ron", "(\n  tax: 0.1,\n)");
    user.is_refused("learn bad.map", &["bad.map:2:2", "'?' is not a cell"]);
    user.is_refused("learn woods1 --settings tax.ron", &["tax.ron:2:8", "not a setting of xcs"]);
    user.is_refused("learn maze7", &["did you mean"]);
    user.is_refused("eval meadow --mute fod", &["did you mean `food`?"]);
    user.is_refused("eval meadow --brain gauntlet", &["a tank brain"]);
    user.command("learn mux:7").assert().code(2);
    user.command("learn mux:6 --learner sarsa").assert().code(2);
}

#[test]
fn eval_gives_the_same_result_on_any_threads() {
    let hash = |flags| User::new().json(&format!("eval meadow --games 20 --seed 1 {flags}"))["state_hash"].clone();
    assert_eq!(hash("--threads 1"), hash("--threads 2"));
    assert_ne!(hash("--threads 1"), hash("--mute fox.persecute"));
}

#[test]
fn the_shipped_brains_are_what_train_makes() {
    let user = User::new();
    for built_in in overrule::format::BUILT_INS.iter().filter(|it| ["meadow", "food-path"].contains(&it.name)) {
        user.runs(&format!("train {} --generations 0 --out brain.ron --seed 1 --force", built_in.name));
        assert!(user.read("brain.ron").lines().eq(built_in.brain.lines()), "{}", built_in.name);
    }
    user.runs("train meadow --generations 1 --out young.ron --seed 1");
    assert!(user.read("young.ron").lines().eq(include_str!("../../scenes/brains/meadow-young.ron").lines()));
}

#[test]
fn experiment_a_reports_how_soon_each_learner_settles() {
    let user = User::new();
    user.runs("experiment animat-a --out a --runs 1");
    let table = user.read("a/runs.csv");
    assert!(table.lines().next().unwrap().contains("epochs_to_settle,epochs_after_soft,epochs_after_hard"));
    assert_eq!(table.lines().filter(|row| row.ends_with(",done")).count(), 5);
    assert!(user.read("a/report.html").contains("hard"));
}

#[test]
fn thousands_of_animals_play_on_a_large_field() {
    let user = User::new();
    user.write(
        "vast.ron",
        r#"Animats(field: (width: 500, height: 700), steps: 3, species: [(count: 2000)], brain: "meadow")"#,
    );
    let hash = |seed| user.json(&format!("eval vast.ron --games 1 --seed {seed}"))["state_hash"].clone();
    assert_ne!(hash(1), hash(2));
}

#[test]
fn a_diagonal_wall_keeps_a_fox_out() {
    let user = User::new();
    let map = ["########", "#>..#..#", "#..#...#", "#.#....#", "##.....#", "#.....<#", "########"];
    let species = "[(count: 1, needs: false), (diet: Prey, count: 1)]";
    user.write("s.ron", format!(r#"Animats(map: {map:?}, species: {species}, brain: "meadow")"#));
    assert_eq!(user.json("eval s.ron --games 100 --seed 1")["success_rate"], 1.0);
}

#[test]
fn nothing_is_measured_among_untrained_foxes() {
    let user = User::new();
    user.write("s.ron", "Animats(species: [(), (diet: Prey)], training: (nursery: 0))");
    user.is_refused("compare s.ron meadow", &["fox.avoid", "untrained", "`brain`"]);
    user.is_refused("train s.ron --generations 1 --out b.ron", &["the fox would stay untrained"]);
    for command in ["eval", "prune"] {
        user.is_refused(&format!("{command} s.ron --brain food-path"), &["no trained layer for the fox"]);
    }
    let drawn = user.command("render s.ron --brain food-path --step 0 --out a.svg").output().unwrap();
    assert!(String::from_utf8(drawn.stderr).unwrap().contains("untrained: fox.avoid"));
}

#[test]
fn a_brain_is_checked_as_a_scenes_layers_are() {
    let user = User::new();
    user.write("s.ron", "Animats(steps: 1, training: (nursery: 0))");
    user.runs("train s.ron --out b.ron");
    assert!(user.runs("check b.ron").contains("rabbit.wander untrained"));
    let brain = user.read("b.ron");
    for (sound, mistaken, cause) in [
        (r#"name: "water""#, r#"name: "food""#, "among the layers twice"),
        ("Within(6)", "Within(7)", "`wakes` must be from 1 to 6"),
    ] {
        user.write("b.ron", brain.replace(sound, mistaken));
        user.is_refused("check b.ron", &[cause]);
    }
}

#[test]
fn a_brain_with_mistakes_fails_the_check_and_plays_with_the_same_words_as_warnings() {
    let user = User::new();
    let rules = r#"rules: [(rule: "IFOBJECT(any, AND(INHIBIT(wander, any), INHIBIT(fod, any)))")]"#;
    let brain = include_str!("../../scenes/brains/meadow.ron").replacen("rules: []", rules, 1);
    user.write("b.ron", brain.replacen("wakes: Always", "wakes: Touching", 1));
    let causes = ["it would never wake", "`fod` is no behaviour"];
    user.is_refused("check b.ron", &causes);
    for line in [
        "eval meadow --brain b.ron --games 2",
        "prune meadow --brain b.ron --games 2",
        "compare meadow b.ron --games 2",
        "render meadow --brain b.ron --step 1 --out a.svg",
    ] {
        let said = String::from_utf8(user.command(line).assert().success().get_output().stderr.clone()).unwrap();
        assert!(causes.iter().chain(&["warning: "]).all(|words| said.contains(words)), "{line}: {said}");
    }
    user.is_refused("train meadow --from b.ron --out c.ron", &["in rule 1, `fod` is no behaviour"]);

    user.write("b.ron", brain);
    let hash = |brain| user.json(&format!("eval meadow --brain {brain} --games 5 --seed 1"))["state_hash"].clone();
    assert_eq!(hash("b.ron"), hash("meadow"));
}

#[test]
fn each_world_has_its_own_range_of_games() {
    let user = User::new();
    assert_eq!(user.json("train food-path --games 50 --out b.ron")["games"], 50);
    user.is_corrected("train food-path --games 1000001 --out c.ron", &["at most 1000000"]);
    user.is_corrected("train duel --games 50 --out c.ron", &["from 1000"]);
}

#[test]
fn a_learner_that_never_settles_has_no_time_to_settle() {
    let user = User::new();
    user.write("s.ron", r#"Animats(map: [">"], steps: 20, species: [(count: 1)], training: (nursery: 0, games: 9))"#);
    let starved = r#"(name: "starved", set: {"life": (full: 5)}), (name: "fed", set: {"life": (collision: 0)})"#;
    user.write("e.ron", format!(r#"Experiment(scene: "s.ron", runs: 1, conditions: [{starved}])"#));
    user.runs("experiment e.ron --out e");
    let rows = user.rows("e/runs.csv");
    let settling: Vec<_> = rows.iter().map(|row| [&row["epochs_to_settle"], &row["settled_at_first"]]).collect();
    assert_eq!(settling, [["", "0.0"], ["0.0", "1.0"]]);
}
