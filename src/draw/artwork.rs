//! The embedded art. Each piece is square, and what has a front faces right.

use resvg::{tiny_skia, usvg};

use crate::sim::math::Point;

/// A drawing that sprites show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Artwork {
    /// Its file's name, which no other piece has.
    pub name: &'static str,
    /// Its text as SVG.
    pub svg: &'static str,
}

macro_rules! artwork {
    ($($constant:ident = $name:literal),* $(,)?) => {
        impl Artwork {
            $(#[doc = concat!("The piece in `", $name, ".svg`.")] pub const $constant: Self =
                Self { name: $name, svg: include_str!(concat!("../../assets/sprites/", $name, ".svg")) };)*

            /// Every piece.
            pub const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

artwork!(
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

impl Artwork {
    /// Every piece is drawn this wide, around the origin.
    pub const SIDE: f32 = 40.0;
    /// The heading that leaves a sprite as it was drawn.
    pub const UPRIGHT: Point = Point::new(1.0, 0.0);

    /// The pixels of a square with this side, as red, green, blue and opacity, not premultiplied.
    pub fn rasterise(self, side: u32) -> Vec<u8> {
        let tree = usvg::Tree::from_str(self.svg, &Default::default(), &Default::default()).expect("it is valid SVG");
        let (mut pixels, scale) =
            (tiny_skia::Pixmap::new(side, side).expect("it is not empty"), side as f32 / Self::SIDE);
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.take_demultiplied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_draws_something() {
        for piece in Artwork::ALL {
            let solid = piece.rasterise(64).chunks(4).filter(|pixel| pixel[3] > 128).count();
            assert!(solid > 60, "{} has {solid} solid pixels", piece.name);
        }
    }
}
