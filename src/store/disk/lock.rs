//! Locks that keep two commands from writing the same file.

use std::fs::{self, File, TryLockError};
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::pending::{place, retry_while_held};
use crate::format::text::Problem;
use crate::store::write::unwritable;

/// The sole right to write a file, held as a lock on a hidden file beside it. The system lifts it when its process
/// ends in any way, so a kill blocks nobody. On a file system that has no locks, taking one always succeeds.
#[derive(Debug)]
pub struct FileLock {
    path: PathBuf,
    _locked: Handle,
}

impl FileLock {
    /// Takes the lock, or fails if another command holds it.
    pub fn take(path: &Path) -> std::result::Result<Self, Problem> {
        let cause = "another command that is still running will write it";
        let lock = |file: &File| if takes_lock(file) { Ok(()) } else { Err(Error::other(cause)) };
        Self::by(path, lock).map_err(|error| unwritable(path, error))
    }

    /// Takes the lock, and waits for as long as another command holds it.
    pub fn wait_for(path: &Path) -> std::result::Result<Self, Problem> {
        Self::by(path, |file| file.lock().or(Ok(()))).map_err(|error| unwritable(path, error))
    }

    fn by(claimed: &Path, lock: impl Fn(&File) -> Result<()>) -> Result<Self> {
        let (target, hidden) = place(claimed)?;
        let path = target.with_file_name(hidden + ".lock");
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path);
            // One that another user's killed command left behind can still be read.
            let file = file.or_else(|error| File::open(&path).map_err(|_| error))?;
            lock(&file)?;
            // The last holder may have removed the file between the opening and the lock.
            match Handle::from_file(file).and_then(|locked| Ok((locked == Handle::from_path(&path)?, locked))) {
                Ok((true, locked)) => return Ok(Self { path, _locked: locked }),
                Ok(_) => {}
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::StaleNetworkFileHandle) => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// A sign that a file is in use, which any number of commands can give at once. It lasts until it is dropped.
pub struct SharedLock {
    _locked: File,
}

impl SharedLock {
    /// Marks a file that is already there.
    pub fn take(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        // Some file systems have no locks.
        let _ = file.lock_shared();
        Ok(Self { _locked: file })
    }

    /// Whether any command that is still running has marked a file.
    pub fn is_taken(path: &Path) -> bool {
        // NFS gives this lock only on a file that is open for writing.
        File::options().write(true).open(path).is_ok_and(|file| !takes_lock(&file))
    }
}

/// A sign that the window that wrote a file is still open, held on a `.lock` file beside it.
pub struct OwnerLock {
    _locked: File,
}

impl OwnerLock {
    /// There is none to take while another window has it.
    pub fn take(path: &Path) -> Option<Self> {
        let file = File::create(path.with_extension("lock")).ok()?;
        file.try_lock().ok().map(|()| Self { _locked: file })
    }
}

/// Takes the lock on a file, unless another has it. A process that was just killed is given time to let go.
fn takes_lock(file: &File) -> bool {
    let attempt = || match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(ErrorKind::ResourceBusy.into()),
        _ => Ok(()),
    };
    retry_while_held(attempt).is_ok()
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_take_turns_and_leave_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        fs::write(&path, "").unwrap();
        let add_one = || {
            let _claim = FileLock::wait_for(&path).unwrap();
            fs::write(&path, fs::read_to_string(&path).unwrap() + "|").unwrap();
        };
        std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(|| (0..50).for_each(|_| add_one()))));
        assert_eq!((fs::read(&path).unwrap().len(), folder.path().read_dir().unwrap().count()), (400, 1));
    }
}
