//! How background work gets the attention of a window that may be asleep.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Default)]
pub struct Signals {
    wake_window: OnceLock<Box<dyn Fn() + Send + Sync>>,
    has_news: AtomicBool,
    has_fault: AtomicBool,
}

impl Signals {
    /// Gives it the way to wake a window that is asleep.
    pub fn wake_with(&self, wake_window: impl Fn() + Send + Sync + 'static) {
        let _ = self.wake_window.set(Box::new(wake_window));
    }

    /// Asks for a frame.
    pub fn wake(&self) {
        self.has_news.store(true, Relaxed);
        self.wake_window.get().inspect(|wake| wake());
    }

    /// Says that some work has ended, perhaps by a panic.
    pub(super) fn end(&self, is_fault: bool) {
        self.has_fault.fetch_or(is_fault, Relaxed);
        self.wake();
    }

    /// Whether anything has asked for a frame since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Relaxed)
    }

    /// Whether any work has panicked since the last call.
    pub fn take_fault(&self) -> bool {
        self.has_fault.swap(false, Relaxed)
    }
}
