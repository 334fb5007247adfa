//! Scenes as users draw them: they are solved, or the program says why not.

use crate::user::{User, number};

const AVOID: &str = r#"Network(name: "avoid", senses: [RayLeft, RayAhead, RayRight], drives: [Move, Turn]),"#;
const SEEK: &str = r#"Network(name: "seek", senses: [WaypointBearing, WaypointDistance], drives: [Move, Turn]),"#;

/// The way round the wall is over 900 px long.
fn maze(fields: &str, layers: &[&str]) -> String {
    let wall = "Wall(from: (300, 0), to: (300, 520), thickness: 4)";
    let places = "start: (x: 240, y: (40, 60)), goal: Waypoint(x: 360, y: (40, 60))";
    format!("Tanks({places}, obstacles: [{wall}], {fields} layers: [{}])", layers.concat())
}

#[test]
fn a_maze_with_no_stages_is_solved_with_no_word_of_trouble() {
    let user = User::new();
    user.write("m.ron", maze("", &[AVOID, SEEK]));
    let run = user.json("train m.ron --games 60000 --seed 1 --out b.ron");
    assert!(number(&run, "success_rate") > 0.8 && run["diagnosis"].is_null(), "{run}");
}

#[test]
fn the_papers_method_falls_for_the_trap_and_the_default_escapes() {
    let user = User::new();
    let [paper, default] = ["paper", "default"]
        .map(|method| user.json(&format!("train trap --method {method} --games 30000 --seed 1 --out {method}.ron")));
    // The dead end is 78 px from the flag, and the start about 250.
    assert!(number(&paper, "success_rate") == 0.0 && number(&paper, "fresh_fitness") > 0.6, "{paper}");
    assert!(paper["diagnosis"].as_str().unwrap().contains("the default method"));
    assert!(number(&default, "success_rate") > 0.8, "{default}");
}

#[test]
fn a_run_that_gets_nowhere_names_the_cause() {
    let user = User::new();
    let spin = r#"Rules(name: "spin", rules: [(turn: Left)]),"#;
    for (scene, cause) in [
        (maze("rules: (steps: 300),", &[AVOID, SEEK]), "300 steps allow only 600 px"),
        (maze("", &[SEEK]), "no layer can sense the obstacles"),
        (maze("", &[AVOID]), "no layer senses `WaypointBearing`"),
        (maze("", &[spin, AVOID, SEEK]), "overrules `avoid` on `Turn`"),
        (maze("", &[&SEEK.replace("]),", r#"], from: "waypoint", frozen: true),"#), AVOID]), "`seek` never sleeps"),
        (maze("", &[r#"Rules(name: "no", inhibits: ["seek"], rules: [()]),"#, AVOID, SEEK]), "always inhibits `seek`"),
        ("Tanks(goal: Combat, rules: (steps: 100), enemies: [(script: Turret)])".into(), "only 2 shots"),
        ("Tanks(goal: Roam, rules: (steps: 100), success: (ground: 0.9))".into(), "less ground"),
        (maze("fitness: (survival: 1),", &[AVOID, SEEK]), "own `fitness`"),
        (format!("Tanks(goal: Combat, enemies: [(script: Turret)], layers: [{AVOID}])"), "no layer drives `Fire`"),
        (maze("success: (time: 1),", &[&AVOID.replace("RayLeft", "RayLeft, Health"), SEEK]), "`avoid` senses `Health`"),
        (maze("success: (time: 1),", &[AVOID, SEEK]), "too few games"),
        ("Tanks(success: (time: 1))".into(), "`success` asks for too much"),
    ] {
        user.write("m.ron", scene);
        let said = user.runs("train m.ron --method paper --games 3000 --seed 1 --out b.ron --force");
        assert!(said.contains("got nowhere") && said.contains(cause), "{cause}: {said}");
    }
}

#[test]
fn check_names_a_layer_that_can_never_wake() {
    let user = User::new();
    let duck = r#"Rules(name: "duck", rules: [(when: Below(ShellNearness, 50), move: Back)]),"#;
    let calm = r#"Rules(name: "calm", rules: [(when: Not(Senses(ShellMiss)), move: Ahead)]),"#;
    user.write("m.ron", format!("Tanks(goal: Roam, enemies: [(script: Racer)], layers: [{duck}{calm}{AVOID}{SEEK}])"));
    let said = user.runs("check m.ron");
    assert!(said.contains("`seek` can never wake: the scene has no waypoint"), "{said}");
    assert!(said.contains("`duck` can never wake: the scene has no enemy that fires"), "{said}");
    assert_eq!(said.matches("never wake").count(), 2);
}

#[test]
fn a_budget_that_one_candidate_would_overspend_is_refused() {
    let user = User::new();
    user.write("m.ron", "Tanks(training: (method: Paper, games: 1000, games_each: 100000))");
    user.write("e.ron", r#"Experiment(scene: "m.ron")"#);
    assert!(user.runs("check m.ron").contains("lower `games_each`"));
    user.is_refused("train m.ron --out b.ron", &["1000 games", "100000", "`games_each`"]);
    user.is_refused("experiment e.ron --out results", &["`games_each`"]);
}

#[test]
fn an_experiment_on_a_rule_that_touches_no_tank_is_refused() {
    let user = User::new();
    for (path, values, cause) in [
        ("rules.shell_speed", "5, 10", "no tank fires"),
        ("rules.ray_length", "50, 90", "no layer senses a ray"),
        ("arbitration", "Vote, Priority", "one layer"),
    ] {
        let sweep = |scene| format!(r#"Experiment(scene: "{scene}", sweep: (path: "{path}", values: [{values}]))"#);
        user.write("e.ron", sweep("waypoint"));
        user.is_refused("check e.ron", &[path, cause]);
        user.write("e.ron", sweep("gauntlet"));
        user.runs("check e.ron");
    }
}
