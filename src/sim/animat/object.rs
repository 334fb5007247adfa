//! The things that an animat can sense.

use serde::{Deserialize, Serialize};

/// A kind of thing on the grid, or a need that an animat feels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    /// It blocks the way, and hurts to walk into. Everything off the map is wall.
    Wall,
    /// It blocks and hurts as a wall does, but stands alone.
    Tree,
    /// Prey eats it by stepping on it, and it grows back later.
    Food,
    /// An animal that stands on it drinks its fill.
    Water,
    /// It hurts an animal that steps on it.
    Trap,
    /// It hides prey, and hunters cannot enter it.
    Bush,
    /// An animal that eats food.
    Prey,
    /// An animal that eats prey.
    Hunter,
    /// It is felt, not seen, when energy is low.
    Hunger,
    /// It is felt, not seen, when water is low.
    Thirst,
}

impl Object {
    /// Every kind of object, in the order in which they are declared.
    pub const ALL: [Self; 10] = {
        use Object::*;
        [Wall, Tree, Food, Water, Trap, Bush, Prey, Hunter, Hunger, Thirst]
    };

    /// The word for it in rules and sentences.
    pub fn name(self) -> &'static str {
        ["wall", "tree", "food", "water", "trap", "bush", "prey", "hunter", "hunger", "thirst"][self as usize]
    }
}

/// A set of kinds of object. A file lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Object>", into = "Vec<Object>")]
pub struct Objects(pub(super) u16);

impl Objects {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every kind, whether seen or felt.
    pub const ALL: Self = Self::of(&Object::ALL);
    /// The needs, which no sensor sees.
    pub const FELT: Self = Self::of(&[Object::Hunger, Object::Thirst]);
    /// Everything that can be on a cell.
    pub const VISIBLE: Self = Self(Self::ALL.0 & !Self::FELT.0);
    /// What hurts to walk into.
    pub const SOLID: Self = Self::of(&[Object::Wall, Object::Tree]);
    /// Prey and hunters, of which a cell holds at most one.
    pub const ANIMALS: Self = Self::of(&[Object::Prey, Object::Hunter]);

    /// The set that holds just these kinds.
    pub const fn of(objects: &[Object]) -> Self {
        match objects {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    /// Whether it holds this kind.
    pub fn has(self, object: Object) -> bool {
        self.meets(object.into())
    }

    /// Whether the two sets have any kind in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Its kinds, in the order of [`Object::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Object> {
        members(self.0.into()).map(|index| Object::ALL[index])
    }

    /// Names its kinds for a sentence, as in "wall or tree".
    pub fn words(self) -> String {
        self.iter().map(Object::name).collect::<Vec<_>>().join(" or ")
    }
}

/// The places of a set's bits, lowest first.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

impl From<Object> for Objects {
    fn from(object: Object) -> Self {
        Self(1 << object as u16)
    }
}

impl From<Vec<Object>> for Objects {
    fn from(objects: Vec<Object>) -> Self {
        objects.into_iter().fold(Self::NONE, |set, object| set | object.into())
    }
}

impl From<Objects> for Vec<Object> {
    fn from(objects: Objects) -> Self {
        objects.iter().collect()
    }
}

impl std::ops::BitOr for Objects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitAnd for Objects {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
