//! Files in a browser, which has no disk. They are all in memory, so that reading and writing need no waiting.
//!
//! The page or the worker that runs the program [loads](load) the files that it had, and [hears](on_change) of each
//! change, which it keeps or passes on.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use crate::format::text::Problem;

/// It is told a file's path, and its new bytes unless it was removed.
type Listener = fn(&Path, Option<&[u8]>);

static FILES: Mutex<Files> = Mutex::new(Files { by_path: BTreeMap::new(), writes: 0 });
static LISTENER: OnceLock<Listener> = OnceLock::new();

struct Files {
    /// Each with the number of the write that made it.
    by_path: BTreeMap<PathBuf, (Arc<[u8]>, u64)>,
    writes: u64,
}

fn files() -> MutexGuard<'static, Files> {
    FILES.lock().expect("nothing panics while it holds the files")
}

/// From the root, with no `.` or `..` in it.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => _ = normal.pop(),
            _ => {}
        }
    }
    normal
}

/// Sets or removes a file that was changed elsewhere, and tells nobody. The last to be loaded counts as the newest.
pub fn load(path: &Path, bytes: Option<&[u8]>) {
    let Files { by_path, writes } = &mut *files();
    *writes += 1;
    match bytes {
        Some(bytes) => by_path.insert(normal(path), (bytes.into(), *writes)),
        None => by_path.remove(&normal(path)),
    };
}

/// Sets or removes a file, and tells the listener.
pub fn change(path: &Path, bytes: Option<&[u8]>) {
    load(path, bytes);
    LISTENER.get().inspect(|listener| listener(&normal(path), bytes));
}

/// Sets the one listener to every change that the program makes.
pub fn on_change(listener: Listener) {
    LISTENER.get_or_init(|| listener);
}

/// Each file at or under a path, with its bytes, newest first.
pub fn under(path: &Path) -> Vec<(PathBuf, Arc<[u8]>)> {
    let (files, path) = (files(), normal(path));
    let mut found: Vec<_> = files.by_path.range(path.clone()..).take_while(|it| it.0.starts_with(&path)).collect();
    found.sort_by_key(|(_, (_, write))| std::cmp::Reverse(*write));
    found.into_iter().map(|(path, (bytes, _))| (path.clone(), bytes.clone())).collect()
}

/// Opens a file for reading.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let bytes = files().by_path.get(&normal(path)).map(|(bytes, _)| bytes.clone());
    bytes.map(Cursor::new).ok_or_else(|| io::Error::new(ErrorKind::NotFound, "it is not among this browser's files"))
}

/// Whether there is a file at this path. A folder does not count.
pub fn has_file(path: &Path) -> bool {
    files().by_path.contains_key(&normal(path))
}

/// The one spelling of the path of a file or a folder, if there is anything there.
pub fn canonical(path: &Path) -> Option<PathBuf> {
    let path = normal(path);
    let is_there = files().by_path.range(path.clone()..).next().is_some_and(|it| it.0.starts_with(&path));
    is_there.then_some(path)
}

/// The files directly in a folder, newest first.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let folder = normal(folder);
    under(&folder).into_iter().map(|(path, _)| path).filter(|path| path.parent() == Some(&folder)).collect()
}

/// Removes a file that is no longer needed.
pub fn remove(path: &Path) {
    if has_file(path) {
        change(path, None);
    }
}

/// The bytes of a file that is being written.
pub(super) struct PendingFile {
    bytes: Cursor<Vec<u8>>,
    target: PathBuf,
}

impl PendingFile {
    pub fn beside(path: &Path) -> io::Result<Self> {
        Ok(Self { bytes: Cursor::default(), target: path.into() })
    }

    pub fn file(&mut self) -> &mut Cursor<Vec<u8>> {
        &mut self.bytes
    }

    /// No other program can hold the target, so it is never given back.
    pub fn commit(self) -> io::Result<Option<Self>> {
        change(&self.target, Some(self.bytes.get_ref()));
        Ok(None)
    }

    pub fn set_aside(self) -> io::Result<PathBuf> {
        unreachable!("it is always committed")
    }
}

pub(super) fn is_held_open(_: &Path) -> bool {
    false
}

/// The sole right to write a file. Only one thread has these files, so it always has that right.
#[derive(Debug)]
pub struct FileLock;

impl FileLock {
    /// Takes the lock.
    pub fn wait_for(_: &Path) -> Result<Self, Problem> {
        Ok(Self)
    }
}

/// A sign that a file is in use. Nothing else can use these files.
pub struct SharedLock;

impl SharedLock {
    /// Marks a file.
    pub fn take(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    /// Whether something else has marked a file.
    pub fn is_taken(_: &Path) -> bool {
        false
    }
}

/// A sign that the tab that wrote a file is still open. The page holds it, and loads no file that another tab owns.
pub struct OwnerLock;

impl OwnerLock {
    /// Takes the lock.
    pub fn take(_: &Path) -> Option<Self> {
        Some(Self)
    }
}
