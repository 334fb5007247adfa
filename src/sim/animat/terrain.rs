//! Where a game's map comes from: it is typed as rows of characters, or scattered anew for each game.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Grid, Heading, MAX_SIDE, Object, Objects, Offset, Place};
use crate::sim::math::{Random, Seed};

const INNER_WALL: usize = 5;
const POND: [Offset; 4] = [Offset::HERE, Offset { x: 1, y: 0 }, Offset { x: 0, y: 1 }, Offset { x: 1, y: 1 }];

/// The source of a world's maps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Terrain {
    /// Each game draws its own map from this recipe.
    Scattered(Scatter),
    /// Every game has this map.
    Typed(Map),
}

impl Terrain {
    /// A game's map, and the empty cells on which animals may start.
    pub(super) fn draw(&self, animals: usize, random: &mut Random) -> (Map, Vec<Place>) {
        match self {
            Self::Scattered(scatter) => loop {
                if let Some(drawn) = scatter.draw_liveable(animals, random) {
                    return drawn;
                }
            },
            Self::Typed(map) => (map.clone(), map.grid.vacancies()),
        }
    }

    /// How many animals are sure to find an empty cell.
    pub fn room(&self) -> usize {
        match self {
            Self::Scattered(scatter) => scatter.room(),
            Self::Typed(map) => map.grid.vacancies().len(),
        }
    }
}

/// The recipe for a random map with a wall round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scatter {
    /// How many columns it has, counting the outer wall.
    pub width: usize,
    /// How many rows it has, counting the outer wall.
    pub height: usize,
    /// How many inner walls it has, each five cells long.
    pub walls: usize,
    /// How many ponds it has, each of 2 × 2 cells.
    pub ponds: usize,
    /// The share of the cells inside the wall that have a tree.
    pub trees: f32,
    /// The share of those cells that have food.
    pub food: f32,
    /// The share of those cells that have a trap.
    pub traps: f32,
    /// The share of those cells that have a bush.
    pub bushes: f32,
}

impl Default for Scatter {
    fn default() -> Self {
        Self { width: 40, height: 40, walls: 4, ponds: 6, trees: 0.04, food: 0.03, traps: 0.01, bushes: 0.01 }
    }
}

impl Scatter {
    fn inside(&self) -> usize {
        (self.width - 2) * (self.height - 2)
    }

    fn count(&self, share: f32) -> usize {
        (share * self.inside() as f32).round() as usize
    }

    fn counts(&self) -> [(Object, usize); 4] {
        [(Object::Tree, self.trees), (Object::Food, self.food), (Object::Trap, self.traps), (Object::Bush, self.bushes)]
            .map(|(object, share)| (object, self.count(share)))
    }

    fn room(&self) -> usize {
        let scattered: usize = self.counts().iter().map(|&(_, count)| count).sum();
        self.inside().saturating_sub(scattered + INNER_WALL * self.walls + POND.len() * self.ponds)
    }

    /// Whether this many animals can live in at least 2 of 100 sample draws.
    pub fn is_liveable(&self, animals: usize) -> bool {
        let random = &mut Seed(0).named("sample").stream();
        (0..100).filter_map(|_| self.draw_liveable(animals, random)).nth(1).is_some()
    }

    /// None unless its largest region has room for the animals, and some of the food and the water that were asked for.
    fn draw_liveable(&self, animals: usize, random: &mut Random) -> Option<(Map, Vec<Place>)> {
        let grid = self.draw(random);
        let (vacancies, found) = grid.open_land();
        let wanted = [(Object::Food, self.count(self.food)), (Object::Water, self.ponds)];
        let is_stocked = wanted.iter().all(|&(object, count)| count == 0 || found.has(object));
        (is_stocked && vacancies.len() >= animals).then(|| (Map { grid, starts: Vec::new() }, vacancies))
    }

    fn draw(&self, random: &mut Random) -> Grid {
        let mut grid = Grid::new(self.width, self.height);
        let (right, bottom) = (self.width as i16 - 1, self.height as i16 - 1);
        for place in grid.places().filter(|it| it.x == 0 || it.y == 0 || it.x == right || it.y == bottom) {
            grid.put(Object::Wall, place);
        }
        let mut lay = |object, place| {
            if grid.at(place) == Objects::NONE {
                grid.put(object, place);
            }
        };
        for _ in 0..self.walls {
            let start = Place { x: random.random_range(1..right), y: random.random_range(1..bottom) };
            let step = Heading::NORTH.turned(2 * random.random_range(0..4)).step();
            let line = std::iter::successors(Some(start), |&place| Some(place + step));
            line.take(INNER_WALL).for_each(|place| lay(Object::Wall, place));
        }
        for _ in 0..self.ponds {
            let corner = Place { x: random.random_range(1..right - 1), y: random.random_range(1..bottom - 1) };
            POND.into_iter().for_each(|offset| lay(Object::Water, corner + offset));
        }
        let mut vacancies = grid.vacancies();
        for (object, count) in self.counts() {
            (0..count).for_each(|_| grid.put(object, pick(&mut vacancies, random)));
        }
        grid
    }
}

pub(super) fn pick(vacancies: &mut Vec<Place>, random: &mut Random) -> Place {
    vacancies.swap_remove(random.random_range(0..vacancies.len()))
}

/// A grid, and where the first animals start on it. The rest start anywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub(super) grid: Grid,
    /// On empty cells, row by row.
    pub(super) starts: Vec<(Place, Heading)>,
}

/// What is wrong with a typed map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct MapError {
    /// The row at fault, from 0.
    pub row: usize,
    /// What is wrong with it, in words for the user.
    pub problem: String,
}

/// What a typed map has for each of the first of [`Object::ALL`].
const SYMBOLS: &str = "#TF~XB";

impl Grid {
    /// Its rows as a typed map would spell them, without the animals.
    pub fn symbols(&self) -> Vec<Vec<char>> {
        let symbol =
            |place| SYMBOLS.chars().zip(Object::ALL).find(|&(_, it)| self.at(place).has(it)).map_or('.', |it| it.0);
        self.places().map(symbol).collect::<Vec<_>>().chunks(self.size().0).map(<[char]>::to_vec).collect()
    }
}

impl Map {
    const LEGEND: &str = ". is empty, # a wall, T a tree, F food, ~ water, X a trap, B a bush, and ^ > v < a start";

    /// Reads rows of equal length, in which `.` is empty, `#` a wall, `T` a tree, `F` food, `~` water, `X` a trap, `B`
    /// a bush, and one of `^>v<` an animal's start.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, MapError> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        if ![width, rows.len()].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let problem = format!("a map is 1 to {MAX_SIDE} cells each way, not {width} × {}", rows.len());
            return Err(MapError { row: 0, problem });
        }
        let mut map = Self { grid: Grid::new(width, rows.len()), starts: Vec::new() };
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let length = text.chars().count();
            if length != width {
                return Err(MapError {
                    row,
                    problem: format!("this row has {length} cells, and the first has {width}"),
                });
            }
            for (column, symbol) in text.chars().enumerate() {
                let place = Place { x: column as i16, y: row as i16 };
                if let Some(object) = SYMBOLS.find(symbol) {
                    map.grid.put(Object::ALL[object], place);
                } else if let Some(quarters) = "^>v<".find(symbol) {
                    map.starts.push((place, Heading::NORTH.turned(2 * quarters as i8)));
                } else if symbol != '.' {
                    let problem = format!("cell {} is {symbol:?}, but {}", column + 1, Self::LEGEND);
                    return Err(MapError { row, problem });
                }
            }
        }
        Ok(map)
    }
}
