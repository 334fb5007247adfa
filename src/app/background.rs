//! Work on another thread that reports as it goes, and that nobody has to wait for.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;

use super::dialogues::Dialogues;

pub struct Background<T> {
    news: Mutex<Receiver<T>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Background<T> {
    /// `work` is given a way to report, which returns false once this has been dropped and the work should stop.
    pub fn spawn(work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static) -> Self {
        let (outbox, news) = channel();
        let thread = std::thread::spawn(move || work(&|item| outbox.send(item).is_ok()));
        Self { news: news.into(), thread: Some(thread) }
    }

    /// What has been reported since the last call. A panic of the work's is reported to the user.
    pub fn news(&mut self, dialogues: &mut Dialogues) -> Vec<T> {
        if self.thread.take_if(|thread| thread.is_finished()).is_some_and(|thread| thread.join().is_err()) {
            dialogues.report("Some work in the background stopped on a fault in the program. Nothing is lost.");
        }
        self.news.get_mut().map(|news| news.try_iter().collect()).unwrap_or_default()
    }

    /// Whether the last call of [`news`](Self::news) gave the last of it.
    pub fn is_done(&self) -> bool {
        self.thread.is_none()
    }
}
