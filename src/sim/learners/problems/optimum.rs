//! The fewest steps to food for an agent that remembers all that it has seen, and is not told where it starts.
//!
//! The cells that it may be in are its belief state. They look alike, so a step moves them all the same way, and the
//! belief state splits when they come to look different.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::{DIRECTIONS, Environment, Maze, ProblemState};

/// The search is given up after moving this many cells, since beliefs can be exponentially many.
const MOST_MOVES: usize = 2_000_000;

type BeliefState = Vec<ProblemState>;

struct BeliefSearch<'a> {
    maze: &'a Maze,
    solved: HashMap<BeliefState, u64>,
    moves_left: usize,
}

/// The mean over the starts, unless too many cells look alike to find it.
pub(super) fn optimum(maze: &Maze) -> Option<f32> {
    let mut search = BeliefSearch { maze, solved: HashMap::new(), moves_left: MOST_MOVES };
    let beliefs = search.sort_by_look(maze.starts().to_vec());
    let steps: u64 = beliefs.iter().map(|belief| search.steps(belief)).sum::<Option<_>>()?;
    Some(steps as f32 / maze.starts().len() as f32)
}

impl BeliefSearch<'_> {
    /// By what is seen from each cell.
    fn sort_by_look(&self, mut cells: Vec<ProblemState>) -> Vec<BeliefState> {
        cells.sort_by_key(|&cell| (self.maze.input(cell), cell));
        cells.chunk_by(|&a, &b| self.maze.input(a) == self.maze.input(b)).map(Vec::from).collect()
    }

    /// The steps from all these cells together, were the agent told where it is.
    fn at_least(&self, cells: &[ProblemState]) -> u64 {
        cells.iter().map(|&cell| u64::from(self.maze.distance(cell))).sum()
    }

    /// The fewest steps from all of a belief's cells together, by A* up to where it splits or finds food.
    fn steps(&mut self, belief: &BeliefState) -> Option<u64> {
        if belief.len() == 1 {
            return Some(self.at_least(belief));
        } else if let Some(&steps) = self.solved.get(belief) {
            return Some(steps);
        }
        let mut open = BinaryHeap::from([(Reverse(self.at_least(belief)), 0, belief.clone())]);
        let (mut seen, mut best) = (HashSet::new(), u64::MAX);
        while let Some((_, spent, cells)) = open.pop().filter(|(Reverse(least), ..)| *least < best) {
            // One cell tells where the rest are.
            if !seen.insert(cells[0]) {
                continue;
            }
            self.moves_left = self.moves_left.checked_sub(DIRECTIONS.len() * cells.len())?;
            let parts = self.sort_by_look(cells.clone());
            if parts.len() > 1 {
                best = best.min(spent + parts.iter().map(|part| self.steps(part)).sum::<Option<u64>>()?);
                continue;
            }
            let spent = spent + cells.len() as u64;
            for way in 0..DIRECTIONS.len() {
                match cells.iter().map(|&cell| self.maze.act(cell, way).1).collect::<Option<Vec<_>>>() {
                    Some(next) => open.push((Reverse(spent + self.at_least(&next)), spent, next)),
                    None => best = best.min(spent),
                }
            }
        }
        self.solved.insert(belief.clone(), best);
        Some(best)
    }
}
