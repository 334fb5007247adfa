//! A run of either world's trainer, on a background thread.

mod keeping;
mod leavers;
mod worker;

pub use self::leavers::Leavers;
use self::worker::{News, Order, Worker};
use super::Machine;
use super::dialogues::Dialogues;
use crate::app::panels::evolve::{EvolveRequest, Pace, RunPhase, RunState};
use crate::app::panels::widgets::count;
use crate::format::Resumable;
use crate::jobs::CheckpointedRun;

/// What the window needs from a trainer besides its work.
pub trait Evolves: Resumable {
    /// How much of its progress comes before what people count, as generation 0 does.
    const PRELUDE: u64 = 0;

    /// The latest champion's brain file.
    fn brain(&self, scene: &str) -> String;

    /// Plays the champion on fresh games, and says how it did.
    fn verdict(&self) -> String;
}

pub struct LiveRun<T> {
    worker: Worker<T>,
    /// As the worker last reported it.
    pub trainer: T,
    pub phase: RunPhase,
    /// Its scene has been edited since it began.
    pub is_outdated: bool,
    pace: Pace,
}

impl<T: Evolves> LiveRun<T> {
    /// Starts a job in place of any run in `slot`.
    pub fn start(slot: &mut Option<Self>, scene: &str, job: T::Job, pace: Pace, machine: &Machine) {
        // The old worker must be among the leavers first, for the new one to wait for it.
        *slot = None;
        slot.insert(Self::paused(keeping::new_run(scene, job, machine), scene, machine))
            .obey(Some(EvolveRequest::Resume), pace);
    }

    /// The newest run of this scene that was broken off.
    pub fn unfinished(name: &str, scene: &T::Scene, machine: &Machine) -> Option<Self> {
        keeping::unfinished_run(name, scene, machine).map(|run| Self::paused(run, name, machine))
    }

    fn paused(mut run: CheckpointedRun<T>, scene: &str, machine: &Machine) -> Self {
        run.trainer.probe();
        let (trainer, pace) = (run.trainer.clone(), Pace::default());
        Self {
            worker: Worker::spawn(run, scene.into(), machine),
            trainer,
            phase: RunPhase::Paused,
            is_outdated: false,
            pace,
        }
    }

    /// Takes in the worker's news, and says whether there was any.
    pub fn listen(&mut self, dialogues: &mut Dialogues) -> bool {
        let news = self.worker.news();
        let has_news = !news.is_empty();
        for news in news {
            match news {
                News::Progress(trainer) => self.trainer = *trainer,
                News::Over(verdict) => self.phase = RunPhase::Over(verdict),
                News::Problem(problem) => {
                    dialogues.report(format_args!("The run cannot be kept; save its brain yourself.\n{problem}"));
                }
            }
        }
        if self.worker.has_failed() {
            self.phase = RunPhase::Over("on a fault".into());
            dialogues.report("Evolution stopped on a fault in the program. Its last champion can still be saved.");
        }
        has_news
    }

    /// Does what a request asks of the run itself, and follows the pace.
    pub fn obey(&mut self, request: Option<EvolveRequest>, pace: Pace) {
        let is_new_pace = std::mem::replace(&mut self.pace, pace) != pace && self.phase == RunPhase::Running;
        let order;
        (self.phase, order) = match request {
            Some(EvolveRequest::Pause) => (RunPhase::Paused, Order::Pause),
            Some(EvolveRequest::Stop) => (RunPhase::Running, Order::Stop),
            _ if request == Some(EvolveRequest::Resume) || is_new_pace => (RunPhase::Running, Order::Go(pace)),
            _ => return,
        };
        self.worker.order(order);
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, RunPhase::Over(_))
    }

    pub fn state(&self) -> RunState<'_> {
        let trainer = &self.trainer;
        let progress = format!(
            "{} of {} {}, seed {}",
            count(trainer.progress().saturating_sub(T::PRELUDE)),
            count(trainer.budget() - T::PRELUDE),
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
