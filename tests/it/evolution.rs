//! Evolving animats from the command line.

use std::path::Path;

use overrule::format::{AnimatBrain, Checkpoint, Scene};
use overrule::sim::evolve::Trainer;
use overrule::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use overrule::sim::math::Seed;
use overrule::store::here;

use crate::user::{User, number};

const SMALL: &str = r#"Animats(
    steps: 250,
    species: [(evolves: (population: 30)), (diet: Prey, needs: true, evolves: (population: 6, heats: 1)), (name: "hare", count: 1)],
    training: (nursery: 1000, generations: 5),
    pools: (size: 10),
)"#;

fn user() -> User {
    let user = User::new();
    user.write("small.ron", SMALL);
    user
}

#[test]
fn a_run_has_the_same_bytes_on_any_threads_and_when_resumed() {
    let user = user();
    let Scene::Animats(scene) = Scene::open(&user.path("small.ron"), here()).unwrap() else { panic!("no animats") };
    let inherited = AnimatBrain::open(Path::new("arms-race"), here()).unwrap().minds_in(&scene).unwrap();
    for (flags, job) in [("", scene.job(Seed(5))), ("--from arms-race", scene.job_from(inherited, Seed(5)))] {
        user.runs(&format!("train small.ron --generations 4 --seed 5 --threads 1 --out whole.ron --force {flags}"));
        let mut trainer = AnimatTrainer::new(AnimatJob { generations: 4, ..job });
        trainer.advance(2);
        overrule::store::replace(&user.path("b.ron.checkpoint"), Checkpoint::text(&trainer, 1.0)).unwrap();

        assert_eq!(user.runs("check b.ron.checkpoint"), "b.ron.checkpoint: an animat checkpoint\n");
        user.is_refused("train small.ron --out b.ron", &["unfinished run", "--resume"]);
        user.is_refused("train meadow --out b.ron --resume", &["another scene"]);
        user.is_refused("train duel --out b.ron --resume", &["an animat checkpoint, where a tank checkpoint"]);
        assert_eq!(user.json("train small.ron --out b.ron --resume")["generations"], 4);
        assert_eq!(user.read("b.ron"), user.read("whole.ron"), "{flags}");
        std::fs::remove_file(user.path("b.ron")).unwrap();
    }
}

#[test]
fn eval_plays_the_fresh_games_of_an_evolved_brain() {
    let user = user();
    let trained = user.json("train small.ron --seed 2 --out b.ron");
    assert_eq!(trained["fresh_fitness"], user.json("eval small.ron --brain b.ron --seed 2")["fitness"]);
}

#[test]
fn a_pruned_brain_has_fewer_rules_and_lives_about_as_long() {
    let user = User::new();
    user.runs("prune arms-race --games 100 --seed 1 --out p.ron");
    assert!(user.read("p.ron").matches("rule: ").count() < 15);
    let lifetime = |brain| number(&user.json(&format!("eval meadow --brain {brain} --games 200 --seed 2")), "fitness");
    assert!(lifetime("p.ron") > 0.9 * lifetime("arms-race"));
    user.is_refused("prune arms-race --out p.ron", &["--force"]);
}

#[test]
fn what_cannot_evolve_is_refused_with_the_reason() {
    let user = User::new();
    user.is_corrected("train duel --generations 5 --out b.ron", &["--generations is for animat scenes"]);
    user.is_corrected("prune duel", &["only animats"]);
    user.is_refused("prune meadow", &["no rules"]);
    for (species, words) in [
        ("(evolves: (head: 4))", &["s.ron:1:", "`head` must be from 5 to 20"][..]),
        ("(evolves: (rates: (mutation: 2)))", &["s.ron:1:", "`mutation` must be from 0 to 1"]),
        (r#"(spare: ["hid"])"#, &["s.ron:1:", "did you mean `hide`?"]),
        ("(), (diet: Prey, evolves: ())", &["the fox cannot evolve", "`needs`"]),
        (r#"(evolves: (genes: 1), rules: [(rule: "IFOBJECT(thirst, INHIBIT(water, food))")])"#, &["need 3 `genes`"]),
    ] {
        user.write("s.ron", format!("Animats(species: [{species}])"));
        user.is_refused("train s.ron --out b.ron", words);
    }
}

#[test]
fn an_experiment_reports_on_evolution() {
    let user = user();
    let conditions = r#"(name: "pools", set: {"species.0.evolves.genes": 0}), (name: "untyped", set: {"species.0.evolves.mode": Untyped})"#;
    user.write("e.ron", format!(r#"Experiment(scene: "small.ron", runs: 1, conditions: [{conditions}])"#));
    user.runs("experiment e.ron --out e");
    let table = user.read("e/runs.csv");
    assert!(["food_fitness", "generations_to_valid", "fresh_fitness"].iter().all(|key| table.contains(key)), "{table}");
    assert_eq!(table.lines().filter(|row| row.ends_with(",done")).count(), 2);
    assert!(user.read("e/report.html").contains("Valid chromosomes"));
}

#[test]
fn a_pruned_brain_is_whole_as_a_scenes_own() {
    let user = User::new();
    user.runs("prune arms-race --games 4 --seed 1 --out p.ron");
    user.write("s.ron", r#"Animats(species: [(), (diet: Prey)], brain: "p.ron")"#);
    let hash = |flags| user.json(&format!("eval s.ron --games 5 --seed 1 {flags}"))["state_hash"].clone();
    assert_eq!(hash(""), hash("--brain p.ron"));
}

#[test]
fn a_version_1_run_resumes_though_its_scenes_built_in_brain_has_changed() {
    let user = User::new();
    let files = user.tree(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-built-in-brains"));
    files.iter().for_each(|(path, text)| user.write(path, text));
    for brain in ["meadow", "arms-race"] {
        let resume = format!("train {brain}.ron --out {brain}-run.ron --resume");
        let scene = user.read(&format!("{brain}.ron"));
        user.write(format!("{brain}.ron"), scene.replace("steps: 20", "steps: 21"));
        user.is_refused(&resume, &["another scene"]);
        user.write(format!("{brain}.ron"), scene);
        assert_eq!(user.json(&resume)["seed"], 1);
    }
}
