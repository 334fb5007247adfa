//! Maze files.

use std::path::Path;

use super::Folder;
use crate::format::text::{Problem, Source};
use crate::sim::learners::problems::{MAZES, Maze};

/// Reads the maze that `name` means from `folder`, or else the built-in of that name.
pub fn open_maze(name: &Path, folder: Folder) -> Result<Maze, Problem> {
    read_maze(&folder.find(name, "maze", MAZES.into_iter())?)
}

/// Parses a maze's text. An error points at the line and column.
pub fn read_maze(source: &Source) -> Result<Maze, Problem> {
    Maze::parse(&source.text).map_err(|error| source.problem_at(error.line, error.column, error.problem))
}

/// Whether a file is meant as a maze: by its extension, or else by having none of RON's brackets.
pub fn is_maze(source: &Source) -> bool {
    match Path::new(&source.name).extension().and_then(|extension| extension.to_str()) {
        Some("map") => true,
        Some("ron") => false,
        _ => !source.text.lines().any(|line| line.split("//").next().is_some_and(|code| code.contains('('))),
    }
}
