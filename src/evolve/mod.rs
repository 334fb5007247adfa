//! Training tanks. A [`Trainer`] is a state machine that knows no files or windows.

mod history;
mod job;
mod search;
mod settings;
mod stage;
#[cfg(test)]
mod tests;
mod trainer;

pub use history::Moment;
pub use job::{FRESH_GAMES, Job, StagePlan, fresh_seed};
pub use search::Famous;
pub use settings::{Method, Settings};
pub use stage::Stage;
pub use trainer::{State, Trainer};
