//! Files on the disk: reading them for `format`, and writing them so that neither a crash nor another command can
//! leave half of one.

mod disk;
mod lock;
mod neighbours;
mod pending;
pub mod table;
mod write;

pub use disk::here;
pub use lock::{FileLock, takes_lock};
pub use neighbours::{add_brain_beside, from_home, named_from};
pub use write::{refresh, replace, replace_with, slug, try_writing};
