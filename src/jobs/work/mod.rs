//! The window's long work, as values. One can run on a thread, or be sent as a message to Web Workers.

mod measuring;
mod messaged;
mod pictures;
mod runs;
#[cfg(test)]
mod tests;
mod training;
#[cfg(all(target_family = "wasm", not(feature = "gui")))]
mod web_worker;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::measuring::{Comparing, Weighing};
pub use self::messaged::{MessagedWork, receive};
pub use self::pictures::{Exporting, PaintingGallery};
pub use self::runs::{MakingRuns, Reporting};
pub use self::training::{HasChampion, Training, TrainingNews, TrainingOrder};
use crate::sim::peers::Share;

/// What can pass to a thread or a Web Worker.
pub trait Sendable: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Sendable for T {}

/// Something that is done in the background. It never waits, since a Web Worker hears nothing until it returns.
pub trait Work: Sendable {
    /// What it can be told while it is under way.
    type Order: Sendable;
    /// What it reports.
    type News: Sendable;

    /// The name by which a worker [receives](receive) it.
    const NAME: &str;
    /// How it uses a browser's cores. On the desktop its parallel loops use them all.
    const SPREAD: Spread = Spread::One;
    /// Whether it saves something as it [leaves](Self::leave). Such work begins only when the last has ended.
    const TAKES_TURNS: bool = false;

    /// Whether it reads this file, of which a Web Worker then needs a copy.
    fn reads(&self, _file: &Path) -> bool {
        false
    }

    /// Obeys an order, or with none does the next part of the work.
    fn advance(&mut self, order: Option<Self::Order>, to: &Reporter<Self::News>) -> Next;

    /// Saves what it has done, since it will not be advanced again.
    fn leave(&mut self, _to: &Reporter<Self::News>) {}
}

/// How work is spread over Web Workers, which share no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// One worker does it all.
    One,
    /// All run it as [peers](crate::sim::peers), and only the first one's news and files count.
    Lockstep,
    /// Each does its own [share](Reporter::share).
    Shards,
}

/// When work is next to be advanced, unless an order comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// After this long.
    After(Duration),
    /// Only by an order.
    Wait,
    /// Never again.
    Done,
}

/// Where work sends its news, and learns whether it is still wanted.
pub struct Reporter<'a, News> {
    /// Sends some news.
    pub send: &'a (dyn Fn(News) + Sync),
    /// It is set when the work should end early. A Web Worker is simply ended.
    pub must_stop: &'a AtomicBool,
    /// Which of the workers this is.
    pub share: Share,
}

impl<News> Reporter<'_, News> {
    /// Sends some news, and says whether the work should go on.
    pub fn report(&self, news: News) -> bool {
        (self.send)(news);
        !self.must_stop.load(std::sync::atomic::Ordering::Relaxed)
    }
}
