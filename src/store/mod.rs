//! Where files live: on a disk, or in a browser. Both offer the same functions, so nothing else needs to know which.
//!
//! A file is written so that neither a crash nor another command can leave half of one.

cfg_select! {
    target_family = "wasm" => {
        pub mod memory;
        use memory as system;
    }
    _ => {
        mod disk;
        use disk as system;
    }
}
mod neighbours;
mod own_files;
mod site;
pub mod table;
mod write;

pub use neighbours::{add_brain_beside, from_home, named_from};
pub use own_files::here;
pub use site::{remember_site, remembered_site};
pub use system::{FileLock, OwnerLock, SharedLock, canonical, files_in, has_file, open, remove};
pub use write::{refresh, replace, replace_with, slug, try_writing};
