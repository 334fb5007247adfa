//! How one file finds another, without knowing where files are kept.

use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::BundledFiles;
use super::text::{Problem, Source, suggest};

/// Somewhere that keeps files by their paths, such as the disk.
pub trait Store: Debug + Send + Sync {
    /// Opens a file for reading. The caller limits how much it reads.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// Creates or replaces a file. If that fails, the old file is still whole.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem>;

    /// Whether there is a file at this path. A folder does not count.
    fn has_file(&self, path: &Path) -> bool;

    /// Spells out any shorthand in a name that a person typed, such as `~`.
    fn expand(&self, name: &Path) -> PathBuf {
        name.into()
    }

    /// Itself, if it is the inside of a bundle. What is read from there has no path, just as a built-in has none, so
    /// that it is never taken for the user's own file of the same name.
    fn bundled(&self) -> Option<&BundledFiles> {
        None
    }
}

/// The place that relative names start from: a folder of some [`Store`], or [none](Self::NONE).
#[derive(Clone, Copy, Debug)]
pub struct Folder<'a>(Option<(&'a Arc<dyn Store>, &'a Path)>);

impl<'a> Folder<'a> {
    /// Where built-in files are. Only other built-ins can be named from here.
    pub const NONE: Self = Self(None);

    /// The folder at `path` in a store. The empty path is where the store's own paths start.
    pub fn new(store: &'a Arc<dyn Store>, path: &'a Path) -> Self {
        Self(Some((store, path)))
    }

    /// Its path in its store, unless it is [none](Self::NONE) or in a bundle.
    pub fn path(self) -> Option<&'a Path> {
        self.0.filter(|(store, _)| store.bundled().is_none()).map(|(_, path)| path)
    }

    /// The folder of the same store from which a [`Source::path`] starts.
    pub fn base(self) -> Self {
        Self(self.0.map(|(store, _)| (store, Path::new(""))))
    }

    /// The store, and the path in it that `name` means from here.
    pub(super) fn resolve(self, name: &Path) -> Result<(&'a Arc<dyn Store>, PathBuf), Problem> {
        let (store, path) = self.0.ok_or_else(|| Problem::with(name.display(), "is in no folder"))?;
        Ok((store, path.join(name)))
    }

    pub(super) fn has_file(self, name: &Path) -> bool {
        self.resolve(name).is_ok_and(|(store, path)| store.has_file(&path))
    }

    /// Reads the file that `name` means from here, or else the built-in of that name. `kind` is for the message.
    pub(super) fn find(
        self,
        name: &Path,
        kind: &str,
        built_ins: impl Iterator<Item = (&'static str, &'static str)> + Clone,
    ) -> Result<Source, Problem> {
        let file = self.0.map(|(store, _)| store.expand(name));
        let built_in = built_ins.clone().find(|(known, _)| name == Path::new(known));
        let is_mangled = name.to_string_lossy().contains(|letter: char| letter == '\\' || letter.is_control());
        let is_bare_word = name.extension().is_none() && name.components().count() == 1 && !is_mangled;
        match (file.filter(|file| !is_bare_word || self.has_file(file)), built_in) {
            (Some(file), _) => Source::read(&file, self),
            (None, Some((name, text))) => Ok(Source::built_in(name, text)),
            (None, None) => {
                let hint = suggest(&name.to_string_lossy(), built_ins.map(|(known, _)| known));
                Err(Problem::with(name.display(), format_args!("there is no such file or built-in {kind}; {hint}")))
            }
        }
    }
}
