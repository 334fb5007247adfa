//! The cells of a map and what is on them. They are stored twice: by cell for walking, and as bitboards for seeing.

use std::mem::take;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x8};
use serde::{Deserialize, Serialize};

use super::geometry::WINDOW;
use super::sight::CellMask;
use super::{Heading, Object, Objects, Offset, Place, RANGE};

/// Wide enough that no look from inside the map falls off the arrays.
const MARGIN: usize = RANGE as usize;
/// The most cells that a map can have each way.
pub const MAX_SIDE: usize = 1000;
/// Boards are cut into strips of 16 columns that start this many apart, so that any look lies in one.
const STRIDE: usize = 4;
/// How many strips hold each cell.
const OVERLAP: usize = u16::BITS as usize / STRIDE;
const KINDS: usize = u8::BITS as usize;

/// What is on each cell of a map, animals included.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Box<[u8]>,
    /// What can be seen: by strip, then row, then kind of object. The first strip ends a stride into the margin.
    boards: Box<[[u16; KINDS]]>,
}

impl Grid {
    /// Empty, with walls all round the outside.
    pub(super) fn new(width: usize, height: usize) -> Self {
        let (columns, rows) = (width + 2 * MARGIN, height + 2 * MARGIN);
        let strips = columns.div_ceil(STRIDE) + OVERLAP - 1;
        let cells = vec![1 << Object::Wall as u8; columns * rows].into();
        let mut grid = Self { width, height, cells, boards: vec![[0; KINDS]; strips * rows].into() };
        for row in grid.cells.chunks_mut(columns).skip(MARGIN).take(height) {
            row[MARGIN..][..width].fill(0);
        }
        for (strip, board) in grid.boards.chunks_mut(rows).enumerate() {
            let left = (OVERLAP - 1) * STRIDE + MARGIN;
            let is_inside = |bit: &usize| (left..left + width).contains(&(strip * STRIDE + bit));
            let inside: u16 = (0..OVERLAP * STRIDE).filter(is_inside).map(|bit| 1 << bit).sum();
            for (row, kinds) in board.iter_mut().enumerate() {
                kinds[Object::Wall as usize] =
                    if (MARGIN..MARGIN + height).contains(&row) { !inside } else { u16::MAX };
            }
        }
        grid
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Every cell, row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (width, height) = (self.width as i16, self.height as i16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Place { x, y }))
    }

    pub(super) fn vacancies(&self) -> Vec<Place> {
        let (mut vacancies, mut count) = (vec![Place::default(); self.width * self.height], 0);
        for (y, row) in (0..self.height as i16).zip(self.cells.chunks(self.width + 2 * MARGIN).skip(MARGIN)) {
            // Cells are taken at random, so a branch on each would be mispredicted.
            for (x, &cell) in (0..self.width as i16).zip(&row[MARGIN..]) {
                vacancies[count] = Place { x, y };
                count += usize::from(cell == 0);
            }
        }
        vacancies.truncate(count);
        vacancies
    }

    /// The empty cells of the largest region that walls and trees leave, row by row, and all that is in that region.
    pub(super) fn open_land(&self) -> (Vec<Place>, Objects) {
        let pitch = self.width + 2 * MARGIN;
        let mut is_new: Vec<_> = self.cells.iter().map(|&cell| !Objects(cell.into()).meets(Objects::SOLID)).collect();
        // Each region in turn is a run of this list.
        let (mut found, mut count, mut largest) = (vec![0; is_new.len() + 1], 0, 0..0);
        for first in 0..is_new.len() {
            if !take(&mut is_new[first]) {
                continue;
            }
            let (start, mut done) = (count, count);
            (found[count], count) = (first, count + 1);
            while done < count {
                // A diagonal step needs an open side, so it joins nothing that straight steps do not.
                let cell = found[done];
                for next in [cell - pitch, cell - 1, cell + 1, cell + pitch] {
                    // A branch here would be mispredicted half of the time.
                    found[count] = next;
                    count += usize::from(take(&mut is_new[next]));
                }
                done += 1;
            }
            if count - start > largest.len() {
                largest = start..count;
            }
        }
        let largest = &found[largest];
        let (mut is_inside, mut vacancies) = (is_new, self.vacancies());
        largest.iter().for_each(|&cell| is_inside[cell] = true);
        vacancies.retain(|&place| is_inside[self.cell(place)]);
        (vacancies, Objects(largest.iter().fold(0, |all, &cell| all | self.cells[cell]).into()))
    }

    /// The objects on a cell. A place just off the map holds a wall.
    pub fn at(&self, place: Place) -> Objects {
        self.cells.get(self.cell(place)).map_or(Object::Wall.into(), |&cell| Objects(cell.into()))
    }

    /// As [`at`](Self::at), for a place on the map, whose neighbours need no index of their own.
    #[inline(always)]
    fn beside(&self, place: Place, step: Offset) -> Objects {
        let shift = isize::from(step.y) * (self.width + 2 * MARGIN) as isize + isize::from(step.x);
        Objects(self.cells[self.cell(place).wrapping_add_signed(shift)].into())
    }

    /// The `blocks` on both sides of a diagonal step, which leave no way between them. None if a side is open.
    #[inline(always)]
    pub(super) fn closing(&self, place: Place, step: Offset, blocks: Objects) -> Objects {
        // A straight step's sides are the two cells themselves, and an animal stands on no block.
        let [a, b] = [Offset { y: 0, ..step }, Offset { x: 0, ..step }].map(|side| self.beside(place, side) & blocks);
        if (a != Objects::NONE) & (b != Objects::NONE) { a | b } else { Objects::NONE }
    }

    /// What a step would meet: the walls or trees that close the way, or else what is in the next cell.
    #[inline(always)]
    pub(super) fn met(&self, place: Place, step: Offset) -> Objects {
        let (closing, there) = (self.closing(place, step, Objects::SOLID), self.beside(place, step));
        if closing == Objects::NONE { there } else { closing }
    }

    /// Prey that enters a bush is out of sight.
    pub(super) fn put(&mut self, object: Object, place: Place) {
        let shows = u16::from(object != Object::Prey || !self.at(place).has(Object::Bush));
        self.cells[self.cell(place)] |= 1 << object as u8;
        self.bits(place).into_iter().for_each(|(row, bit)| self.boards[row][object as usize] |= bit * shows);
    }

    pub(super) fn take(&mut self, object: Object, place: Place) {
        self.cells[self.cell(place)] &= !(1 << object as u8);
        self.bits(place).into_iter().for_each(|(row, bit)| self.boards[row][object as usize] &= !bit);
    }

    fn cell(&self, place: Place) -> usize {
        let (column, row) = indices(place);
        row * (self.width + 2 * MARGIN) + column
    }

    fn row(&self, strip: usize, row: usize) -> usize {
        strip * (self.height + 2 * MARGIN) + row
    }

    /// A cell's row and bit in each of the strips that hold it.
    fn bits(&self, place: Place) -> [(usize, u16); OVERLAP] {
        let (column, row) = indices(place);
        let (last, bit) = (column / STRIDE + OVERLAP - 1, 1 << (column % STRIDE));
        std::array::from_fn(|back| (self.row(last - back, row), bit << (back * STRIDE)))
    }

    /// A bit for each way in which a step would meet one of these objects, clockwise from straight ahead.
    pub(super) fn ring(&self, objects: Objects, place: Place, heading: Heading) -> u8 {
        // From north the steps are constants, so each neighbour is read once.
        let meets =
            |eighths| u8::from(self.met(place, Heading::NORTH.turned(eighths).step()).meets(objects)) << eighths;
        (0..8).map(meets).sum::<u8>().rotate_right(heading.eighths() as u32)
    }

    /// Where these objects are around an animal, which does not see itself.
    pub(super) fn sight(&self, objects: Objects, place: Place) -> CellMask {
        let ((rows, shift), mut sight) = (self.window(place), CellMask::default());
        for object in (objects & Objects::VISIBLE).iter() {
            sight.0.iter_mut().zip(rows).for_each(|(seen, kinds)| *seen |= kinds[object as usize] >> shift);
        }
        sight.0[MARGIN] &= !(u16::from(!self.underfoot(place).meets(objects)) << MARGIN);
        sight
    }

    /// What an animal sees on its own cell.
    pub(super) fn underfoot(&self, place: Place) -> Objects {
        Objects(self.at(place).0 & !Objects::ANIMALS.0)
    }

    /// The kinds of object in some of the cells around a place.
    #[inline(always)]
    pub(super) fn objects_in(&self, field: &CellMask, place: Place) -> Objects {
        let (rows, shift) = self.window(place);
        // A row fills the narrowest vector, so there is no choice of instructions to make.
        dispatch!(Level::baseline(), simd => {
            let mut found = u16x8::splat(simd, 0);
            for (kinds, &cells) in rows.iter().zip(&field.0) {
                found |= u16x8::from_slice(simd, kinds) >> shift as u32 & cells;
            }
            Objects((!found.simd_eq(0)).to_bitmask() as u16)
        })
    }

    /// The rows around a place, and the bit at which its square begins in each.
    #[inline(always)]
    fn window(&self, place: Place) -> (&[[u16; KINDS]], usize) {
        let top = self.row(place.x as usize / STRIDE + OVERLAP - 1, place.y as usize);
        (&self.boards[top..][..WINDOW], place.x as usize % STRIDE)
    }
}

fn indices(Place { x, y }: Place) -> (usize, usize) {
    let index = |along: i16| usize::from(along.wrapping_add(MARGIN as i16) as u16);
    (index(x), index(y))
}
