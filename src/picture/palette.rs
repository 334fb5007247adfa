//! The colours of the window and its pictures.

use crate::subsumption::Decision;

/// Red, green, blue and opacity, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const CLEAR: Self = Self([0; 4]);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (alpha as f32 * opacity) as u8])
    }
}

pub const BACKDROP: Colour = Colour::hex(0x11151c);
pub const PANEL: Colour = Colour::hex(0x191f29);
pub const RAISED: Colour = Colour::hex(0x27303e);
pub const OUTLINE: Colour = Colour::hex(0x434f62);
pub const INK: Colour = Colour::hex(0xe8ecf2);
pub const QUIET: Colour = Colour::hex(0x9aa7b9);
pub const ACCENT: Colour = Colour::hex(0x2f74d0);
pub const GOOD: Colour = Colour::hex(0x5fd6a4);
pub const WARNING: Colour = Colour::hex(0xf3c556);
pub const BAD: Colour = Colour::hex(0xf2705a);

/// After Okabe and Ito, whose colours stay apart under each kind of colour blindness.
const SERIES: [u32; 7] = [0x56b4e9, 0xe69f00, 0xdd8fbb, 0x1fb88c, 0xf0e442, 0x8f9cff, 0xe8762c];

/// The colour of the `index`th of several things.
pub fn series(index: usize) -> Colour {
    Colour::hex(SERIES[index % SERIES.len()])
}

/// Colours go from the bottom layer up, so a layer keeps its colour when others are added above it.
pub fn layer(index: usize, layers: usize) -> Colour {
    series(layers - 1 - index)
}

/// An animat's layer goes by its behaviour, since evolution moves it up and down. No diet has two of one colour.
pub fn behaviour(name: &str) -> Colour {
    let standard: [&[&str]; 6] =
        [&["wander"], &["water"], &["food", "persecute"], &["escape", "hunt"], &["avoid"], &["hide", "round-up"]];
    series(standard.iter().position(|names| names.contains(&name)).unwrap_or(SERIES.len() - 1))
}

/// The colour of one of a decision's layers.
pub fn of(decision: &Decision, index: usize) -> Colour {
    match decision.layers.get(index) {
        Some(record) if decision.senses_are_flags => behaviour(&record.name),
        Some(_) => layer(index, decision.layers.len()),
        None => QUIET,
    }
}
