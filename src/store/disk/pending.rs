//! A hidden file that takes another's place once it is whole.

use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

/// A virus scanner or an indexer holds a new file for a moment. These pauses add up to about two seconds.
const PAUSES_IN_MILLISECONDS: [u64; 8] = [8, 16, 32, 64, 128, 256, 512, 1024];

/// Dropping it removes it. It is locked while it lives, which tells it from one whose writer was killed.
pub struct PendingFile {
    hidden: NamedTempFile,
    target: PathBuf,
}

/// The file that `path` means, and how the names of our hidden files beside it start. Creates its folder.
pub(super) fn place(path: &Path) -> Result<(PathBuf, String)> {
    // A link keeps pointing at its file.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if target.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(Error::other("it is not an ordinary file"));
    }
    target.parent().map(fs::create_dir_all).transpose()?;
    // A name may be as long as the system allows already.
    let name = xxhash_rust::xxh3::xxh3_64(target.file_name().unwrap_or_default().as_encoded_bytes());
    Ok((target, format!(".overrule-{name:016x}")))
}

impl PendingFile {
    pub fn beside(path: &Path) -> Result<Self> {
        let (target, stem) = place(path)?;
        let (folder, prefix) = (target.parent().unwrap_or(&target), stem + "-");
        remove_abandoned(folder, &prefix);
        let hidden = tempfile::Builder::new().prefix(&prefix).make_in(folder, create_locked)?;
        if let Ok(old) = target.metadata() {
            hidden.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { hidden, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.hidden.as_file_mut()
    }

    /// Gives itself back if another program keeps hold of the target.
    pub fn commit(mut self) -> Result<Option<Self>> {
        sync(self.file())?;
        // Unlike `persist`, this also replaces a file that is being read on Windows.
        match retry_while_held(|| fs::rename(self.hidden.path(), &self.target)) {
            Err(error) if is_held(&error) && self.target.exists() => Ok(Some(self)),
            renamed => renamed.map(|()| None),
        }
    }

    /// Keeps it beside the target under a name that is free, such as `marks-2.csv`.
    pub fn set_aside(self) -> Result<PathBuf> {
        let stem = self.target.file_stem().unwrap_or_default().to_string_lossy();
        let extension = self.target.extension().unwrap_or_default();
        let named = |number| self.target.with_file_name(format!("{stem}-{number}")).with_added_extension(extension);
        let spare = (2..).map(named).find(|spare| !spare.exists()).expect("names do not run out");
        retry_while_held(|| fs::rename(self.hidden.path(), &spare)).map(|()| spare)
    }
}

/// Whether another program keeps a file from being written, as a spreadsheet does on Windows.
pub fn is_held_open(path: &Path) -> bool {
    cfg!(windows) && File::options().write(true).open(path).is_err_and(|error| is_sharing_violation(&error))
}

/// Windows' errors for a file that another program has open without sharing it, or has locked.
fn is_sharing_violation(error: &Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}

/// A rename onto an open file is also just denied, on Windows and on its shares.
fn is_held(error: &Error) -> bool {
    is_sharing_violation(error) || matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
}

/// Tries again for a while, as long as the file is held.
pub(super) fn retry_while_held(mut attempt: impl FnMut() -> Result<()>) -> Result<()> {
    for pause in PAUSES_IN_MILLISECONDS {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

/// On a Mac, `sync_all` is a flush of the drive itself, which network shares refuse. Plain `fsync` still tells of a
/// full disk there. A file system that has neither is no reason to lose the file.
#[cfg(unix)]
fn sync(file: &File) -> Result<()> {
    use rustix::io::Errno;

    let unsupported = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
    let is_unsupported = |error: &Error| Errno::from_io_error(error).is_some_and(|it| unsupported.contains(&it));
    let plain = |error| if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) };
    file.sync_all().or_else(plain).or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
fn sync(file: &File) -> Result<()> {
    file.sync_all()
}

fn create_locked(path: &Path) -> Result<File> {
    let file = File::create_new(path)?;
    // Where there are no locks, nothing is taken for abandoned either.
    let _ = file.lock();
    // Another writer may have removed it just before the lock. This error asks for a new name.
    if path.exists() { Ok(file) } else { Err(ErrorKind::AlreadyExists.into()) }
}

/// What cannot be removed is in nobody's way.
fn remove_abandoned(folder: &Path, prefix: &str) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix)) {
        if let Ok(file) = File::open(entry.path())
            && file.try_lock_shared().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::store::replace;

    #[test]
    fn a_write_clears_away_a_killed_writers_file_and_not_a_living_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x".repeat(255));
        let mut living = PendingFile::beside(&path).unwrap();
        let abandoned = PendingFile::beside(&path).unwrap().hidden.into_temp_path().keep().unwrap();
        assert!(abandoned.exists());

        replace(&path, "first").unwrap();
        living.file().write_all(b"second").unwrap();
        living.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn what_cannot_be_synced_is_written_all_the_same() {
        let pipe = File::from(std::os::fd::OwnedFd::from(std::io::pipe().unwrap().1));
        assert!(pipe.sync_all().is_err() && sync(&pipe).is_ok());
    }

    #[test]
    fn only_a_held_file_is_tried_again() {
        let mut answers = [ErrorKind::PermissionDenied, ErrorKind::ResourceBusy].into_iter();
        assert!(retry_while_held(|| answers.next().map_or(Ok(()), |kind| Err(kind.into()))).is_ok());
        let mut answers = [ErrorKind::StorageFull].into_iter();
        assert!(retry_while_held(|| answers.next().map_or(Ok(()), |kind| Err(kind.into()))).is_err());
    }

    #[test]
    fn what_is_set_aside_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        for (text, name) in [("first", "marks.v1-2.csv"), ("second", "marks.v1-3.csv")] {
            let mut pending = PendingFile::beside(&folder.path().join("marks.v1.csv")).unwrap();
            pending.file().write_all(text.as_bytes()).unwrap();
            assert_eq!(pending.set_aside().unwrap(), folder.path().join(name));
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
        }
    }
}
