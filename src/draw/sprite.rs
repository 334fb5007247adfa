//! The embedded art. Each piece is square, and what has a front faces right.

use crate::sim::math::plane::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub name: &'static str,
    pub svg: &'static str,
}

macro_rules! sprites {
    ($($constant:ident = $name:literal),* $(,)?) => {
        impl Sprite {
            $(pub const $constant: Self =
                Self { name: $name, svg: include_str!(concat!("../../assets/sprites/", $name, ".svg")) };)*

            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

sprites!(
    HULL = "hull",
    TURRET = "turret",
    FLAG = "flag",
    SHELL = "shell",
    BLAST = "blast",
    RABBIT = "rabbit",
    FOX = "fox",
    FOX_MARKINGS = "fox-markings",
    TREE = "tree",
    BUSH = "bush",
    CARROT = "carrot",
    TRAP = "trap"
);

impl Sprite {
    /// Every piece is drawn this wide, around the origin.
    pub const SIDE: f32 = 40.0;
    /// The heading that leaves a sprite as it was drawn.
    pub const UPRIGHT: Point = Point::new(1.0, 0.0);
}
