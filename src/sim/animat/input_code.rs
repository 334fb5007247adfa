//! Reduces an animat's surroundings to the few bits that a layer's learner is told. Given all 14 sensors, no learner
//! finds food in a lifetime.

use serde::{Deserialize, Serialize};

use super::{Action, Animal, Behaviour, Grid, Object, Objects, Offset};
use crate::sim::learners::Dimensions;

/// Which bits make up a learner's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Code")]
pub enum InputCode {
    /// Where the target lies.
    #[default]
    Bearing,
    /// Which neighbouring cells hold these objects, and whether a trap is ahead.
    Neighbours(Objects),
    /// One bit that is always set, for a behaviour that needs no senses.
    Nothing,
}

const LEFT: u8 = 1;
const RIGHT: u8 = 1 << 1;
/// Walking on would miss it: it is over 45° off, or adjacent and not dead ahead. Were the second case left for the
/// learner to work out from two other bits, the weaker ones would circle their food for ever.
const OFF_COURSE: u8 = 1 << 2;
/// Over 105° off.
const BEHIND: u8 = 1 << 3;
const NEAR: u8 = 1 << 4;
const UNDERFOOT: u8 = 1 << 5;

const AHEAD: u8 = 1 << 2;
const TRAP_AHEAD: u8 = 1 << 6;

/// What an awake layer has noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Percept {
    /// What its learner is told: a bit for each of its code's [`senses`](InputCode::senses).
    pub input: u8,
    /// Where the nearest object that it attends to lies, if one is in range.
    pub target: Option<Offset>,
    /// The neighbours that it would avoid, clockwise from the one ahead.
    ring: u8,
}

impl InputCode {
    /// The name of each bit.
    pub fn senses(self) -> &'static [&'static str] {
        match self {
            Self::Bearing => &["to the left", "to the right", "off course", "behind", "adjacent", "underfoot"],
            Self::Neighbours(_) => &["left", "ahead left", "ahead", "ahead right", "right", "behind", "trap ahead"],
            Self::Nothing => &["awake"],
        }
    }

    /// The size of the problem that it sets a learner.
    pub fn task(self) -> Dimensions {
        Dimensions {
            situations: self.situations().count() as u64,
            ..Dimensions::single_step(self.senses().len(), Action::ALL.len())
        }
    }

    /// The inputs that can occur.
    pub fn situations(self) -> impl Iterator<Item = u8> {
        let all = |input: u8, bits: u8| input & bits == bits;
        (0..=u8::MAX >> (8 - self.senses().len())).filter(move |&input: &u8| match self {
            Self::Bearing => {
                let side = input & (LEFT | RIGHT);
                let off = all(input, OFF_COURSE) && side == 0 || all(input, BEHIND) && !all(input, OFF_COURSE);
                let missed = all(input, NEAR) && side != 0 && !all(input, OFF_COURSE);
                side != LEFT | RIGHT && !off && !missed && input <= UNDERFOOT
            }
            Self::Neighbours(objects) => !all(input, TRAP_AHEAD) || all(input, AHEAD) == objects.has(Object::Trap),
            Self::Nothing => input == 1,
        })
    }

    pub(super) fn felt(self) -> Objects {
        if let Self::Neighbours(objects) = self { objects } else { Objects::NONE }
    }

    pub(super) fn encode(self, target: Option<Offset>, keep: u8, animal: &Animal, grid: &Grid) -> Percept {
        match self {
            Self::Bearing => {
                let input = target.map_or(0, |target| {
                    let bearing = target.bearing(animal.heading);
                    let near = target.steps() < keep.max(2);
                    let bits = [
                        (LEFT, bearing < -22),
                        (RIGHT, bearing > 22),
                        (OFF_COURSE, bearing.abs() > if target.steps() == 1 { 22 } else { 45 }),
                        (BEHIND, bearing.abs() > 105),
                        (NEAR, near && target != Offset::HERE),
                        (UNDERFOOT, target == Offset::HERE),
                    ];
                    bits.iter().map(|&(bit, on)| bit * u8::from(on)).sum()
                });
                Percept { input, target, ring: 0 }
            }
            Self::Neighbours(objects) => {
                let ring = grid.ring(objects, animal.place, animal.heading);
                let trap = grid.met(animal.place, animal.heading.step()).has(Object::Trap);
                let (front, behind) = (ring.rotate_left(2) & 0b11111, ring >> 4 & 1);
                Percept { input: front | behind << 5 | (TRAP_AHEAD * u8::from(trap)), target, ring }
            }
            Self::Nothing => Percept { input: 1, target, ring: 0 },
        }
    }
}

impl Percept {
    /// How many turns from a free neighbour the animal would be after turning this many eighths clockwise.
    pub(super) fn turns_to_clear(self, eighths: i8) -> i8 {
        let ring = self.ring.rotate_right(eighths as u32 % 8);
        ring.trailing_ones().min(ring.rotate_right(1).leading_ones()) as i8
    }
}

impl Behaviour {
    /// What a sensible person would do with the same bits: the standard that skill is measured against.
    pub(super) fn script(&self, percept: Percept) -> Action {
        let on = |bit| percept.input & bit != 0;
        let (towards, away) = if on(LEFT) { (Action::Left, Action::Right) } else { (Action::Right, Action::Left) };
        match self.reads {
            InputCode::Bearing if self.reward.approach < 0.0 => {
                if on(BEHIND) {
                    Action::Jump
                } else {
                    away
                }
            }
            InputCode::Bearing if on(UNDERFOOT) => Action::Stop,
            InputCode::Bearing if on(OFF_COURSE) => towards,
            InputCode::Bearing if on(NEAR) && self.keep > 0 => Action::Backward,
            InputCode::Neighbours(_) if percept.turns_to_clear(-1) < percept.turns_to_clear(0) => Action::Left,
            InputCode::Neighbours(_) if percept.turns_to_clear(0) > 0 => Action::Right,
            _ => Action::Forward,
        }
    }
}
