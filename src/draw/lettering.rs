//! How much room words take.

use std::cell::RefCell;
use std::collections::HashMap;

use super::fonts::{self, typeset};
use super::{Anchor, Text};
use crate::sim::math::Point;

/// The smallest size of letters that the back row can read when the window is projected at 1280 × 720.
pub const LEGIBLE: f32 = 14.0;

/// Whether a letter can be shown, and may stand in XML.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')
}

/// A size and a weight of our font, in which words can be measured.
#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    /// The font's size, in the units of the picture.
    pub size: f32,
    /// Whether it is the semi-bold face, which is wider.
    pub bold: bool,
}

impl Lettering {
    /// The regular face at this size.
    pub const fn plain(size: f32) -> Self {
        Self { size, bold: false }
    }

    /// The semi-bold face at this size.
    pub const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }

    /// How wide the words are on one line. Kerning is ignored, so they may be painted a little narrower.
    pub fn width(self, words: &str) -> f32 {
        fonts::runs(words, self.bold).into_iter().map(|run| self.run_width(run)).sum()
    }

    /// Other scripts join and reshape their letters, so a run of them is measured whole.
    fn run_width(self, (run, is_fallback): (&str, bool)) -> f32 {
        if is_fallback { self.measure(run) } else { run.chars().map(|letter| self.advance(letter)).sum() }
    }

    /// Keeps as much of the start as fits in `room`, and ends it with an ellipsis.
    pub fn cut(self, words: &str, room: f32) -> String {
        if self.width(words) <= room {
            return words.into();
        }
        self.within(words.chars(), room - self.advance('…')).chain(['…']).collect()
    }

    /// Keeps as much of both ends as fits in `room`, for names that differ only at their ends.
    pub fn abridge(self, words: &str, room: f32) -> String {
        if self.width(words) <= room {
            return words.into();
        }
        let half = (room - self.advance('…')) / 2.0;
        let end: Vec<_> = self.within(words.chars().rev(), half).collect();
        self.within(words.chars(), half).chain(['…']).chain(end.into_iter().rev()).collect()
    }

    /// Breaks words at spaces into lines that fit in `room`. The last of `most` lines takes all that is left.
    pub fn wrap(self, words: &str, room: f32, most: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split_whitespace() {
            let is_last = lines.len() >= most;
            match lines.last_mut() {
                Some(line) if is_last || self.width(line) + self.advance(' ') + self.width(word) <= room => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    fn within(self, letters: impl Iterator<Item = char>, mut room: f32) -> impl Iterator<Item = char> {
        letters.take_while(move |&letter| {
            room -= self.advance(letter);
            room >= 0.0
        })
    }

    fn advance(self, letter: char) -> f32 {
        if is_printable(letter) { self.measure(letter.encode_utf8(&mut [0; 4])) } else { 0.0 }
    }

    fn measure(self, run: &str) -> f32 {
        thread_local!(static KNOWN: RefCell<[HashMap<String, f32>; 2]> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            let known = &mut known[usize::from(self.bold)];
            self.size
                * known.get(run).copied().unwrap_or_else(|| *known.entry(run.into()).or_insert(ems(run, self.bold)))
        })
    }
}

fn ems(run: &str, bold: bool) -> f32 {
    let codes: String = run.chars().filter(|&it| is_printable(it)).map(|it| format!("&#{};", u32::from(it))).collect();
    // Between bars, since a space alone has no extent. Another face may have no bar.
    let bar = if run.chars().any(|letter| fonts::fallback(letter, bold).is_some()) { "" } else { "|" };
    let width = |text: &str| {
        let weight = if bold { 600 } else { 400 };
        let tree = typeset(&format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" font-size="100" font-weight="{weight}" font-kerning="none">
               <text>{bar}{text}{bar}</text></svg>"#
        ));
        tree.root().children().first().and_then(|text| text.bounding_box()).map_or(0.0, |it| it.width())
    };
    (width(&codes) - width("")) / 100.0
}

impl Text {
    /// Splits the line into texts that each need only one face.
    pub fn by_face(&self) -> Vec<Self> {
        let lettering = Lettering { size: self.size, bold: self.bold };
        if fonts::runs(&self.words, self.bold).iter().all(|(_, is_fallback)| !is_fallback) {
            return vec![self.clone()];
        }
        let words = lettering.cut(&self.words, self.max_width);
        let share = match self.anchor {
            Anchor::Left => 0.0,
            Anchor::Centre => 0.5,
            Anchor::Right => 1.0,
        };
        let mut left = self.at.x - share * lettering.width(&words);
        let piece = |run @ (letters, _): (&str, bool)| {
            // SVG drops the spaces that a text starts with.
            let indent = lettering.width(&letters[..letters.len() - letters.trim_start().len()]);
            let at = Point::new(left + indent, self.at.y);
            left += lettering.run_width(run);
            Self { words: letters.trim_start().into(), at, anchor: Anchor::Left, max_width: f32::INFINITY, ..*self }
        };
        fonts::runs(&words, self.bold).into_iter().map(piece).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BODY: Lettering = Lettering::plain(10.0);

    #[test]
    fn letters_have_their_own_widths() {
        assert!(BODY.width("W") > 3.0 * BODY.width("i") && (2.0..4.0).contains(&BODY.width(" ")));
        assert!(Lettering::bold(10.0).width("avoid") > BODY.width("avoid"));
        assert_eq!(BODY.width("\0\u{ffff}"), 0.0);
    }

    #[test]
    fn long_words_are_made_to_fit() {
        let name = "gauntlet, rules.speed = 12";
        assert_eq!(BODY.cut(name, 200.0), name);
        let (cut, abridged) = (BODY.cut(name, 70.0), BODY.abridge(name, 70.0));
        assert!(cut.starts_with("gauntlet") && cut.ends_with('…') && BODY.width(&cut) <= 70.0, "{cut}");
        assert!(abridged.starts_with("gaunt") && abridged.ends_with("= 12") && BODY.width(&abridged) <= 70.0);
        assert_eq!(BODY.wrap(name, 60.0, 2), ["gauntlet,", "rules.speed = 12"]);
    }
}
