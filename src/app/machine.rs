//! What this computer lends to the app, and the files that the app keeps on it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::format::link::Site;
use crate::sim::math::Vectors;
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
    /// Where links lead, if that is known.
    pub site: Option<Site>,
}

impl Machine {
    /// The files among the runs whose names are wanted, newest first.
    pub(super) fn kept(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let is_wanted = |path: &PathBuf| is_wanted(&path.file_name().unwrap_or_default().to_string_lossy());
        store::files_in(&self.runs).into_iter().filter(is_wanted).collect()
    }

    /// The files that were last opened, newest first.
    pub(super) fn recent(&self) -> Vec<PathBuf> {
        let list = store::open(&self.runs.join("recent.txt")).and_then(std::io::read_to_string).unwrap_or_default();
        list.lines().map(PathBuf::from).filter(|path| store::has_file(path)).collect()
    }

    /// Adds a file to the recent ones. The list is a convenience, so failing to write it troubles nobody.
    pub(super) fn remember(&self, path: &Path) {
        let path = store::canonical(path).unwrap_or(path.into());
        let others = self.recent().into_iter().filter(|other| *other != path);
        let paths = [path.clone()].into_iter().chain(others).take(MOST_RECENT);
        let lines: String = paths.map(|path| format!("{}\n", path.display())).collect();
        let _ = store::replace(&self.runs.join("recent.txt"), lines);
    }
}
