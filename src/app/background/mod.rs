//! The one way in which work goes on in the background: it is started, reports as it goes, and stops when asked.

mod signals;
cfg_select! {
    target_family = "wasm" => {
        mod web_workers;
        use web_workers as system;
    }
    _ => {
        mod threads;
        use threads as system;
    }
}

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use self::signals::Signals;
use crate::jobs::work::Work;

/// Starts background work, and wakes the window when that has something to say.
#[derive(Clone, Default, Deref, Resource)]
pub struct Workers {
    #[deref]
    signals: Arc<Signals>,
    system: system::System,
}

/// Work that is under way. Dropping it asks the work to stop, and never waits.
pub struct Background<W: Work> {
    news: Mutex<Receiver<W::News>>,
    handle: system::Handle<W>,
    is_done: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Workers>();
}

impl Workers {
    pub fn start<W: Work>(&self, work: W) -> Background<W> {
        let (sender, news) = channel();
        Background { news: news.into(), handle: self.system.start(work, sender, self.signals.clone()), is_done: false }
    }

    /// A way to ask for a frame from any thread.
    #[cfg(not(target_family = "wasm"))]
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let signals = self.signals.clone();
        move || signals.wake()
    }
}

impl<W: Work> Background<W> {
    /// What has been reported since the last call.
    pub fn news(&mut self) -> Vec<W::News> {
        let news = self.news.get_mut().expect("it is never locked");
        let next = || news.try_recv().inspect_err(|error| self.is_done = *error == TryRecvError::Disconnected).ok();
        std::iter::from_fn(next).collect()
    }

    /// Whether the last call of [`news`](Self::news) gave the last of it.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Work that has ended ignores it.
    pub fn order(&self, order: W::Order) {
        self.handle.order(order);
    }

    /// Asks the work to stop. It may still report.
    pub fn stop(&self) {
        self.handle.stop();
    }
}

impl<W: Work> Drop for Background<W> {
    fn drop(&mut self) {
        self.stop();
    }
}
