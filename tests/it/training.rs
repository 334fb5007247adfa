use std::path::Path;

use overrule::format::{Checkpoint, Scene, TankBrain};
use overrule::jobs::CheckpointedRun;
use overrule::sim::evolve::{Method, TankJob, TankTrainer, Trainer};
use overrule::sim::math::Seed;
use overrule::sim::math::Vectors;
use overrule::store::here;

use crate::user::{User, number};

fn job(scene: &str, method: Method, games: u64, seed: u64) -> TankJob {
    let Scene::Tanks(scene) = Scene::open(Path::new(scene), here()).unwrap() else { panic!("{scene} has no tanks") };
    let mut job = scene.job(Seed(seed));
    (job.settings.method, job.settings.games) = (method, games);
    job
}

fn trained(job: TankJob) -> TankTrainer {
    let mut trainer = TankTrainer::new(job, Vectors::default());
    trainer.finish();
    trainer
}

fn stages(trainer: &TankTrainer) -> Vec<(&str, u64, usize, usize)> {
    let stages = trainer.stages().iter();
    stages
        .map(|stage| (stage.label.as_str(), stage.games, stage.task.obstacles.len(), stage.task.enemies.len()))
        .collect()
}

#[test]
fn the_paper_trains_from_the_bottom_up_and_freezes_each_layer() {
    let trainer = trained(job("gauntlet", Method::Paper, 15_000, 1));
    assert_eq!(stages(&trainer), [("seek", 5000, 0, 0), ("avoid", 5000, 1, 0), ("dodge", 5000, 1, 2)]);
    assert_eq!(trainer.state().games, 15_000);
    for pair in trainer.state().curve.windows(2) {
        let learning = 2 - pair[1].stage;
        assert!(pair[1].weights[..learning].iter().all(Vec::is_empty), "higher layers are not there yet");
        assert_eq!(pair[0].weights[learning + 1..], pair[1].weights[learning + 1..], "lower layers are frozen");
        assert!(pair[0].stage != pair[1].stage || pair[0].best <= pair[1].best, "a parent is never replayed");
    }
}

#[test]
fn the_papers_method_learns_the_waypoint() {
    let fresh = trained(job("waypoint", Method::Paper, 250_000, 1)).fresh().fitness();
    assert!((0.86..0.89).contains(&fresh), "{fresh}");
}

#[test]
fn iterative_training_goes_round_again_on_the_whole_task() {
    let trainer = TankTrainer::new(job("gauntlet", Method::Iterative, 6000, 1), Vectors::default());
    assert_eq!(
        stages(&trainer)[2..],
        [("dodge", 1000, 1, 2), ("seek again", 1000, 1, 2), ("avoid again", 1000, 1, 2), ("dodge again", 1000, 1, 2)]
    );
}

#[test]
fn only_with_memory_is_retraining_never_a_loss() {
    let loses = |method, seed| {
        let trainer = trained(job("gauntlet", method, 6000, seed));
        let ends = trainer.state().curve.chunk_by(|a, b| a.stage == b.stage).map(|stage| stage[stage.len() - 1].best);
        !ends.skip(2).is_sorted()
    };
    assert!((1..=8).any(|seed| loses(Method::Iterative, seed)));
    assert!(!(1..=8).any(|seed| loses(Method::IterativeMemory, seed)));
}

#[test]
fn mu_plus_lambda_learns() {
    assert!(trained(job("waypoint", Method::MuPlusLambda, 30_000, 1)).fresh().success_rate() > 0.95);
}

#[test]
fn late_duellists_beat_early_ones_in_the_hall_of_fame() {
    let trainer = trained(job("duel", Method::Coevolve, 100_000, 1));
    let hall: Vec<_> = trainer.state().hall_of_fame.iter().map(|famous| famous.fitness).collect();
    let (early, late) = hall.split_at(hall.len() / 2);
    let mean = |half: &[f32]| half.iter().sum::<f32>() / half.len() as f32;
    assert!(mean(late) > mean(early) + 0.03, "{hall:?}");
    User::new().is_refused("train gauntlet --method coevolve --out b.ron", &["needs a duel"]);
}

#[test]
fn a_brain_carries_on_in_another_scene_and_keeps_its_layers() {
    let user = User::new();
    let layers = |name: &str| TankBrain::open(&user.path(name), here()).unwrap().layers;
    let built_in = |name: &str| TankBrain::open(Path::new(name), here()).unwrap().layers;

    user.runs("train gauntlet --from waypoint --method paper --games 2000 --out a.ron");
    assert_eq!(layers("a.ron")[2], built_in("waypoint")[0]);
    assert!(layers("a.ron").iter().all(|layer| layer.is_trained()));

    user.runs("train gauntlet --from waypoint --take avoid=gauntlet --method paper --games 2000 --out b.ron");
    assert_eq!(layers("b.ron")[1..], [built_in("gauntlet")[1].clone(), built_in("waypoint")[0].clone()]);

    user.runs("train duel --from gauntlet --method paper --games 2000 --out c.ron");
    assert_eq!((layers("c.ron")[0].name.as_str(), &layers("c.ron")[1..]), ("attack", &built_in("gauntlet")[..]));

    let further = user.json("train gauntlet --from gauntlet --games 10000 --seed 1 --out d.ron");
    assert!(number(&further, "fresh_fitness") > number(&user.json("eval gauntlet --seed 1"), "fitness") - 0.02);
    user.is_refused("train duel --take atack=duel --out e.ron", &["did you mean `attack`?"]);
}

#[test]
fn a_resumed_run_ends_with_the_bytes_of_an_unbroken_one() {
    let user = User::new();
    for method in [Method::Default, Method::IterativeMemory, Method::MuPlusLambda, Method::Coevolve] {
        user.runs(&format!(
            "train duel-split --method {} --games 9000 --seed 5 --out whole.ron --force",
            method.name()
        ));
        let mut trainer = TankTrainer::new(job("duel-split", method, 9000, 5), Vectors::default());
        trainer.advance(4321);
        overrule::store::replace(&user.path("b.ron.checkpoint"), Checkpoint::text(&trainer, 1.0)).unwrap();

        user.is_refused("train duel-split --out b.ron", &["unfinished run", "--resume"]);
        user.is_refused("train duel-split --out b.ron --resume --seed 6", &["another scene, brain, seed or settings"]);
        user.is_refused("train duel-champion --out b.ron --resume", &["another scene"]);
        user.runs("train duel-split --out b.ron --resume");
        assert_eq!(user.read("b.ron"), user.read("whole.ron"), "{method:?}");
        assert!(!user.path("b.ron.checkpoint").exists());
        std::fs::remove_file(user.path("b.ron")).unwrap();
    }
}

impl User {
    /// Starts a command that trains `b.ron` for hours, and kills it once it has a checkpoint and `meanwhile` is done.
    fn kills(&self, line: &str, meanwhile: impl FnOnce()) {
        let mut run = self.command(line).spawn().unwrap();
        while !self.path("b.ron.checkpoint").exists() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(meanwhile));
        run.kill().and_then(|()| run.wait()).unwrap();
        outcome.unwrap();
    }
}

#[test]
fn repeating_a_broken_off_command_carries_its_run_on() {
    let user = User::new();
    user.runs("train duel --games 9000 --seed 5 --out whole.ron");
    let mut trainer = TankTrainer::new(job("duel", Method::Default, 9000, 5), Vectors::default());
    trainer.advance(4321);
    overrule::store::replace(&user.path("b.ron.checkpoint"), Checkpoint::text(&trainer, 1000.0)).unwrap();
    user.write("b.ron", "an older brain");
    assert!(number(&user.json("train duel --games 9000 --out b.ron --force"), "seconds") > 1000.0);
    assert_eq!(user.read("b.ron"), user.read("whole.ron"));
}

#[test]
fn only_restart_drops_an_unfinished_run_and_only_one_command_has_its_brain() {
    for (long, short) in
        [("race --games 1000000000", "race --games 1000"), ("meadow --generations 9999", "meadow --generations 1")]
    {
        let (user, again) = (User::new(), format!("train {short} --out ./b.ron --force"));
        user.kills(&format!("train {long} --out b.ron --force"), || {
            user.is_refused(&format!("{again} --restart"), &["another command"]);
            user.is_refused("new b.ron --force", &["another command"]);
        });
        let kept = user.read("b.ron.checkpoint");
        user.is_refused(&again, &["unfinished run", "--resume", "--restart"]);
        user.is_refused("train duel --out b.ron --force", &["--restart"]);
        assert!(user.read("b.ron.checkpoint") == kept);

        user.runs(&format!("{again} --restart --keep-run --seed 1"));
        // A finished run is only a file that is already there.
        user.runs(&format!("{again} --seed 2"));
        assert_eq!(Vec::from_iter(user.tree("").into_keys()), [Path::new("b.ron")]);
    }
}

#[test]
fn a_run_that_starts_again_leaves_its_further_checkpoint_alone() {
    let user = User::new();
    let (path, start) =
        (user.path("run"), || TankTrainer::new(job("waypoint", Method::Paper, 9000, 1), Vectors::default()));
    let (mut earlier, mut again) = (start(), CheckpointedRun::new(start(), 0.0, path.clone()));
    earlier.advance(3000);
    overrule::store::replace(&path, Checkpoint::text(&earlier, 1.0)).unwrap();
    let saved = || Checkpoint::<TankTrainer>::open(&path, here()).unwrap().run.state.games;
    again.defer_to_checkpoint();
    again.trainer.advance(1000);
    again.save().unwrap();
    again.remove_checkpoint();
    assert_eq!(saved(), earlier.state().games);
    again.trainer.advance(5000);
    again.save().unwrap();
    assert!(saved() > earlier.state().games);
}

#[test]
fn a_killed_run_leaves_a_checkpoint_that_refuses_edits() {
    let user = User::new();
    user.kills("train race --games 1000000000 --out b.ron", || {});
    assert_eq!(user.runs("check b.ron.checkpoint"), "b.ron.checkpoint: a checkpoint\n");
    user.write("b.ron.checkpoint", user.read("b.ron.checkpoint").replace("stage: 0", "stage: 9"));
    user.is_refused("train race --out b.ron --resume", &["changed after it was written"]);
}
