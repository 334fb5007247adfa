//! The background's side of a run.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::evolves::Evolves;
use crate::app::background::Reporter;
use crate::app::panels::evolve::Pace;
use crate::format::text::Problem;
use crate::jobs::CheckpointedRun;
use crate::store;

/// A paced run is shown in this many slices.
const PACED_SLICES: u64 = 400;

pub enum Order {
    /// Train at this pace.
    Go(Pace),
    Pause,
    /// End the run, and keep its champion.
    Stop,
}

pub enum RunNews<T> {
    Progress(Box<T>),
    /// With the verdict on its champion.
    Over(String),
    Problem(Problem),
}

/// It starts paused. The champion is kept in `folder`, under the name of its `scene`.
pub fn work<T: Evolves>(
    mut run: CheckpointedRun<T>,
    scene: &str,
    folder: &Path,
    orders: &Receiver<Order>,
    reporter: &Reporter<RunNews<T>>,
) {
    // A folder that cannot be written is reported once, and the run goes on: it can be saved elsewhere.
    let mut has_complained = false;
    let mut note = |saved: Result<(), Problem>| {
        if let Err(problem) = saved
            && !std::mem::replace(&mut has_complained, true)
        {
            reporter.report(RunNews::Problem(problem));
        }
    };
    run.defer_to_checkpoint();
    let (budget, mut pace, mut due) = (run.trainer.budget(), None::<Pace>, Instant::now());
    while !run.trainer.is_done() {
        match orders.recv_timeout(pace.map_or(Duration::MAX, |_| due.saturating_duration_since(Instant::now()))) {
            Ok(Order::Go(wanted)) => (pace, due) = (Some(wanted), Instant::now()),
            Ok(Order::Pause) => {
                pace = None;
                note(run.save());
            }
            Ok(Order::Stop) => break,
            Err(RecvTimeoutError::Disconnected) => return note(run.save()),
            Err(RecvTimeoutError::Timeout) => {
                let (duration, before) = (pace.unwrap_or_default().duration(), run.trainer.progress());
                run.advance(if duration.is_zero() { budget } else { budget / PACED_SLICES });
                due += duration.mul_f64((run.trainer.progress() - before) as f64 / budget as f64);
                run.trainer.probe();
                note(run.save_if_due());
                reporter.report(RunNews::Progress(run.trainer.clone().into()));
            }
        }
    }
    let (trainer, job) = (&run.trainer, T::fingerprint(run.trainer.job()));
    let name = format!("{scene}-seed{}-{}{}-{}.ron", trainer.seed(), trainer.progress(), T::UNIT, &job[..6]);
    note(store::replace(&folder.join(name), trainer.brain(scene, None)).map(|()| run.remove_checkpoint()));
    reporter.report(RunNews::Over(trainer.verdict()));
}
