//! A run on a background thread.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Evolves, Leavers, keeping};
use crate::app::Machine;
use crate::app::panels::evolve::Pace;
use crate::format::text::Problem;
use crate::jobs::CheckpointedRun;

/// A paced run is shown in this many slices.
const PACED_SLICES: u64 = 400;

pub enum Order {
    /// Train at this pace.
    Go(Pace),
    Pause,
    /// End the run, and keep its champion.
    Stop,
    /// Leave the run in its checkpoint, to be resumed.
    Leave,
}

pub enum News<T> {
    Progress(Box<T>),
    /// With the verdict on its champion.
    Over(String),
    Problem(Problem),
}

pub struct Worker<T> {
    orders: Sender<Order>,
    news: Mutex<Receiver<News<T>>>,
    thread: Option<JoinHandle<()>>,
    leavers: Leavers,
}

impl<T> Worker<T> {
    /// It starts paused. The champion will be kept among the machine's runs, under the name of its `scene`.
    pub fn spawn(mut run: CheckpointedRun<T>, scene: String, machine: &Machine) -> Self
    where
        T: Evolves,
    {
        let ((orders, inbox), (outbox, news)) = (channel(), channel());
        let (folder, leavers, before) = (machine.runs.clone(), machine.leavers.clone(), machine.leavers.take());
        let thread = std::thread::spawn(move || {
            // One of them may be saving the very checkpoint that this run takes over.
            drop(before);
            run.defer_to_checkpoint();
            work(run, &scene, folder, &inbox, &outbox);
        });
        Self { orders, news: news.into(), thread: Some(thread), leavers }
    }

    /// A worker whose run is over has no use for orders.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn news(&mut self) -> Vec<News<T>> {
        self.news.get_mut().map(|news| news.try_iter().collect()).unwrap_or_default()
    }

    /// Whether the thread has panicked. It says so once.
    pub fn has_failed(&mut self) -> bool {
        self.thread.take_if(|thread| thread.is_finished()).is_some_and(|thread| thread.join().is_err())
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.order(Order::Leave);
        if let Some(thread) = self.thread.take() {
            self.leavers.add(thread);
        }
    }
}

fn work<T: Evolves>(
    mut run: CheckpointedRun<T>,
    scene: &str,
    folder: PathBuf,
    inbox: &Receiver<Order>,
    outbox: &Sender<News<T>>,
) {
    let tell = |news| drop(outbox.send(news));
    // A folder that cannot be written is reported once, and the run goes on: it can be saved elsewhere.
    let mut has_complained = false;
    let mut note = |saved: Result<(), Problem>| {
        if let Err(problem) = saved
            && !std::mem::replace(&mut has_complained, true)
        {
            tell(News::Problem(problem));
        }
    };
    let budget = run.trainer.budget();
    let (mut pace, mut due) = (None::<Pace>, Instant::now());
    while !run.trainer.is_done() {
        match inbox.recv_timeout(pace.map_or(Duration::MAX, |_| due.saturating_duration_since(Instant::now()))) {
            Ok(Order::Go(wanted)) => (pace, due) = (Some(wanted), Instant::now()),
            Ok(Order::Pause) => {
                pace = None;
                note(run.save());
            }
            Ok(Order::Stop) => break,
            Ok(Order::Leave) | Err(RecvTimeoutError::Disconnected) => return note(run.save()),
            Err(RecvTimeoutError::Timeout) => {
                let (duration, before) = (pace.unwrap_or_default().duration(), run.trainer.progress());
                run.advance(if duration.is_zero() { budget } else { budget / PACED_SLICES });
                due += duration.mul_f64((run.trainer.progress() - before) as f64 / budget as f64);
                run.trainer.probe();
                note(run.save_if_due());
                tell(News::Progress(run.trainer.clone().into()));
            }
        }
    }
    note(keeping::keep_champion(scene, &run, &folder));
    tell(News::Over(run.trainer.verdict()));
}
