//! The computer's own file system, as a [`Store`].

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::format::text::Problem;
use crate::format::{Folder, Store};

/// The working folder on the disk, from which the paths that a user gives start.
pub fn here() -> Folder<'static> {
    static DISK: LazyLock<Arc<dyn Store>> = LazyLock::new(|| Arc::new(Disk));
    Folder::new(&DISK, Path::new(""))
}

#[derive(Debug)]
struct Disk;

impl Store for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        super::replace(path, bytes)
    }

    fn has_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn expand(&self, name: &Path) -> PathBuf {
        super::from_home(name)
    }
}
