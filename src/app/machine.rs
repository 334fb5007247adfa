//! What this computer lends to the app, and the files that the app keeps on it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::sim::math::vectors::Vectors;
use crate::store;

const MOST_RECENT: usize = 8;

/// What this computer lends to the app. Nothing in it changes a result.
#[derive(Clone, Resource)]
pub struct Machine {
    /// The width of the simulator's vectors.
    pub vectors: Vectors,
    /// The folder in which every run that the window starts is kept.
    pub runs: PathBuf,
    /// The file that remembers how the window looks.
    pub settings: PathBuf,
}

impl Machine {
    /// The files among the runs whose names are wanted, newest first.
    pub(super) fn kept(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let entries = self.runs.read_dir().into_iter().flatten().flatten();
        let mut entries: Vec<_> = entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy())).collect();
        entries.sort_by_cached_key(|entry| entry.metadata().and_then(|file| file.modified()).ok());
        entries.iter().rev().map(|entry| entry.path()).collect()
    }

    /// The files that were last opened, newest first.
    pub(super) fn recent(&self) -> Vec<PathBuf> {
        let list = std::fs::read_to_string(self.runs.join("recent.txt")).unwrap_or_default();
        list.lines().map(PathBuf::from).filter(|path| path.is_file()).collect()
    }

    /// Adds a file to the recent ones. The list is a convenience, so failing to write it troubles nobody.
    pub(super) fn remember(&self, path: &Path) {
        let path = path.canonicalize().unwrap_or(path.into());
        let others = self.recent().into_iter().filter(|other| *other != path);
        let paths = [path.clone()].into_iter().chain(others).take(MOST_RECENT);
        let lines: String = paths.map(|path| format!("{}\n", path.display())).collect();
        let _ = store::replace(&self.runs.join("recent.txt"), lines);
    }
}
