//! Files that a release wrote must always open. Mend the program when these fail, and never the files.

use overrule::format::Checkpoint;
use overrule::format::lesson::Lesson;
use overrule::sim::evolve::{TankTrainer, TankTrainerState};
use overrule::store::here;

use crate::user::{User, number};

/// With a copy of the first release's fixtures.
fn veteran() -> User {
    user_of("v1")
}

fn user_of(edition: &str) -> User {
    let user = User::new();
    let fixtures = user.tree(format!("{}/tests/fixtures/{edition}", env!("CARGO_MANIFEST_DIR")));
    fixtures.iter().for_each(|(path, text)| user.write(path, text));
    user
}

#[test]
fn every_file_opens_with_either_line_end() {
    for (user, least) in [(veteran(), 15), (user_of("v2"), 11)] {
        let files = user.tree("");
        assert!(files.len() >= least);
        for (path, text) in files {
            user.runs(&format!("check {}", path.display()));
            user.write(&path, text.replace('\n', "\r\n"));
            user.runs(&format!("check {}", path.display()));
        }
    }
}

#[test]
fn brains_play_with_all_that_they_knew() {
    let user = veteran();
    for (world, key, least) in [("tank", "success_rate", 0.8), ("animat", "fitness", 35.0)] {
        let played = user.json(&format!("eval {world}s.ron --brain {world}-brain.ron --games 500 --seed 1"));
        assert!(played["untrained"] == serde_json::json!([]) && number(&played, key) > least, "{played}");
    }
}

#[test]
fn checkpoints_resume() {
    for (edition, world) in [("v1", "tank"), ("v1", "animat"), ("v2", "tank"), ("v2", "animat")] {
        let user = user_of(edition);
        // With no checkpoint, a seed would be drawn.
        assert_eq!(user.json(&format!("train {world}s.ron --out {world}-run.ron --resume"))["seed"], 1);
        assert!(!user.runs(&format!("check {world}-run.ron")).contains("untrained"));
    }
}

fn saved(user: &User, brain: &str) -> TankTrainerState {
    Checkpoint::<TankTrainer>::open(&user.path(format!("{brain}.checkpoint")), here()).unwrap().run.state
}

#[test]
fn a_run_of_the_first_default_keeps_its_curve_and_carries_on_from_its_champion() {
    let user = veteran();
    let before = saved(&user, "tank-run.ron");
    user.runs("train tanks.ron --out tank-run.ron --resume --keep-run");
    let after = saved(&user, "tank-run.ron");
    assert!(after.curve.starts_with(&before.curve) && (19_000..=20_000).contains(&after.games));
    assert_eq!(after.curve.last().unwrap().stage, before.stage + 1);
    let founder = after.pedigree.members().next().unwrap();
    assert_eq!(founder.weights, Vec::from_iter(before.layers.iter().flat_map(|layer| layer.weights.clone())));
    user.runs("render tanks.ron --checkpoint tank-run.ron.checkpoint --out plot.svg");
}

#[test]
fn runs_of_built_in_scenes_resume_though_those_and_their_brains_have_changed() {
    let user = User::new();
    let runs = user.tree(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-tank-runs"));
    runs.iter().for_each(|(path, text)| user.write(path, text));
    user.is_refused("train gauntlet --from gauntlet-paper --out gauntlet.ron --resume", &["another scene"]);
    user.runs("train gauntlet --from waypoint --games 12000 --out gauntlet.ron --resume");
    for (scene, is_finished) in [("duel-champion", false), ("duel-split", false), ("waypoint-split", true)] {
        let (brain, before) = (format!("{scene}.ron"), saved(&user, &format!("{scene}.ron")));
        user.is_refused(&format!("train duel --out {brain} --resume"), &["another scene"]);
        // The second time, it is a checkpoint of this release.
        for _ in 0..2 {
            user.runs(&format!("train {scene} --out {brain} --resume --keep-run --force"));
        }
        let after = saved(&user, &brain);
        assert!(!before.curve.is_empty() && after.curve.starts_with(&before.curve));
        assert_eq!(after.games == before.games, is_finished, "{scene}");
    }
}

#[test]
fn the_experiment_still_reports_and_takes_no_runs_of_other_rules() {
    let user = veteran();
    assert_eq!(user.json("report results")["done"], 3);
    let before = user.tree("results");
    user.is_refused("experiment experiment.ron --out results --runs 2 --force", &["rules", "overrule report"]);
    assert!(user.tree("results") == before);

    assert_eq!(user.json("experiment experiment.ron --out new")["made"], 3);
    let run = "runs/taught-a8d3814a/seed-1.ron";
    user.write(format!("new/{run}"), user.read(&format!("results/{run}")));
    user.is_refused("report new", &["other rules", "never mixed"]);
}

#[test]
fn an_experiment_of_these_rules_keeps_its_runs_and_takes_more() {
    let user = user_of("v2");
    assert_eq!(user.json("report results")["done"], 3);
    assert!(user.read("results/report.html").contains("<code>training.method</code>: Paper"));
    let resumed = user.json("experiment experiment.ron --out results --runs 2");
    assert_eq!((number(&resumed, "made"), number(&resumed, "done")), (3.0, 6.0));
}

#[test]
fn the_lesson_sets_its_games_up() {
    let user = veteran();
    let Lesson { source, steps, .. } = Lesson::open(&user.path("lesson.ron"), here()).unwrap();
    let replay = steps[1].replay(&steps[1].agents(&source, Default::default()).unwrap());
    assert_eq!((steps.len(), replay.steps(), replay.fork()), (3, 60, Some(20)));
    assert_eq!(
        replay.watched().what_if().describe(&replay.watched().layer_names()),
        "by a vote; seek forced ahead and left"
    );
}
