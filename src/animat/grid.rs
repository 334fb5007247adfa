//! What is where: by cell for walking, and as a row of bits for each kind of object for seeing.

use super::sight::Sight;
use super::{Heading, Object, Objects, Place, RANGE};

/// Wide enough that no look from inside the map falls off the arrays.
const MARGIN: usize = RANGE as usize;
/// The most cells that a map can have each way.
pub const MAX_SIDE: usize = 1000;
/// Boards are cut into strips that start this many columns apart and are twice as wide, so that any look lies in one.
const STRIP: usize = u32::BITS as usize / 2;
/// A look takes more rows than it needs, since these fill whole vectors.
const ROWS: usize = 16;
const KINDS: usize = u8::BITS as usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Box<[u8]>,
    /// By strip, then kind of object, then row. The first strip starts left of the margin.
    boards: Box<[u32]>,
}

impl Grid {
    /// Empty, with walls all round the outside.
    pub(super) fn new(width: usize, height: usize) -> Self {
        let (columns, rows) = (width + 2 * MARGIN, height + 2 * MARGIN);
        let strips = columns.div_ceil(STRIP) + 1;
        let cells = vec![1 << Object::Wall as u8; columns * rows].into();
        let mut grid = Self { width, height, cells, boards: vec![0; strips * KINDS * (height + ROWS)].into() };
        for row in grid.cells.chunks_mut(columns).skip(MARGIN).take(height) {
            row[MARGIN..][..width].fill(0);
        }
        for strip in 0..strips {
            let is_inside = |bit: &usize| (STRIP + MARGIN..STRIP + MARGIN + width).contains(&(strip * STRIP + bit));
            let inside: u32 = (0..2 * STRIP).filter(is_inside).map(|bit| 1 << bit).sum();
            let top = grid.word(strip, Object::Wall, 0);
            grid.boards[top..][..rows].fill(u32::MAX);
            grid.boards[top + MARGIN..][..height].fill(!inside);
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
        self.places().filter(|&place| self.at(place) == Objects::NONE).collect()
    }

    pub fn at(&self, place: Place) -> Objects {
        self.cells.get(self.cell(place)).map_or(Object::Wall.into(), |&cell| Objects(cell.into()))
    }

    pub(super) fn put(&mut self, object: Object, place: Place) {
        self.cells[self.cell(place)] |= 1 << object as u8;
        self.bits(object, place).into_iter().for_each(|(word, bit)| self.boards[word] |= bit);
    }

    pub(super) fn take(&mut self, object: Object, place: Place) {
        self.cells[self.cell(place)] &= !(1 << object as u8);
        self.bits(object, place).into_iter().for_each(|(word, bit)| self.boards[word] &= !bit);
    }

    fn cell(&self, place: Place) -> usize {
        let (column, row) = indices(place);
        row * (self.width + 2 * MARGIN) + column
    }

    fn word(&self, strip: usize, object: Object, row: usize) -> usize {
        (strip * KINDS + object as usize) * (self.height + ROWS) + row
    }

    /// A cell's word and bit in each of the two strips that hold it.
    fn bits(&self, object: Object, place: Place) -> [(usize, u32); 2] {
        let (column, row) = indices(place);
        let (strip, bit) = (column / STRIP, 1 << (column % STRIP));
        [(self.word(strip, object, row), bit << STRIP), (self.word(strip + 1, object, row), bit)]
    }

    /// A bit for each neighbour that holds one of these objects, clockwise from the one ahead.
    pub(super) fn ring(&self, objects: Objects, place: Place, heading: Heading) -> u8 {
        let (centre, pitch) = (self.cell(place), self.width + 2 * MARGIN);
        let [above, beside, below] = [centre - pitch, centre, centre + pitch].map(|cell| &self.cells[cell - 1..][..3]);
        let around = [above[1], above[2], beside[2], below[2], below[1], below[0], beside[0], above[0]];
        let holds = |eighths: usize| u8::from(Objects(around[eighths].into()).meets(objects)) << eighths;
        (0..8).map(holds).sum::<u8>().rotate_right(heading.eighths() as u32)
    }

    /// Where these objects are around an animal, which sees neither itself nor prey in a bush.
    #[inline(always)]
    pub(super) fn sight(&self, objects: Objects, place: Place) -> Sight {
        let (strip, shift) = (place.x as usize / STRIP + 1, place.x as usize % STRIP);
        let rows_of = |object| &self.boards[self.word(strip, object, place.y as usize)..][..ROWS];
        let mut seen = [0; ROWS];
        for object in Objects(objects.0 & Objects::VISIBLE.0).iter() {
            let hides = if object == Object::Prey { u32::MAX } else { 0 };
            for ((seen, row), bushes) in seen.iter_mut().zip(rows_of(object)).zip(rows_of(Object::Bush)) {
                *seen |= row & !(bushes & hides);
            }
        }
        let mut sight = Sight(seen.map(|row| (row >> shift) as u16));
        let underfoot = self.at(place).meets(Objects(objects.0 & !Objects::ANIMALS.0));
        sight.0[MARGIN] &= !(u16::from(!underfoot) << MARGIN);
        sight
    }
}

fn indices(Place { x, y }: Place) -> (usize, usize) {
    let index = |along: i16| usize::from(along.wrapping_add(MARGIN as i16) as u16);
    (index(x), index(y))
}
