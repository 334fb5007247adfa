//! The colours of the window and its pictures.

use serde::{Deserialize, Serialize};

use crate::sim::animat::{Diet, World};
use crate::sim::replay::BuiltLayer;
use crate::sim::subsumption::{Decision, YOU};

/// A set of colours for the window and its pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    /// Light on dark, for screens.
    #[default]
    Dark,
    /// Dark on white, for paper and bright rooms.
    Light,
}

impl Theme {
    /// The theme that this is not.
    pub fn other(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }
}

/// A shade for each theme, so that one picture serves both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour {
    shades: [u32; 2],
    opacity: u8,
}

impl Colour {
    /// It leaves what lies under it as it is.
    pub const CLEAR: Self = Self::hex(0).faded(0.0);
    /// As a tint, it leaves a sprite as it was drawn.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// The same in both themes, written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::themed(rgb, rgb)
    }

    /// A shade for each theme, written as `0xRRGGBB`.
    pub const fn themed(dark: u32, light: u32) -> Self {
        Self { shades: [dark, light], opacity: 255 }
    }

    /// The same with its opacity multiplied by a number from 0 to 1.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { opacity: (self.opacity as f32 * opacity) as u8, ..self }
    }

    /// Near black or white, whichever reads better on this colour.
    pub fn contrasting(self) -> Self {
        let ink = |shade: u32| {
            let [_, red, green, blue] = shade.to_be_bytes().map(u32::from);
            if 299 * red + 587 * green + 114 * blue > 128_000 { 0x11151c } else { 0xffffff }
        };
        Self::themed(ink(self.shades[0]), ink(self.shades[1]))
    }

    /// Red, green, blue and opacity, not premultiplied.
    pub const fn rgba(self, theme: Theme) -> [u8; 4] {
        let [_, red, green, blue] = self.shades[theme as usize].to_be_bytes();
        [red, green, blue, self.opacity]
    }
}

/// What lies behind everything.
pub const BACKDROP: Colour = Colour::themed(0x11151c, 0xffffff);
/// The ground of a panel.
pub const PANEL: Colour = Colour::themed(0x191f29, 0xf3f5f8);
/// The ground of a button or a card.
pub const RAISED: Colour = Colour::themed(0x27303e, 0xdfe4eb);
/// Edges and frames.
pub const OUTLINE: Colour = Colour::themed(0x434f62, 0xb4bdca);
/// Ordinary text.
pub const INK: Colour = Colour::themed(0xe8ecf2, 0x19212c);
/// Text that matters less.
pub const QUIET: Colour = Colour::themed(0x9aa7b9, 0x566274);
/// The ground of what is selected.
pub const ACCENT: Colour = Colour::themed(0x2f74d0, 0xa9cdfb);
/// Goals, successes and gains.
pub const GOOD: Colour = Colour::themed(0x5fd6a4, 0x0b7f55);
/// What deserves a look.
pub const WARNING: Colour = Colour::themed(0xf3c556, 0x8f6200);
/// Enemies, failures and losses.
pub const BAD: Colour = Colour::themed(0xf2705a, 0xc0341d);

/// After Okabe and Ito, whose colours stay apart under each kind of colour blindness. The second of each is dark
/// enough to read on white.
const SERIES: [(u32, u32); 7] = [
    (0x56b4e9, 0x0072b2),
    (0xe69f00, 0xc85f00),
    (0xdd8fbb, 0xb04f88),
    (0x1fb88c, 0x00855f),
    (0xf0e442, 0x857a00),
    (0x8f9cff, 0x5553cf),
    (0xe8762c, 0x8f3413),
];

/// The colour of the `index`th of several things.
pub fn series(index: usize) -> Colour {
    let (dark, light) = SERIES[index % SERIES.len()];
    Colour::themed(dark, light)
}

/// The colour of a layer as it was built. A tank's go from the bottom up, so that a layer keeps its colour when others
/// are added above it.
pub fn layer(layer: &BuiltLayer) -> Colour {
    layer.behaviour.as_deref().map_or(series(layer.level), behaviour)
}

/// The colour of a species' fur. Those that graze take theirs from the start of the list, and hunters from its end.
pub fn species(world: &World, index: usize) -> Colour {
    const FURS: [u32; 8] = [0xffffff, 0x7cc8ff, 0xffe04a, 0xff9fd0, 0x4fe0b4, 0xb48cff, 0xe8434f, 0xff8a24];
    let diet = world.species[index].diet;
    let before = world.species[..index].iter().filter(|other| other.diet == diet).count() % FURS.len();
    Colour::hex(FURS[if diet == Diet::Food { before } else { FURS.len() - 1 - before }])
}

/// An animat's layer goes by its behaviour, since evolution moves it up and down. No diet has two of one colour.
pub fn behaviour(name: &str) -> Colour {
    let standard: [&[&str]; 6] =
        [&["wander"], &["water"], &["food", "persecute"], &["escape", "hunt"], &["avoid"], &["hide", "round-up"]];
    let index = standard.iter().position(|names| names.contains(&name));
    if name == YOU { INK } else { series(index.unwrap_or(SERIES.len() - 1)) }
}

/// The colour of one of a decision's layers.
pub fn of(decision: &Decision, index: usize) -> Colour {
    match decision.layers.get(index) {
        Some(record) if decision.senses_are_flags || record.name == YOU => behaviour(&record.name),
        Some(record) => series(record.level),
        None => QUIET,
    }
}
