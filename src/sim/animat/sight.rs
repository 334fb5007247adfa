//! The 14 sensors: twelve sectors of 30°, clockwise from straight ahead, then the cell ahead and the cell behind.

use std::sync::LazyLock;

use super::geometry::WINDOW;
use super::object::members;
use super::{Animal, Grid, Heading, Objects, Offset};

/// How many cells a sector reaches.
pub const RANGE: u8 = 6;
/// How many sensors look into the distance, each over 30°.
pub const SECTORS: usize = 12;
/// How many sensors there are, with the two that touch the cells ahead and behind.
pub const SENSORS: usize = SECTORS + 2;

pub(super) const ALL_SENSORS: u16 = (1 << SENSORS) - 1;

/// The kinds of object about an animal. Most layers and rules need no closer look.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    /// By any sensor.
    pub seen: Objects,
    pub underfoot: Objects,
    /// What a step ahead or back would meet.
    pub touching: Objects,
}

impl Surroundings {
    #[inline(always)]
    pub fn of(&Animal { place, heading, .. }: &Animal, grid: &Grid) -> Self {
        static IN_RANGE: LazyLock<CellMask> = LazyLock::new(|| CellMask::field(ALL_SENSORS, Heading::NORTH));
        Self {
            seen: grid.objects_in(&IN_RANGE, place),
            underfoot: grid.underfoot(place),
            touching: grid.met(place, heading.step()) | grid.met(place, heading.turned(4).step()),
        }
    }
}

/// The walls or trees that the last two of these sensors touch, where they close a diagonal step.
#[inline(always)]
pub(super) fn touched(sensors: u16, &Animal { place, heading, .. }: &Animal, grid: &Grid) -> Objects {
    let closing = |back: usize| grid.closing(place, heading.turned(4 * back as i8).step(), Objects::SOLID);
    members((sensors >> SECTORS).into()).map(closing).fold(Objects::NONE, |all, objects| all | objects)
}

/// Some cells of the square around an animal, a row of bits at a time. Bits beyond the square mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct CellMask(pub [u16; 16]);

impl CellMask {
    /// The cells that a set of sensors reads.
    pub fn field(sensors: u16, heading: Heading) -> Self {
        static FIELDS: LazyLock<[[CellMask; SENSORS]; 8]> = LazyLock::new(|| {
            let field = |eighths, sensor| CellMask::of(|cell| reads(sensor, Heading::NORTH.turned(eighths), cell));
            std::array::from_fn(|eighths| std::array::from_fn(|sensor| field(eighths as i8, sensor)))
        });
        let fields = members(sensors.into()).map(|sensor| FIELDS[heading.eighths()][sensor]);
        fields.fold(Self::default(), |all, field| Self(std::array::from_fn(|row| all.0[row] | field.0[row])))
    }

    fn of(includes: impl Fn(Offset) -> bool) -> Self {
        let bit = |column, row| u16::from(row < WINDOW && includes(Offset::in_window(column, row))) << column;
        Self(std::array::from_fn(|row| (0..WINDOW).map(|column| bit(column, row)).sum()))
    }

    #[inline(always)]
    pub fn within(self, field: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & field.0[row]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The nearest of its cells in range. Of equals, the northernmost and then the westernmost.
    #[inline(always)]
    pub fn nearest(self) -> Option<Offset> {
        if self.is_empty() {
            return None;
        }
        let rank = |row: usize| {
            let (column, squared) = NEAREST_IN_ROW[usize::from(self.0[row]) % (1 << WINDOW)];
            (u32::from(squared) + row.abs_diff(RANGE.into()).pow(2) as u32) << 8 | (row as u32) << 4 | u32::from(column)
        };
        let best = (0..WINDOW).map(rank).fold(u32::MAX, u32::min) as usize;
        Some(Offset::in_window(best & 15, best >> 4 & 15)).filter(|offset| offset.is_within(RANGE))
    }
}

fn reads(sensor: usize, heading: Heading, cell: Offset) -> bool {
    match sensor {
        ..SECTORS => {
            let sector = (cell.bearing(heading) + 15).rem_euclid(360) / 30;
            cell != Offset::HERE && cell.is_within(RANGE) && sector as usize == sensor
        }
        SECTORS => cell == heading.step(),
        _ => cell == heading.turned(4).step(),
    }
}

/// For every row of bits, the column nearest the middle and its squared distance. Out of range if there is none.
static NEAREST_IN_ROW: [(u8, u8); 1 << WINDOW] = {
    let mut table = [(15, u8::MAX); 1 << WINDOW];
    let mut row = 1;
    while row < table.len() {
        let mut away = 0;
        while (row >> (RANGE - away) | row >> (RANGE + away)) & 1 == 0 {
            away += 1;
        }
        table[row] = (if row >> (RANGE - away) & 1 == 1 { RANGE - away } else { RANGE + away }, away * away);
        row += 1;
    }
    table
};
