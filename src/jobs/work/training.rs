//! A run that is watched as it goes: it can be paced, paused and stopped.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Next, Reporter, Spread, Work};
use crate::format::text::Problem;
use crate::format::{AnimatBrain, Resumable, TankBrain};
use crate::jobs::CheckpointedRun;
use crate::sim::evolve::animats::AnimatTrainer;
use crate::sim::evolve::{TankTrainer, Trainer, diagnose};
use crate::store;

/// A paced run is shown in this many slices.
const PACED_SLICES: u64 = 400;

/// A trainer whose champion can be written down and judged.
pub trait HasChampion: Resumable {
    /// The brain file of the champion at a point of the curve, or else of the latest.
    fn brain(&self, scene: &str, point: Option<usize>) -> String;

    /// Plays the champion on fresh games, and says how it did.
    fn verdict(&self) -> String;
}

/// Trains, and keeps the champion beside the checkpoint when the run ends. It starts paused.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Training<T: HasChampion> {
    run: CheckpointedRun<T>,
    scene: String,
    /// How many points of the curve have been reported.
    points: usize,
    /// While it runs: the least time that a whole run takes, and when the next slice is due.
    #[serde(skip)]
    pace: Option<(Duration, Instant)>,
    /// Whether it has looked for an earlier checkpoint of the same run.
    has_looked: bool,
    has_complained: bool,
}

/// What a run can be told.
#[derive(Serialize, Deserialize)]
pub enum TrainingOrder {
    /// Train, so slowly that a whole run would take at least this long.
    Go(Duration),
    /// Save the checkpoint, and wait.
    Pause,
    /// End the run, and keep its champion.
    Stop,
}

/// What a run reports.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub enum TrainingNews<T: Trainer> {
    /// What a copy of the trainer needs in order to [follow](Trainer::follow) it.
    Progress(usize, Box<T::State>),
    /// It has ended, with this verdict on its champion.
    Over(String),
    /// Its files cannot be written. It says so once, and goes on, since the brain can be saved elsewhere.
    Problem(Problem),
}

impl<T: HasChampion> Training<T> {
    /// The champion's file will be named after the `scene`.
    pub fn new(run: CheckpointedRun<T>, scene: &str) -> Self {
        let points = run.trainer.points();
        Self { run, scene: scene.into(), points, pace: None, has_looked: false, has_complained: false }
    }

    /// Among peers, only the first writes files.
    fn keep(&mut self, to: &Reporter<TrainingNews<T>>, write: impl FnOnce(&mut Self) -> Result<(), Problem>) {
        if to.share.rank > 0 {
            return;
        }
        if !std::mem::replace(&mut self.has_looked, true) {
            self.run.defer_to_checkpoint();
        }
        if let Err(problem) = write(self)
            && !std::mem::replace(&mut self.has_complained, true)
        {
            to.report(TrainingNews::Problem(problem));
        }
    }

    fn train(&mut self, (duration, due): (Duration, Instant), to: &Reporter<TrainingNews<T>>) {
        let (budget, before) = (self.run.trainer.budget(), self.run.trainer.progress());
        self.run.advance(if duration.is_zero() { budget } else { budget / PACED_SLICES });
        let done = (self.run.trainer.progress() - before) as f64 / budget as f64;
        self.pace = Some((duration, due + duration.mul_f64(done)));
        self.run.trainer.probe();
        self.keep(to, |it| it.run.save_if_due());
        let seen = std::mem::replace(&mut self.points, self.run.trainer.points());
        to.report(TrainingNews::Progress(seen, self.run.trainer.news_since(seen).into()));
    }

    fn end(&mut self, to: &Reporter<TrainingNews<T>>) -> Next {
        self.keep(to, |it| {
            store::replace(&it.champion_file(), it.run.trainer.brain(&it.scene, None))?;
            it.run.remove_checkpoint();
            Ok(())
        });
        to.report(TrainingNews::Over(self.run.trainer.verdict()));
        Next::Done
    }

    fn champion_file(&self) -> PathBuf {
        let (scene, trainer, job) = (&self.scene, &self.run.trainer, T::fingerprint(self.run.trainer.job()));
        let name = format!("{scene}-seed{}-{}{}-{}.ron", trainer.seed(), trainer.progress(), T::UNIT, &job[..6]);
        self.run.checkpoint().with_file_name(name)
    }
}

impl<T: HasChampion> Work for Training<T> {
    type Order = TrainingOrder;
    type News = TrainingNews<T>;

    const NAME: &str = T::UNIT;
    const SPREAD: Spread = Spread::Lockstep;
    // The run before may be saving the very checkpoint that this one takes over.
    const TAKES_TURNS: bool = true;

    fn reads(&self, file: &Path) -> bool {
        file == self.run.checkpoint()
    }

    fn advance(&mut self, order: Option<TrainingOrder>, to: &Reporter<Self::News>) -> Next {
        match (order, self.pace) {
            (Some(TrainingOrder::Go(duration)), _) => self.pace = Some((duration, Instant::now())),
            (Some(TrainingOrder::Pause), _) => {
                self.pace = None;
                self.leave(to);
            }
            (Some(TrainingOrder::Stop), _) => return self.end(to),
            (None, Some(pace)) => self.train(pace, to),
            (None, None) => {}
        }
        match self.pace {
            _ if self.run.trainer.is_done() => self.end(to),
            Some((_, due)) => Next::After(due.saturating_duration_since(Instant::now())),
            None => Next::Wait,
        }
    }

    fn leave(&mut self, to: &Reporter<Self::News>) {
        self.keep(to, |it| it.run.save());
    }
}

impl HasChampion for TankTrainer {
    fn brain(&self, scene: &str, point: Option<usize>) -> String {
        TankBrain::from_run(scene, self, point).to_text()
    }

    fn verdict(&self) -> String {
        let (training, fresh, does) = (self.state().training_fitness, self.fresh(), self.job().task.success_verb());
        let (fitness, share) = (fresh.fitness(), 100.0 * fresh.success_rate());
        let diagnosis = diagnose(self.job(), &fresh).filter(|_| self.is_done());
        let diagnosis = diagnosis.map_or_default(|diagnosis| format!("\n{diagnosis}"));
        format!("training fitness {training:.3}, fresh {fitness:.3}; it {does} in {share:.0}% of games{diagnosis}")
    }
}

impl HasChampion for AnimatTrainer {
    fn brain(&self, scene: &str, point: Option<usize>) -> String {
        AnimatBrain::from_run(scene, self, point).to_text()
    }

    fn verdict(&self) -> String {
        let (kind, lifetime) = (&self.job().world.species[0].name, self.fresh().summary().mean);
        format!("the champion {kind} lives {lifetime:.0} steps on fresh maps")
    }
}
