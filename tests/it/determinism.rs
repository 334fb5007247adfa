//! The same seed gives the same bits. Running these on another platform checks it against ours.

use overrule::format::TankBrain;
use overrule::store::here;

use crate::user::User;

/// For each scene: the hash of the weights from a short training, and the state hash of one game with them.
const HASHES: [(&str, &str, &str); 4] = [
    ("waypoint", "d7b923430560e0da", "bb4605a4d9688467"),
    ("gauntlet", "a11249d3e4685ee4", "c2813c5305792e74"),
    ("duel", "1129aa066b7b8fe8", "e0deaa32920ceee6"),
    ("race", "21d51fc4147df5ea", "b47a55b3a5d55646"),
];

const MACHINES: [&str; 4] =
    ["--simd baseline --threads 1", "--simd avx2 --threads 2", "--simd avx512 --threads 1", "--simd avx512"];

#[test]
fn a_short_training_and_a_short_game_have_the_recorded_hashes() {
    let user = User::new();
    let hashes = HASHES.map(|(scene, ..)| {
        user.runs(&format!("train {scene} --method paper --games 10000 --seed 7 --out {scene}.ron"));
        let layers = TankBrain::open(&user.path(format!("{scene}.ron")), here()).unwrap().layers;
        let bytes: Vec<_> =
            layers.iter().flat_map(|layer| &layer.weights).flat_map(|weight| weight.to_le_bytes()).collect();
        let game = user.json(&format!("eval {scene} --brain {scene}.ron --games 1 --seed 7"));
        (scene, format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&bytes)), game["state_hash"].as_str().unwrap().to_owned())
    });
    assert_eq!(hashes, HASHES.map(|(scene, weights, state)| (scene, weights.to_owned(), state.to_owned())));
}

#[test]
fn brain_files_are_the_same_on_any_threads_and_vectors() {
    let user = User::new();
    let runs =
        ["gauntlet --method paper", "race --method default", "duel --method mu-plus-lambda", "duel --method coevolve"];
    for run in runs {
        let results = MACHINES.map(|machine| {
            let json = user.json(&format!("train {run} --games 6000 --seed 3 --out b.ron --force {machine}"));
            (user.read("b.ron"), json["steps"].clone(), json["fresh_fitness"].clone())
        });
        assert!(results.iter().all(|result| *result == results[0]), "{run}: {results:#?}");
    }
}

#[test]
fn state_hashes_are_the_same_on_any_threads_and_vectors_and_differ_by_seed() {
    let user = User::new();
    user.write(
        "crowd.ron",
        r#"Tanks(
            obstacles: [Disc(x: 200, y: 300, radius: 40), Box(x: 400, y: 100, width: 30, height: 200)],
            enemies: [(scripts: [Random, Hunter, Racer]), (script: Random), (brain: "duel"), (brain: "gauntlet")],
        )"#,
    );
    for scene in ["gauntlet", "duel", "race", "crowd.ron --brain gauntlet"] {
        let hash = |flags: &str| user.json(&format!("eval {scene} --games 150 {flags}"))["state_hash"].clone();
        let hashes = MACHINES.map(|machine| hash(&format!("--seed 1 {machine}")));
        assert!(hashes.iter().all(|other| *other == hashes[0]), "{scene}: {hashes:?}");
        assert_ne!(hashes[0], hash("--seed 2"));
    }
}

#[test]
fn the_default_trainer_makes_the_gauntlets_shipped_brain() {
    let user = User::new();
    user.runs("train gauntlet --seed 9 --out b.ron");
    assert_eq!(TankBrain::open(&user.path("b.ron"), here()), TankBrain::open("gauntlet".as_ref(), here()));
}
