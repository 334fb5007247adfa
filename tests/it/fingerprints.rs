//! Checkpoints and experiment folders hold fingerprints, and are refused once those change.

use std::collections::BTreeSet;

use overrule::format::Scene;
use overrule::format::experiment::{Experiment, ExperimentCondition};
use overrule::format::text::Source;
use overrule::jobs::experiment::plan;

const TANKS: &str = r#"Tanks(
    goal: Race(waypoints: 3), fitness: (time: 1), success: (health: 1), start: (x: (50, 90)),
    obstacles: [Disc(x: 300, y: 300, radius: 40), Box(x: 400, y: 100, width: 30, height: 20)],
    enemies: [(scripts: [Racer, Lazy])],
    layers: [
        Rules(name: "avoid", inhibits: ["seek"], rules: [(when: Above(RayAhead, 0.5), turn: Left)]),
        Network(name: "seek", senses: [WaypointBearing], drives: [Move, Turn]),
    ],
    stages: [(train: "seek", enemies: false)],
    training: (mutation_chance: 0.2, mutation_size: 1, parents: 8, offspring: 32),
)"#;

const TAUGHT: &str = r#"Animats(
    steps: 50, life: (meal: 30), map: ["F.T", ".>~"],
    species: [(count: 1, layers: [(behaviour: "food", learner: Xcs), (behaviour: "wander", learner: Nql)],
        rules: [(rule: "IFOBJECT(tree, INHIBIT(food, wander))", timer: 2)])],
    changes: [(epoch: 2, severity: Soft, field: (width: 20))],
    training: (nursery: 100, games: 4),
)"#;

const EVOLVED: &str = r#"Animats(
    field: (food: 0.05),
    species: [(spare: ["hide"], evolves: (population: 30, rates: (mutation: 0.5))), (diet: Prey, count: 2)],
    training: (nursery: 100, generations: 5), pools: (size: 10),
)"#;

fn fingerprint(text: &str) -> String {
    let scene = Scene::from_source(&Source::built_in("scene", text)).unwrap_or_else(|problem| panic!("{problem}"));
    let conditions = vec![ExperimentCondition { name: "only".into(), scene, differences: Vec::new(), paper: None }];
    let experiment = Experiment { title: String::new(), about: String::new(), runs: 1, first_seed: 1, conditions };
    plan(&experiment).conditions.remove(0).fingerprint
}

#[test]
fn fingerprints_are_those_in_users_files() {
    assert_eq!([TANKS, TAUGHT, EVOLVED].map(fingerprint), ["7af195eefc72906d", "ba819a32f14b1372", "9a08d5ad33e49aa1"]);
}

#[test]
fn every_input_counts_and_no_comment_does() {
    let edits: [(_, &[_]); 3] = [
        (TANKS, &[("0.5", "0.6"), ("Lazy", "Turret"), ("false", "true"), (r#"["seek"]"#, "[]"), ("health", "goal")]),
        (TAUGHT, &[(">", "<"), (".>", ">."), ("F.T", "F.B"), ("Soft", "Hard"), ("timer: 2", "timer: 3")]),
        (EVOLVED, &[("0.05", "0.06"), ("hide", "persecute"), ("0.5", "0.4"), ("size: 10", "size: 11"), ("2)", "3)")]),
    ];
    for (text, edits) in edits {
        let mut seen = BTreeSet::from([fingerprint(text)]);
        for (old, new) in edits {
            assert!(seen.insert(fingerprint(&text.replace(old, new))), "{old} to {new}");
        }
        assert_eq!(fingerprint(&text.replacen('(', "(about: \"New\", // and a comment\n", 1)), fingerprint(text));
    }
}
