//! The user's own files, as a [`Store`].

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::format::text::Problem;
use crate::format::{Folder, Store};

/// The working folder, from which the paths that a user gives start.
pub fn here() -> Folder<'static> {
    static FILES: LazyLock<Arc<dyn Store>> = LazyLock::new(|| Arc::new(OwnFiles));
    Folder::new(&FILES, Path::new(""))
}

#[derive(Debug)]
struct OwnFiles;

impl Store for OwnFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(super::open(path)?))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        super::replace(path, bytes)
    }

    fn has_file(&self, path: &Path) -> bool {
        super::has_file(path)
    }

    fn expand(&self, name: &Path) -> PathBuf {
        super::from_home(name)
    }
}
