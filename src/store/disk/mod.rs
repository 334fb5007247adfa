//! The computer's own file system.

mod lock;
mod pending;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use self::lock::{FileLock, OwnerLock, SharedLock};
pub use self::pending::{PendingFile, is_held_open};

/// Opens a file for reading.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Whether there is a file at this path. A folder does not count.
pub fn has_file(path: &Path) -> bool {
    path.is_file()
}

/// The one spelling of the path of a file or a folder, if there is anything there.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// All that is directly in a folder, newest first. A folder that cannot be read has nothing.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
    entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
    entries.iter().rev().map(|entry| entry.path()).collect()
}

/// Removes a file that is no longer needed. If it stays it does no harm, so a failure is not reported.
pub fn remove(path: &Path) {
    let _ = std::fs::remove_file(path);
}
