//! Where files live.

mod claim;
mod neighbours;
mod pending;
pub mod table;
mod write;

pub use claim::{Claim, takes_lock};
pub use neighbours::{add_brain_beside, from_home, named_from};
pub use write::{refresh, replace, replace_with, slug, try_writing};
