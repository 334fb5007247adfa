//! Worlds and diagrams laid out as plain figures, so that whatever shows them only has to paint.

mod artwork;
mod banner;
pub mod chart;
pub mod export;
pub mod fonts;
pub mod lettering;
pub mod network;
pub mod palette;
pub mod slide;
pub mod tree;
pub mod wiring;
pub mod world;

use std::slice::from_mut;

pub use self::artwork::Artwork;
pub use self::banner::Banner;
pub use self::palette::{Colour, Theme};
use crate::sim::math::Point;

/// Figures from back to front, within `size`, with the origin at the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// The width and height, in units that the viewer scales as it likes.
    pub size: Point,
    /// Later ones cover earlier ones.
    pub figures: Vec<Figure>,
}

/// One thing in a picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// An open line.
    Line {
        /// It joins these in order.
        points: Vec<Point>,
        /// How it is drawn.
        pen: Pen,
    },
    /// A circle and what lies within it.
    Disc {
        /// Its middle.
        centre: Point,
        /// To the middle of its edge.
        radius: f32,
        /// The colour within.
        fill: Colour,
        /// The line around it.
        edge: Pen,
    },
    /// An upright rectangle.
    Box {
        /// Its top left.
        corner: Point,
        /// Its width and height.
        size: Point,
        /// The radius of its corners.
        rounding: f32,
        /// The colour within.
        fill: Colour,
        /// The line around it.
        edge: Pen,
    },
    /// A convex polygon.
    Patch {
        /// In order around it.
        corners: Vec<Point>,
        /// The colour within.
        fill: Colour,
    },
    /// What lies between two lines, given as the pairs of points that are above each other.
    Band {
        /// From left to right.
        rungs: Vec<[Point; 2]>,
        /// The colour between the lines.
        fill: Colour,
    },
    /// A square of side `size`, turned so that its right points along `heading`.
    Sprite {
        /// What it shows.
        sprite: Artwork,
        /// Its middle.
        centre: Point,
        /// The length of a side.
        size: f32,
        /// A direction, of any length.
        heading: Point,
        /// It multiplies the colours of the artwork.
        tint: Colour,
    },
    /// A line of text.
    Text(Text),
}

impl Figure {
    fn moved(mut self, by: Point, scale: f32) -> Self {
        let (places, lengths): (&mut [Point], Vec<&mut f32>) = match &mut self {
            Self::Line { points, pen } => (points, vec![&mut pen.width]),
            Self::Disc { centre, radius, edge, .. } => (from_mut(centre), vec![radius, &mut edge.width]),
            Self::Box { corner, size, rounding, edge, .. } => {
                (from_mut(corner), vec![&mut size.x, &mut size.y, rounding, &mut edge.width])
            }
            Self::Patch { corners, .. } => (corners, Vec::new()),
            Self::Band { rungs, .. } => (rungs.as_flattened_mut(), Vec::new()),
            Self::Sprite { centre, size, .. } => (from_mut(centre), vec![size]),
            Self::Text(Text { at, size, max_width, .. }) => (from_mut(at), vec![size, max_width]),
        };
        places.iter_mut().for_each(|place| *place = by + *place * scale);
        lengths.into_iter().for_each(|length| *length *= scale);
        self
    }
}

/// How a line is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pen {
    /// In the picture's units.
    pub width: f32,
    /// The colour of its ink.
    pub colour: Colour,
    /// Whether it has gaps, as [`DASHES`](Self::DASHES) gives them.
    pub dashed: bool,
}

impl Pen {
    /// It draws nothing.
    pub const NONE: Self = Self::solid(0.0, Colour::CLEAR);
    /// The length of a dash, and of the gap after it.
    pub const DASHES: [f32; 2] = [4.0, 3.0];

    /// An unbroken line.
    pub const fn solid(width: f32, colour: Colour) -> Self {
        Self { width, colour, dashed: false }
    }

    /// A line with gaps.
    pub const fn dashed(width: f32, colour: Colour) -> Self {
        Self { width, colour, dashed: true }
    }
}

/// One line of text, centred vertically on `at`.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// What it says.
    pub words: String,
    /// Where its anchor goes.
    pub at: Point,
    /// Which part of it lies at `at`.
    pub anchor: Anchor,
    /// The height of its font.
    pub size: f32,
    /// The colour of its letters.
    pub colour: Colour,
    /// Whether it is set in the heavier face.
    pub bold: bool,
    /// Whether a line is drawn through it.
    pub struck: bool,
    /// Longer text is cut short.
    pub max_width: f32,
}

/// The part of a text that is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

impl Text {
    /// Plain text, centred on a place.
    pub fn new(words: impl Into<String>, at: Point, size: f32, colour: Colour) -> Self {
        let (anchor, max_width) = (Anchor::Centre, f32::INFINITY);
        Self { words: words.into(), at, anchor, size, colour, bold: false, struck: false, max_width }
    }
}

impl Picture {
    /// An empty picture.
    pub fn new(size: Point) -> Self {
        Self { size, figures: Vec::new() }
    }

    /// Adds a [`Figure::Line`].
    pub fn line(&mut self, points: impl Into<Vec<Point>>, pen: Pen) {
        self.figures.push(Figure::Line { points: points.into(), pen });
    }

    /// Adds a [`Figure::Disc`].
    pub fn disc(&mut self, centre: Point, radius: f32, fill: Colour, edge: Pen) {
        self.figures.push(Figure::Disc { centre, radius, fill, edge });
    }

    /// Adds a [`Figure::Box`], by its top left.
    pub fn rectangle(&mut self, corner: Point, size: Point, rounding: f32, fill: Colour, edge: Pen) {
        self.figures.push(Figure::Box { corner, size, rounding, fill, edge });
    }

    /// Adds a [`Figure::Box`], by its middle.
    pub fn rectangle_around(&mut self, centre: Point, size: Point, rounding: f32, fill: Colour, edge: Pen) {
        self.rectangle(centre - size * 0.5, size, rounding, fill, edge);
    }

    /// Adds a [`Figure::Sprite`].
    pub fn sprite(&mut self, sprite: Artwork, centre: Point, size: f32, heading: Point, tint: Colour) {
        self.figures.push(Figure::Sprite { sprite, centre, size, heading, tint });
    }

    /// Adds a line of text.
    pub fn text(&mut self, text: Text) {
        self.figures.push(Figure::Text(text));
    }

    /// Adds another picture, `scale` times as large, with its top left at `corner`.
    pub fn place(&mut self, other: Self, corner: Point, scale: f32) {
        self.figures.extend(other.figures.into_iter().map(|figure| figure.moved(corner, scale)));
    }

    /// The same, with an empty margin on every side.
    pub fn padded(self, margin: f32) -> Self {
        let corner = Point::new(margin, margin);
        let mut padded = Self::new(self.size + corner * 2.0);
        padded.place(self, corner, 1.0);
        padded
    }

    /// All the text in it, from back to front.
    pub fn words(&self) -> impl Iterator<Item = &Text> {
        self.figures.iter().filter_map(|figure| if let Figure::Text(text) = figure { Some(text) } else { None })
    }
}
