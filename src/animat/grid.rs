//! What is where: by cell for walking, and as a row of bits for each kind of object for seeing.

use super::geometry::WINDOW;
use super::sight::Sight;
use super::{Heading, Object, Objects, Place, RANGE};

/// Wide enough that no look from inside the map falls off the arrays.
const MARGIN: usize = RANGE as usize;
const SIDE: usize = u64::BITS as usize;
/// The most cells that a map can have each way.
pub const MAX_SIDE: usize = SIDE - 2 * MARGIN;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Box<[[u8; SIDE]; SIDE]>,
    boards: Box<[[u64; SIDE]; 8]>,
}

impl Grid {
    /// Empty, with walls all round the outside.
    pub(super) fn new(width: usize, height: usize) -> Self {
        let mut cells = Box::new([[1 << Object::Wall as u8; SIDE]; SIDE]);
        let mut boards = Box::new([[0; SIDE]; 8]);
        boards[Object::Wall as usize] = [u64::MAX; SIDE];
        for row in MARGIN..MARGIN + height {
            cells[row][MARGIN..][..width].fill(0);
            boards[Object::Wall as usize][row] = !(((1 << width) - 1) << MARGIN);
        }
        Self { width, height, cells, boards }
    }

    /// Its width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Every cell, row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (width, height) = (self.width as i8, self.height as i8);
        (0..height).flat_map(move |y| (0..width).map(move |x| Place { x, y }))
    }

    pub(super) fn vacancies(&self) -> Vec<Place> {
        self.places().filter(|&place| self.at(place) == Objects::NONE).collect()
    }

    pub fn at(&self, place: Place) -> Objects {
        let (column, row) = indices(place);
        Objects(self.cells[row][column].into())
    }

    pub(super) fn put(&mut self, object: Object, place: Place) {
        let (column, row) = indices(place);
        self.cells[row][column] |= 1 << object as u8;
        self.boards[object as usize][row] |= 1 << column;
    }

    pub(super) fn take(&mut self, object: Object, place: Place) {
        let (column, row) = indices(place);
        self.cells[row][column] &= !(1 << object as u8);
        self.boards[object as usize][row] &= !(1 << column);
    }

    /// A bit for each neighbour that holds one of these objects, clockwise from the one ahead.
    pub(super) fn ring(&self, objects: Objects, place: Place, heading: Heading) -> u8 {
        let holds =
            |eighths| u8::from(self.at(place + Heading::NORTH.turned(eighths).step()).meets(objects)) << eighths;
        (0..8).map(holds).sum::<u8>().rotate_right(heading.eighths() as u32)
    }

    /// Where these objects are around an animal, which sees neither itself nor prey in a bush.
    pub(super) fn sight(&self, objects: Objects, place: Place) -> Sight {
        let rows_of = |object: Object| &self.boards[object as usize][place.y as usize..][..WINDOW];
        let mut sight = Sight::default();
        for object in Objects(objects.0 & Objects::VISIBLE.0).iter() {
            let hides = if object == Object::Prey { u64::MAX } else { 0 };
            for ((seen, row), bushes) in sight.0.iter_mut().zip(rows_of(object)).zip(rows_of(Object::Bush)) {
                *seen |= ((row & !(bushes & hides)) >> place.x) as u16;
            }
        }
        let underfoot = self.at(place).meets(Objects(objects.0 & !Objects::ANIMALS.0));
        sight.0[MARGIN] &= !(u16::from(!underfoot) << MARGIN);
        sight
    }
}

fn indices(Place { x, y }: Place) -> (usize, usize) {
    ((x as usize).wrapping_add(MARGIN) % SIDE, (y as usize).wrapping_add(MARGIN) % SIDE)
}
