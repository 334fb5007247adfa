//! Wilson's and Lanzi's mazes: the agent sees its eight neighbours, steps to one of them, and is paid for food.

use std::collections::{BTreeSet, VecDeque};

use rand::seq::IndexedRandom;

use super::optimum::optimum;
use super::{Environment, ProblemState};
use crate::sim::learners::{ActionIndex, Dimensions, Input, TernaryCondition};
use crate::sim::math::Random;

/// Each action's step, clockwise from north, with y growing downwards.
pub const DIRECTIONS: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The name of each action's direction.
pub const COMPASS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

/// The built-in mazes, by name.
pub const MAZES: [(&str, &str); 6] = [
    ("woods1", include_str!("../../../../scenes/mazes/woods1.map")),
    ("woods2", include_str!("../../../../scenes/mazes/woods2.map")),
    ("woods14", include_str!("../../../../scenes/mazes/woods14.map")),
    ("maze4", include_str!("../../../../scenes/mazes/maze4.map")),
    ("maze5", include_str!("../../../../scenes/mazes/maze5.map")),
    ("maze6", include_str!("../../../../scenes/mazes/maze6.map")),
];

const MAX_SIDE: usize = 100;

/// What is on one cell of a maze. Obstacles and food each come in two sorts, which look different and act alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// The agent can stand here.
    Empty,
    /// A step into it leaves the agent where it was.
    Obstacle {
        /// Whether it is a `Q`, and not a `T` or an `O`.
        second_sort: bool,
    },
    /// A step onto it is rewarded, and ends the trial.
    Food {
        /// Whether it is a `G`, and not an `F`.
        second_sort: bool,
    },
}

impl Cell {
    fn parse(symbol: char) -> Option<Self> {
        match symbol {
            '.' | '*' => Some(Self::Empty),
            'T' | 'O' | 'Q' => Some(Self::Obstacle { second_sort: symbol == 'Q' }),
            'F' | 'G' => Some(Self::Food { second_sort: symbol == 'G' }),
            _ => None,
        }
    }

    /// Wilson's sensor code, first bit lowest. The third bit is only sensed where there are second sorts.
    fn code(self) -> Input {
        match self {
            Self::Empty => 0,
            Self::Obstacle { second_sort } => 0b010 | Input::from(second_sort) << 2,
            Self::Food { second_sort } => 0b011 | Input::from(second_sort) << 2,
        }
    }
}

/// What is wrong with a maze's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct MazeError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The character at fault in that line, from 1.
    pub column: usize,
    /// What is wrong, in words for the user.
    pub problem: String,
}

/// A grid whose edges wrap. A state is the number of a cell, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Maze {
    width: usize,
    cells: Vec<Cell>,
    bits_per_cell: usize,
    inputs: Vec<Input>,
    starts: Vec<ProblemState>,
    /// The fewest steps from each cell to food.
    distances: Vec<Option<u32>>,
    depth: u32,
    optimum: Option<f32>,
}

impl Maze {
    /// Reads rows of characters. Blank lines, space around a row, and all from `//` to the end of a line are skipped.
    pub fn parse(text: &str) -> Result<Self, MazeError> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(|line| line.split("//").next().unwrap_or_default());
        let indent = |line: &str| line.chars().take_while(|letter| letter.is_whitespace()).count();
        let rows = (1..).zip(lines).map(|(number, line)| (number, indent(line), line.trim()));
        let rows: Vec<_> = rows.filter(|(.., row)| !row.is_empty()).collect();
        let fault = |line, column, problem: &str| MazeError { line, column, problem: problem.into() };
        let &(first_line, _, first_row) = rows.first().ok_or_else(|| fault(1, 1, "the map has no rows"))?;
        let (width, mut cells) = (first_row.chars().count(), Vec::new());
        if width.max(rows.len()) > MAX_SIDE {
            return Err(fault(first_line, 1, &format!("a maze is at most {MAX_SIDE} cells wide and high")));
        }
        for &(line, indent, row) in &rows {
            for (column, symbol) in (indent + 1..).zip(row.chars()) {
                let unknown =
                    || format!("{symbol:?} is not a cell: . or * is empty, T, O or Q an obstacle, F or G food");
                cells.push(Cell::parse(symbol).ok_or_else(|| fault(line, column, &unknown()))?);
            }
            let length = row.len();
            if length != width {
                let problem = format!("this row has {length} cells, and the first has {width}");
                return Err(fault(line, indent + length.min(width) + 1, &problem));
            }
        }
        let maze = Self::from_cells(width, cells);
        if maze.starts.is_empty() || !maze.distances.contains(&Some(0)) {
            return Err(fault(first_line, 1, "a maze needs an empty cell (.) and food (F)"));
        }
        match maze.starts.iter().find(|&&start| maze.distances[start as usize].is_none()).map(|&it| maze.place(it)) {
            Some((x, y)) => Err(fault(rows[y].0, rows[y].1 + x + 1, "no food can be reached from this cell")),
            None => Ok(Self { optimum: optimum(&maze), ..maze }),
        }
    }

    fn from_cells(width: usize, cells: Vec<Cell>) -> Self {
        let states = 0..cells.len() as ProblemState;
        let starts = states.clone().filter(|&state| cells[state as usize] == Cell::Empty).collect();
        let bits_per_cell = if cells.iter().any(|cell| cell.code() > 0b11) { 3 } else { 2 };
        let distances = cells.iter().map(|cell| matches!(cell, Cell::Food { .. }).then_some(0)).collect();
        let mut maze =
            Self { width, cells, bits_per_cell, inputs: Vec::new(), starts, distances, depth: 0, optimum: None };
        let code = |state, way| maze.cell(maze.neighbour(state, way)).code() << (way * bits_per_cell);
        maze.inputs = states.clone().map(|state| (0..8).map(|way| code(state, way)).sum()).collect();
        let mut frontier: VecDeque<_> = states.filter_map(|it| Some((it, maze.distances[it as usize]?))).collect();
        while let Some((state, distance)) = frontier.pop_front() {
            maze.depth = distance;
            for way in 0..8 {
                let next = maze.neighbour(state, way);
                if maze.cell(next) == Cell::Empty && maze.distances[next as usize].is_none() {
                    maze.distances[next as usize] = Some(distance + 1);
                    frontier.push_back((next, distance + 1));
                }
            }
        }
        maze
    }

    /// What a condition asks of the eight neighbours: "food N; blocked SE S".
    pub fn describe(&self, when: TernaryCondition) -> String {
        let asked = |way: usize| match [0, 1].map(|bit| when.requires(way * self.bits_per_cell + bit)) {
            [Some(true), _] => "food",
            [_, Some(false)] => "clear",
            [Some(false), Some(true)] => "blocked",
            [Some(false), None] => "no food",
            [None, Some(true)] => "not clear",
            [None, None] => "",
        };
        let clause = |what| {
            let ways: Vec<_> = (0..COMPASS.len()).filter(|&way| asked(way) == what).map(|way| COMPASS[way]).collect();
            (!ways.is_empty()).then(|| format!("{what} {}", ways.join(" ")))
        };
        let clauses: Vec<_> =
            ["food", "blocked", "not clear", "clear", "no food"].into_iter().filter_map(clause).collect();
        if clauses.is_empty() { "anywhere".into() } else { clauses.join("; ") }
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.cells.len() / self.width)
    }

    /// A cell's column and row.
    pub fn place(&self, state: ProblemState) -> (usize, usize) {
        (state as usize % self.width, state as usize / self.width)
    }

    /// What is on the cell with this number.
    pub fn cell(&self, state: ProblemState) -> Cell {
        self.cells[state as usize]
    }

    /// The empty cells.
    pub fn starts(&self) -> &[ProblemState] {
        &self.starts
    }

    /// The fewest steps from an empty cell to food.
    pub(super) fn distance(&self, state: ProblemState) -> u32 {
        self.distances[state as usize].expect("food can be reached from every empty cell")
    }

    /// The mean of the shortest ways to food. The optimum is more if cells that look alike need different steps.
    pub fn shortest_way(&self) -> f32 {
        self.distances.iter().flatten().sum::<u32>() as f32 / self.starts.len() as f32
    }

    /// Whether an action is a first step on a shortest way to food.
    pub fn is_optimal(&self, state: ProblemState, action: ActionIndex) -> bool {
        let from = |state: ProblemState| self.distances[state as usize];
        from(self.neighbour(state, action)).is_some_and(|distance| Some(distance + 1) == from(state))
    }

    fn neighbour(&self, state: ProblemState, way: ActionIndex) -> ProblemState {
        let ((x, y), (width, height), (dx, dy)) = (self.place(state), self.size(), DIRECTIONS[way]);
        let wrap = |at: usize, by, size: usize| (at + size).wrapping_add_signed(by) % size;
        (wrap(y, dy, height) * width + wrap(x, dx, width)) as ProblemState
    }
}

impl Environment for Maze {
    fn task(&self) -> Dimensions {
        let situations = self.starts.iter().map(|&start| self.input(start)).collect::<BTreeSet<_>>().len() as u64;
        // Even beside food a wrong step only delays the reward, so no maze is single-step.
        Dimensions { inputs: 8 * self.bits_per_cell, actions: 8, situations, depth: self.depth.max(2) }
    }

    fn max_steps(&self) -> u32 {
        (5 * self.depth).max(50)
    }

    fn start(&self, random: &mut Random) -> ProblemState {
        *self.starts.choose(random).expect("a maze has an empty cell")
    }

    fn input(&self, state: ProblemState) -> Input {
        self.inputs[state as usize]
    }

    fn act(&self, state: ProblemState, action: ActionIndex) -> (f32, Option<ProblemState>) {
        let next = self.neighbour(state, action);
        match self.cell(next) {
            Cell::Empty => (0.0, Some(next)),
            Cell::Obstacle { .. } => (0.0, Some(state)),
            Cell::Food { .. } => (1.0, None),
        }
    }

    fn trial_score(&self, steps: u32, _: f32) -> f32 {
        steps as f32
    }

    fn test_starts(&self, _: &mut Random) -> Vec<ProblemState> {
        self.starts.clone()
    }

    fn optimum(&self) -> Option<f32> {
        self.optimum
    }
}
