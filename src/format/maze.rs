//! Maze files.

use std::path::Path;

use crate::format::text::{Problem, Source, suggest};
use crate::sim::learners::problems::{MAZES, Maze};

/// `name` is a path, or a built-in maze's name.
pub fn open_maze(name: &Path) -> Result<Maze, Problem> {
    let is_bare_word = name.extension().is_none() && name.components().count() == 1;
    if name.is_file() || !is_bare_word {
        return read_maze(&Source::read(name)?);
    }
    match MAZES.iter().find(|maze| name == Path::new(maze.0)) {
        Some((name, text)) => read_maze(&Source::built_in(name, text)),
        None => {
            let hint = suggest(&name.to_string_lossy(), MAZES.map(|maze| maze.0));
            Err(Problem::with(name.display(), format_args!("there is no such file or built-in maze; {hint}")))
        }
    }
}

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
