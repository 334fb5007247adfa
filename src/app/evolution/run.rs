//! A run of either world's trainer, as the window knows it. Every run is kept in a folder, so that closing the window
//! or starting another loses nothing.

use super::evolves::Evolves;
use crate::app::panels::evolve::{EvolveRequest, Pace, RunPhase, RunState};
use crate::app::panels::widgets::count;
use crate::app::prelude::*;
use crate::format::Checkpoint;
use crate::jobs::CheckpointedRun;
use crate::jobs::work::{Training, TrainingNews, TrainingOrder};
use crate::store::here;

/// Dropping it leaves the run in its checkpoint.
pub struct LiveRun<T: Evolves> {
    work: Background<Training<T>>,
    /// As the worker last reported it.
    pub trainer: T,
    phase: RunPhase,
    /// Its scene has been edited since it began.
    pub is_outdated: bool,
    pace: Pace,
}

impl<T: Evolves> LiveRun<T> {
    /// It gets under way once any earlier run has been dropped.
    pub fn start(scene: &str, job: T::Job, pace: Pace, machine: &Machine, workers: &Workers) -> Self {
        let checkpoint = machine.runs.join(format!("{scene}-{}.checkpoint", T::fingerprint(&job)));
        let run = CheckpointedRun::new(T::start(job, machine.vectors), 0.0, checkpoint);
        let mut run = Self::paused(run, scene, workers);
        run.obey(Some(EvolveRequest::Resume), pace);
        run
    }

    /// The newest run of this scene that was broken off.
    pub fn unfinished(name: &str, scene: &T::Scene, machine: &Machine, workers: &Workers) -> Option<Self> {
        let is_ours = |file: &str| {
            file.strip_suffix(".checkpoint").and_then(|stem| stem.rsplit_once('-')).is_some_and(|it| it.0 == name)
        };
        machine.kept(is_ours).into_iter().find_map(|path| {
            let saved = Checkpoint::<T>::open(&path, here()).ok()?;
            let (job, seconds) = (saved.job_in(scene), saved.run.seconds);
            let run = CheckpointedRun::new(saved.resume(job, machine.vectors)?, seconds, path);
            Some(Self::paused(run, name, workers))
        })
    }

    fn paused(mut run: CheckpointedRun<T>, scene: &str, workers: &Workers) -> Self {
        run.trainer.probe();
        let (trainer, work) = (run.trainer.clone(), workers.start(Training::new(run, scene)));
        Self { work, trainer, phase: RunPhase::Paused, is_outdated: false, pace: default() }
    }

    /// Takes in the worker's news, and says whether there was any.
    pub fn listen(&mut self, notices: &mut MessageWriter<Notice>) -> bool {
        let news = self.work.news();
        let has_news = !news.is_empty();
        for news in news {
            match news {
                TrainingNews::Progress(points, state) => self.trainer.follow(points, *state),
                TrainingNews::Over(verdict) => self.phase = RunPhase::Over(verdict),
                TrainingNews::Problem(problem) => {
                    notices.write(Notice(format!("The run cannot be kept; save its brain yourself.\n{problem}")));
                }
            }
        }
        if self.work.is_done() && !self.is_over() {
            self.phase = RunPhase::Over("on a fault; its last champion can still be saved".into());
        }
        has_news
    }

    /// Does what a request asks of the run itself, and follows the pace.
    pub fn obey(&mut self, request: Option<EvolveRequest>, pace: Pace) {
        let is_new_pace = std::mem::replace(&mut self.pace, pace) != pace && self.phase == RunPhase::Running;
        let order;
        (self.phase, order) = match request {
            Some(EvolveRequest::Pause) => (RunPhase::Paused, TrainingOrder::Pause),
            Some(EvolveRequest::Stop) => (RunPhase::Running, TrainingOrder::Stop),
            _ if request == Some(EvolveRequest::Resume) || is_new_pace => {
                (RunPhase::Running, TrainingOrder::Go(pace.duration()))
            }
            _ => return,
        };
        self.work.order(order);
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, RunPhase::Over(_))
    }

    pub fn state(&self) -> RunState<'_> {
        let trainer = &self.trainer;
        let progress = format!(
            "{} of {} {}, seed {}",
            count(trainer.progress().saturating_sub(T::UNCOUNTED)),
            count(trainer.budget() - T::UNCOUNTED),
            T::UNIT,
            trainer.seed()
        );
        let status = match &self.phase {
            RunPhase::Running => format!("Training: {progress}; {}", trainer.status()),
            RunPhase::Paused => format!("Paused at {progress}"),
            RunPhase::Over(verdict) => format!("{}: {verdict}", if trainer.is_done() { "Done" } else { "Stopped" }),
        };
        RunState { phase: &self.phase, status, is_outdated: self.is_outdated }
    }
}
