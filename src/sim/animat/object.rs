//! The things that an animat can sense.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    Wall,
    Tree,
    Food,
    Water,
    Trap,
    Bush,
    Prey,
    Hunter,
    /// Felt, not seen: low energy.
    Hunger,
    /// Felt, not seen: low water.
    Thirst,
}

impl Object {
    pub const ALL: [Self; 10] = {
        use Object::*;
        [Wall, Tree, Food, Water, Trap, Bush, Prey, Hunter, Hunger, Thirst]
    };

    pub fn name(self) -> &'static str {
        ["wall", "tree", "food", "water", "trap", "bush", "prey", "hunter", "hunger", "thirst"][self as usize]
    }
}

/// A set of kinds of object. A file lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Object>", into = "Vec<Object>")]
pub struct Objects(pub(super) u16);

impl Objects {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::of(&Object::ALL);
    pub const FELT: Self = Self::of(&[Object::Hunger, Object::Thirst]);
    pub const VISIBLE: Self = Self(Self::ALL.0 & !Self::FELT.0);
    /// What hurts to walk into.
    pub const SOLID: Self = Self::of(&[Object::Wall, Object::Tree]);
    pub const ANIMALS: Self = Self::of(&[Object::Prey, Object::Hunter]);

    pub const fn of(objects: &[Object]) -> Self {
        match objects {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    pub fn has(self, object: Object) -> bool {
        self.meets(object.into())
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Object> {
        members(self.0.into()).map(|index| Object::ALL[index])
    }

    /// "wall or tree".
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
