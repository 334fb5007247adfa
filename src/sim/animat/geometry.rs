//! Places, headings and the six actions. Rows count downwards, and angles clockwise in whole degrees.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::RANGE;

/// What an animat does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Moves one cell ahead.
    Forward,
    /// Turns 45° anticlockwise.
    Left,
    /// Turns 45° clockwise.
    Right,
    /// Moves one cell back, without turning.
    Backward,
    /// Moves up to two cells ahead, at a higher cost. Hunters cannot.
    Jump,
    /// Stays as it is.
    #[default]
    Stop,
}

impl Action {
    /// Every action, in the order in which learners number them.
    pub const ALL: [Self; 6] = [Self::Forward, Self::Left, Self::Right, Self::Backward, Self::Jump, Self::Stop];

    /// The words for it in diagrams and sentences.
    pub fn name(self) -> &'static str {
        ["forward", "turn left", "turn right", "backward", "jump", "stop"][self as usize]
    }

    /// How many eighths of a turn clockwise it makes: −1, 0 or 1.
    pub fn turn(self) -> i8 {
        i8::from(self == Self::Right) - i8::from(self == Self::Left)
    }
}

/// One of eight directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Heading(u8);

impl Heading {
    /// Towards the top of the map.
    pub const NORTH: Self = Self(0);

    /// The heading after this many eighths of a turn clockwise.
    pub fn turned(self, eighths: i8) -> Self {
        Self(self.0.wrapping_add_signed(eighths) % 8)
    }

    /// Eighths of a turn clockwise from north.
    pub fn eighths(self) -> usize {
        usize::from(self.0 % 8)
    }

    /// The offset of the neighbouring cell in this direction.
    pub fn step(self) -> Offset {
        static STEPS: [(i8, i8); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let (x, y) = STEPS[self.eighths()];
        Offset { x, y }
    }
}

/// From one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offset {
    /// How many cells to the right.
    pub x: i8,
    /// How many cells down.
    pub y: i8,
}

/// The width of the square that an animal can see.
pub(super) const WINDOW: usize = 2 * RANGE as usize + 1;

impl Offset {
    /// The offset from a cell to itself.
    pub const HERE: Self = Self { x: 0, y: 0 };

    /// The offset of a cell in the square of sight.
    pub(super) fn in_window(column: usize, row: usize) -> Self {
        Self { x: column as i8 - RANGE as i8, y: row as i8 - RANGE as i8 }
    }

    /// The fewest steps that cover it.
    pub fn steps(self) -> u8 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    fn squared(self) -> i32 {
        i32::from(self.x).pow(2) + i32::from(self.y).pow(2)
    }

    /// Whether its length rounds to no more than this, so that all eight neighbours are within 1.
    pub fn is_within(self, cells: u8) -> bool {
        self.squared() <= i32::from(cells) * (i32::from(cells) + 1)
    }

    /// How far off a heading a cell in sight lies, from −179° (left) to 180°.
    pub(super) fn bearing(self, heading: Heading) -> i16 {
        static FROM_NORTH: LazyLock<[[i16; WINDOW]; WINDOW]> = LazyLock::new(|| {
            let degrees = |Offset { x, y }| libm::atan2f(x.into(), (-y).into()).to_degrees().round() as i16;
            std::array::from_fn(|row| std::array::from_fn(|column| degrees(Offset::in_window(column, row))))
        });
        let from_north = FROM_NORTH[(self.y + RANGE as i8) as usize][(self.x + RANGE as i8) as usize];
        let off = from_north - 45 * heading.eighths() as i16;
        if self == Self::HERE { 0 } else { off + 360 * i16::from(off <= -180) }
    }
}

impl std::ops::Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// A cell, counted from the top left. Those just off the map are walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    /// Its column, from 0.
    pub x: i16,
    /// Its row, from 0.
    pub y: i16,
}

impl std::ops::Add<Offset> for Place {
    type Output = Self;

    fn add(self, offset: Offset) -> Self {
        Self { x: self.x + i16::from(offset.x), y: self.y + i16::from(offset.y) }
    }
}

impl std::ops::Sub for Place {
    type Output = Offset;

    /// Cut short where it is too long for an offset, which is far out of sight.
    fn sub(self, other: Self) -> Offset {
        let cut = |cells: i16| cells.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        Offset { x: cut(self.x - other.x), y: cut(self.y - other.y) }
    }
}
