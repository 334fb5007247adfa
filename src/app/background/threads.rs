//! Background work on the desktop: each has a thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use super::signals::Signals;
use crate::jobs::work::{Next, Reporter, Work};
use crate::sim::peers::Share;

#[derive(Clone, Default)]
pub struct System(Arc<LastInTurn>);

/// The last of the threads that take turns. It has waited for all before it, and the app's end waits for it.
#[derive(Default)]
struct LastInTurn(Mutex<Option<JoinHandle<()>>>);

pub struct Handle<W: Work> {
    /// The work leaves when this is dropped.
    orders: Sender<W::Order>,
    must_stop: Arc<AtomicBool>,
    /// The app's end must not wait for work that has yet to be asked to leave.
    _system: System,
}

impl System {
    pub fn start<W: Work>(&self, work: W, news: Sender<W::News>, signals: Arc<Signals>) -> Handle<W> {
        let ((orders, inbox), must_stop) = (channel(), Arc::<AtomicBool>::default());
        let handle = Handle { orders, must_stop: must_stop.clone(), _system: self.clone() };
        let mut last = self.0.0.lock().expect("nothing panics while it holds the lock");
        let earlier = last.take_if(|_| W::TAKES_TURNS);
        let thread = std::thread::spawn(move || {
            earlier.map(JoinHandle::join);
            let send = |it| news.send(it).map_or((), |()| signals.wake());
            let reporter = Reporter { send: &send, must_stop: &must_stop, share: Share::WHOLE };
            let ending = catch_unwind(AssertUnwindSafe(|| run(work, &inbox, &reporter)));
            drop(news);
            signals.end(ending.is_err());
        });
        if W::TAKES_TURNS {
            *last = Some(thread);
        }
        handle
    }
}

fn run<W: Work>(mut work: W, orders: &Receiver<W::Order>, to: &Reporter<W::News>) {
    let mut wait = Duration::ZERO;
    loop {
        let order = match orders.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return work.leave(to),
            order => order.ok(),
        };
        wait = match work.advance(order, to) {
            Next::After(time) => time,
            Next::Wait => Duration::MAX,
            Next::Done => return,
        };
    }
}

impl<W: Work> Handle<W> {
    pub fn order(&self, order: W::Order) {
        let _ = self.orders.send(order);
    }

    pub fn stop(&self) {
        self.must_stop.store(true, Relaxed);
    }
}

impl Drop for LastInTurn {
    fn drop(&mut self) {
        self.0.get_mut().ok().and_then(Option::take).map(JoinHandle::join);
    }
}
