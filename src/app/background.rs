//! The one way in which work goes on in the background: it is started, reports as it goes, and stops when asked.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;

use bevy::prelude::*;

/// Starts background work, and wakes the window when that has something to say.
#[derive(Clone, Default, Resource)]
pub struct Workers {
    signals: Arc<Signals>,
    last_in_turn: Arc<LastInTurn>,
}

#[derive(Default)]
struct Signals {
    wake_window: OnceLock<Box<dyn Fn() + Send + Sync>>,
    has_news: AtomicBool,
    has_fault: AtomicBool,
}

/// The last of the threads that take turns. It has waited for all before it, and the app's end waits for it.
#[derive(Default)]
struct LastInTurn(Mutex<Option<JoinHandle<()>>>);

/// Work that is under way. Dropping it asks the work to stop, and never waits.
pub struct Background<News> {
    news: Mutex<Receiver<News>>,
    must_stop: Arc<AtomicBool>,
    is_done: bool,
    /// The app's end must not wait for work that has yet to be asked to stop.
    _last_in_turn: Arc<LastInTurn>,
}

/// The work's own end of a [`Background`].
pub struct Reporter<News> {
    news: Sender<News>,
    pub must_stop: Arc<AtomicBool>,
    signals: Arc<Signals>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workers>();
}

impl Workers {
    pub fn start<News: Send + 'static>(&self, work: impl FnOnce(&Reporter<News>) + Send + 'static) -> Background<News> {
        self.spawn(work).0
    }

    /// For work that saves something as it stops. It begins when all earlier such work has ended.
    pub fn start_in_turn<News: Send + 'static>(
        &self,
        work: impl FnOnce(&Reporter<News>) + Send + 'static,
    ) -> Background<News> {
        let mut last = self.last_in_turn.0.lock().expect("nothing panics while it holds the lock");
        let earlier = last.take();
        let (background, thread) = self.spawn(move |reporter| {
            earlier.map(JoinHandle::join);
            work(reporter);
        });
        *last = Some(thread);
        background
    }

    fn spawn<News: Send + 'static>(
        &self,
        work: impl FnOnce(&Reporter<News>) + Send + 'static,
    ) -> (Background<News>, JoinHandle<()>) {
        let ((sender, news), must_stop, signals) = (channel(), Arc::<AtomicBool>::default(), self.signals.clone());
        let reporter = Reporter { news: sender, must_stop: must_stop.clone(), signals: signals.clone() };
        let thread = std::thread::spawn(move || {
            signals.has_fault.fetch_or(catch_unwind(AssertUnwindSafe(move || work(&reporter))).is_err(), Relaxed);
            signals.wake();
        });
        (Background { news: news.into(), must_stop, is_done: false, _last_in_turn: self.last_in_turn.clone() }, thread)
    }

    /// Gives it the way to wake a window that is asleep.
    pub fn wake_with(&self, wake_window: impl Fn() + Send + Sync + 'static) {
        let _ = self.signals.wake_window.set(Box::new(wake_window));
    }

    /// A way to ask for a frame from any thread.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let signals = self.signals.clone();
        move || signals.wake()
    }

    /// Whether anything has asked for a frame since the last call.
    pub fn take_news(&self) -> bool {
        self.signals.has_news.swap(false, Relaxed)
    }

    /// Whether any work has panicked since the last call.
    pub fn take_fault(&self) -> bool {
        self.signals.has_fault.swap(false, Relaxed)
    }
}

impl Signals {
    fn wake(&self) {
        self.has_news.store(true, Relaxed);
        self.wake_window.get().inspect(|wake| wake());
    }
}

impl Drop for LastInTurn {
    fn drop(&mut self) {
        self.0.get_mut().ok().and_then(Option::take).map(JoinHandle::join);
    }
}

impl<News> Reporter<News> {
    /// Sends some news, and says whether the work should go on.
    pub fn report(&self, news: News) -> bool {
        let _ = self.news.send(news);
        self.signals.wake();
        !self.must_stop.load(Relaxed)
    }
}

impl<News> Background<News> {
    /// What has been reported since the last call.
    pub fn news(&mut self) -> Vec<News> {
        let news = self.news.get_mut().expect("it is never locked");
        let next = || news.try_recv().inspect_err(|error| self.is_done = *error == TryRecvError::Disconnected).ok();
        std::iter::from_fn(next).collect()
    }

    /// Whether the last call of [`news`](Self::news) gave the last of it.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Asks the work to stop. It may still report.
    pub fn stop(&self) {
        self.must_stop.store(true, Relaxed);
    }
}

impl<News> Drop for Background<News> {
    fn drop(&mut self) {
        self.stop();
    }
}
