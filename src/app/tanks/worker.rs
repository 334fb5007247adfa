//! A run on a background thread.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::keeping;
use crate::evolve::Trainer;
use crate::files::Problem;
use crate::panels::evolve::Pace;
use crate::scene::KeptRun;
use crate::tank::trials::Score;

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

pub enum News {
    Progress(Box<Trainer>),
    Over(Score),
    Problem(Problem),
}

pub struct Worker {
    orders: Sender<Order>,
    news: Mutex<Receiver<News>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    /// It starts paused. The champion will be kept in `folder`, under the name of its `scene`.
    pub fn spawn(run: KeptRun, scene: String, folder: PathBuf) -> Self {
        let ((orders, inbox), (outbox, news)) = (channel(), channel());
        let thread = std::thread::spawn(move || work(run, &scene, folder, &inbox, &outbox));
        Self { orders, news: news.into(), thread: Some(thread) }
    }

    /// A worker whose run is over has no use for orders.
    pub fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    pub fn news(&mut self) -> Vec<News> {
        self.news.get_mut().map(|news| news.try_iter().collect()).unwrap_or_default()
    }

    /// Whether the thread has panicked. It says so once.
    pub fn has_failed(&mut self) -> bool {
        self.thread.take_if(|thread| thread.is_finished()).is_some_and(|thread| thread.join().is_err())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.order(Order::Leave);
        self.thread.take().map(JoinHandle::join);
    }
}

fn work(mut run: KeptRun, scene: &str, folder: PathBuf, inbox: &Receiver<Order>, outbox: &Sender<News>) {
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
    let budget = run.trainer.job().settings.games;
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
                let (duration, before) = (pace.unwrap_or_default().duration(), run.trainer.state().games);
                run.advance(if duration.is_zero() { budget } else { budget / PACED_SLICES });
                due += duration.mul_f64((run.trainer.state().games - before) as f64 / budget as f64);
                run.trainer.probe();
                note(run.save_if_due());
                tell(News::Progress(run.trainer.clone().into()));
            }
        }
    }
    note(keeping::keep_champion(scene, &run, &folder));
    tell(News::Over(run.trainer.fresh()));
}
