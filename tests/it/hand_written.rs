//! Layers that are written by hand, frozen, or taken from another brain.

use std::path::Path;

use overrule::format::TankBrain;
use overrule::sim::tank::TankLayer;
use overrule::store::here;

use crate::user::{User, number};

const SEEK: &str = r#"Network(name: "seek", senses: [WaypointBearing, WaypointDistance], drives: [Move, Turn]"#;

fn layers(brain: impl AsRef<Path>) -> Vec<TankLayer> {
    TankBrain::open(brain.as_ref(), here()).unwrap().layers
}

#[test]
fn every_method_trains_around_the_layers_that_are_fixed() {
    let user = User::new();
    let scene = format!(
        r#"Tanks(goal: Combat, enemies: [(script: Turret)], layers: [
            Network(name: "dodge", senses: [ShellBearing, ShellNearness, ShellMiss], drives: [Move, Turn],
                from: "gauntlet", frozen: true),
            Network(name: "aim", senses: [EnemyBearing, Chance], drives: [Turn, Fire]),
            Rules(name: "back", inhibits: ["roam"], rules: [
                (when: Not(Or([Above(Health, 3), Senses(Bump)])), move: Back, steps: 5, then: [(turn: Left)])]),
            {SEEK}, from: "waypoint", frozen: true),
            Network(name: "roam", senses: [Health, Clock, Bump], drives: [Move]),
        ])"#
    );
    user.write("s.ron", scene);
    for method in ["default", "paper", "iterative", "mu-plus-lambda", "coevolve"] {
        let train = |machine| {
            let run = format!("train s.ron --method {method} --games 1000 --seed 1 --out b.ron --force {machine}");
            (user.json(&run)["fresh_fitness"].clone(), user.read("b.ron"))
        };
        let (fitness, text) = train("--threads 2");
        if method == "paper" {
            assert_eq!(train("--simd baseline --threads 1"), (fitness.clone(), text));
        }
        let brain = layers(user.path("b.ron"));
        assert!(brain.iter().all(TankLayer::is_trained), "{method}");
        assert_eq!(brain[0].weights, layers("gauntlet")[0].weights, "{method}");
        assert_eq!(brain[3].weights, layers("waypoint")[0].weights, "{method}");
        assert_eq!((brain[2].rules[0].length(), &brain[2].inhibits[..]), (6, &["roam".to_owned()][..]));
        assert_eq!(user.json("eval s.ron --brain b.ron --seed 1")["fitness"], fitness, "{method}");
    }
}

#[test]
fn freezing_changes_no_game() {
    let user = User::new();
    user.runs("new s.ron --from gauntlet");
    let hash = || user.json("eval s.ron --games 20 --seed 1")["state_hash"].clone();
    let before = hash();
    user.write("s.ron", user.read("s.ron").replace(r#"name: "avoid","#, r#"name: "avoid", frozen: true,"#));
    assert_eq!(hash(), before);
    user.is_refused("train s.ron --take avoid=gauntlet --out b.ron", &["`avoid` is frozen"]);
    user.runs("train s.ron --games 1000 --out b.ron");
    assert_eq!(layers(user.path("b.ron"))[1].weights, layers("gauntlet")[1].weights);
}

#[test]
fn a_layer_that_could_not_work_is_refused_at_its_place() {
    let user = User::new();
    let rules = |rules: &str| format!(r#"Rules(name: "a", rules: [{rules}])"#);
    let when = |when: &str| rules(&format!("(when: @{when}, turn: Left)"));
    for (layer, cause) in [
        (when("Above(RayAhead, 60)"), "`RayAhead` is from 0 to 60 px"),
        (when("Or([Always, Below(EnemyAim, -180)])"), "`EnemyAim` is from -180 to 180°"),
        (when("And([Above(Health, 1), Below(Health, 2)])"), "contradicts itself"),
        (when("And([Below(RayLeft, 9), Not(Senses(RayLeft))])"), "contradicts itself"),
        (when("Not(Senses(Clock))"), "contradicts itself"),
        (when("Below(Chance, NaN)"), "NaN is not an amount"),
        (when(&format!("{}Always{}", "Not(".repeat(24), ")".repeat(24))), "25 parts"),
        (rules("(when: Below(RayLeft, 40), turn: Left), @(when: Below(RayLeft, 9), turn: Right)"), "rule 1 always"),
        (rules("@(when: Senses(Bump))"), "does nothing"),
        (rules("(move: Back, then: [(steps: @0)])"), "`steps` must be from 1"),
        (r#"Rules(name: "a", rules: @[])"#.into(), "`rules` is empty"),
        (format!(r#"Rules(name: "a", inhibits: [@"seak"], rules: [()]), {SEEK})"#), "did you mean `seek`?"),
        (format!("{SEEK}, frozen: @true)"), "needs trained weights"),
        (format!(r#"{SEEK}, from: @"duel")"#), "no trained network `seek`"),
        (format!(r#"{SEEK}, hidden: (2, 2), from: @"waypoint")"#), "hidden: (3, 3)"),
    ] {
        user.write("s.ron", format!("Tanks(layers: [\n{}\n])", layer.replace('@', "")));
        user.is_refused("check s.ron", &[&format!("s.ron:2:{}\n", layer.find('@').unwrap() + 1), cause]);
    }
}

#[test]
fn brookss_robot_survives_and_needs_each_layer() {
    let user = User::new();
    let eval = |flags: &str| user.json(&format!("eval brooks --games 200 --seed 1 {flags}"));
    let whole = eval("");
    assert!(number(&whole, "success_rate") > 0.9, "{whole}");
    for layer in ["avoid", "explore", "wander"] {
        assert!(number(&eval(&format!("--mute {layer}")), "fitness") < number(&whole, "fitness") - 0.05, "{layer}");
    }
    assert_eq!(eval("--brain brooks --simd baseline --threads 1")["state_hash"], whole["state_hash"]);
    user.is_refused("train brooks --out b.ron", &["nothing to train"]);
}

const UNCHECKED: &str = r#"layers: [
    Rules(name: "stop", inhibits: ["drvie"], rules: [(when: Below(RayAhead, 20), move: Back)]),
    Rules(name: "drive", rules: [(when: Above(RayAhead, 80), turn: Left), (move: Ahead)]),
]"#;

#[test]
fn a_brain_with_a_scenes_mistakes_fails_the_check_and_plays_with_a_warning() {
    let user = User::new();
    let causes = ["there is no layer `drvie` below this one; did you mean `drive`?", "`RayAhead` is from 0 to 60 px"];
    user.write("s.ron", format!("Tanks({UNCHECKED})"));
    user.is_refused("check s.ron", &causes[..1]);
    user.write("b.ron", format!("TankBrain({UNCHECKED})"));
    user.is_refused("check b.ron", &["b.ron:2:36", causes[0], "b.ron:3:41", causes[1]]);

    user.write("own.ron", r#"Tanks(brain: "b.ron")"#);
    user.write("rival.ron", r#"Tanks(goal: Combat, enemies: [(brain: "b.ron")], brain: "duel")"#);
    for line in [
        "eval waypoint --brain b.ron --games 5",
        "eval own.ron --games 5",
        "eval rival.ron --games 5",
        "compare waypoint b.ron --games 5",
        "render waypoint --brain b.ron --out b.svg",
        "train waypoint --from b.ron --games 1000 --out c.ron",
    ] {
        let warnings = user.remarks(line).lines().filter(|it| it.starts_with("warning: ")).collect::<String>();
        assert!(causes.iter().all(|cause| warnings.contains(cause)), "{line}: {warnings}");
    }
}

#[test]
fn a_brain_is_checked_against_the_arena_that_it_was_made_in() {
    let user = User::new();
    let far = r#"Rules(name: "far", rules: [(when: Above(RayAhead, 80), turn: Left)])"#;
    user.write("s.ron", format!("Tanks(rules: (ray_length: 100), layers: [{far}, {SEEK})])"));
    assert!(!user.remarks("train s.ron --games 1000 --out b.ron").contains("warning"));
    user.runs("check b.ron");
    assert!(user.remarks("eval waypoint --brain b.ron --games 5").contains("from 0 to 60 px"));
}

#[test]
fn a_scene_that_lists_no_layers_plays_its_brain_whole() {
    let user = User::new();
    let hash = |line: &str| user.json(&format!("eval {line} --games 20 --seed 1"))["state_hash"].clone();
    for brain in ["gauntlet", "brooks", "duel-split"] {
        user.write("s.ron", format!(r#"Tanks(enemies: [(script: Turret)], brain: "{brain}")"#));
        assert_eq!(hash("s.ron"), hash(&format!("s.ron --brain {brain}")), "{brain}");
    }
    user.write("s.ron", format!(r#"Tanks(layers: [{SEEK})], brain: "gauntlet")"#));
    assert!(user.remarks("eval s.ron --games 5").contains("`layers` leaves out dodge and avoid"));
}

#[test]
fn a_renamed_layer_keeps_its_weights_and_is_not_carried_on_twice() {
    let user = User::new();
    user.runs("new s.ron --from gauntlet");
    let hash = || user.json("eval s.ron --games 20 --seed 1")["state_hash"].clone();
    let before = hash();
    user.write("s.ron", user.read("s.ron").replace(r#""avoid""#, r#""swerve""#).replace(r#""seek""#, r#""avoid""#));
    assert_eq!(hash(), before);
    user.runs("train s.ron --from gauntlet --games 1000 --out b.ron");
    let brain = TankBrain::open(&user.path("b.ron"), here()).unwrap();
    assert_eq!(brain.layers.iter().map(|layer| &layer.name).collect::<Vec<_>>(), ["dodge", "swerve", "avoid"]);
    assert_eq!(brain.made.unwrap().continued.len(), 3);
}
