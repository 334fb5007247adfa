//! A hidden file that takes another's place once it is whole.

use std::fs::{self, File};
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Dropping it removes it. It is locked while it lives, which tells it from one whose writer was killed.
pub struct Pending {
    hidden: NamedTempFile,
    target: PathBuf,
}

impl Pending {
    pub fn beside(path: &Path) -> Result<Self> {
        // A link keeps pointing at its file.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(Error::other("it is not an ordinary file"));
        }
        let (folder, name) = (target.parent().unwrap_or(&target), target.file_name().unwrap_or_default());
        // A name may be as long as the system allows already.
        let prefix = format!(".overrule-{:016x}-", xxhash_rust::xxh3::xxh3_64(name.as_encoded_bytes()));
        fs::create_dir_all(folder)?;
        remove_abandoned(folder, &prefix);
        let hidden = tempfile::Builder::new().prefix(&prefix).make_in(folder, create_locked)?;
        if let Some(old) = old {
            hidden.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self { hidden, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.hidden.as_file_mut()
    }

    pub fn commit(mut self) -> Result<()> {
        self.file().sync_all()?;
        // Unlike `persist`, this also replaces a file that is being read on Windows.
        fs::rename(self.hidden.path(), &self.target)
    }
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
    use crate::files::replace;

    #[test]
    fn a_write_clears_away_a_killed_writers_file_and_not_a_living_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("x".repeat(255));
        let mut living = Pending::beside(&path).unwrap();
        let abandoned = Pending::beside(&path).unwrap().hidden.into_temp_path().keep().unwrap();
        assert!(abandoned.exists());

        replace(&path, "first").unwrap();
        living.file().write_all(b"second").unwrap();
        living.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
