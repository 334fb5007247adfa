//! A tank scene's run: train a brain from nothing, then play it on fresh games.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::scene::{FRESH, TRAINING};
use super::{ExperimentScene, FinishedRun};
use crate::format::experiment::{CurveKind, Measure};
use crate::format::{TankBrain, TankScene};
use crate::sim::evolve::{FRESH_GAMES, TankTrainer, Trainer};
use crate::sim::math::Seed;
use crate::sim::math::Vectors;

const SUCCESS: &str = "success_rate";

/// At most this many steps of single tanks are trained between looks at the cancel flag.
const SLICE: u64 = 6_000_000;

impl ExperimentScene for TankScene {
    fn set_up(&self) -> String {
        let (method, games) =
            (self.training.method.name(), thousands::Separable::separate_with_commas(&self.training.games));
        format!("{}, method {method}, {games} games", self.name)
    }

    fn fingerprint(&self) -> String {
        self.job(Seed(0)).fingerprint()
    }

    fn stages(&self) -> Vec<(String, u64)> {
        let trainer = TankTrainer::new(self.job(Seed(0)), Vectors::default());
        let stages = trainer
            .stages()
            .iter()
            .scan(0, |played, stage| Some((stage.label.clone(), std::mem::replace(played, *played + stage.games))));
        stages.collect()
    }

    fn measures(&self) -> Vec<Measure> {
        let fresh = format!("The final brain's mean over {FRESH_GAMES} games that training never saw.");
        vec![
            Measure::new(FRESH, "Fresh fitness", &fresh),
            Measure {
                in_paper: true,
                ..Measure::new(
                    TRAINING,
                    "Training fitness",
                    "The score that got the final brain accepted. Luck inflates it.",
                )
            },
            Measure::new(SUCCESS, "Success rate", "The share of fresh games in which the final brain arrives or wins."),
        ]
    }

    fn curves(&self) -> Vec<CurveKind> {
        let curve = |key: &str, label: &str, score: &str| CurveKind {
            key: key.into(),
            label: label.into(),
            about: format!(
                "The champion's {score}. It is on each stage's own task, so it drops when that gets harder."
            ),
            unit: "games".into(),
        };
        vec![
            curve(FRESH, "Fresh fitness", "mean over a sample of games that training never saw"),
            curve(TRAINING, "Training fitness", "score in training"),
        ]
    }

    fn run(&self, seed: Seed, vectors: Vectors, cancel: &AtomicBool) -> Option<FinishedRun> {
        let mut trainer = TankTrainer::new(self.job(seed), vectors);
        let games = SLICE / (u64::from(self.task.rules.steps) * (1 + self.task.enemies.len() as u64));
        while !trainer.is_done() {
            if cancel.load(Relaxed) {
                return None;
            }
            trainer.advance(games);
            trainer.probe();
        }
        let (state, fresh) = (trainer.state(), trainer.fresh());
        let measures =
            [(FRESH, fresh.summary().mean), (TRAINING, state.training_fitness.into()), (SUCCESS, fresh.success_rate())];
        let curves = [
            (FRESH, state.curve.iter().filter_map(|moment| Some((moment.games, moment.fresh?))).collect()),
            (TRAINING, state.curve.iter().map(|moment| (moment.games, moment.best)).collect()),
        ];
        Some(FinishedRun {
            measures: measures.map(|(key, value)| (key.into(), value)).into(),
            curves: curves.map(|(key, points)| (key.into(), points)).into(),
            brain: TankBrain::from_run(&self.name, &trainer, None).to_text(),
        })
    }
}
