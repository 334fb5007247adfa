//! Our two typefaces, and how much room words take in them.

use std::cell::RefCell;
use std::collections::HashMap;

use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};

const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
const BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

struct OurFonts;

impl FontResolver for OurFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 400).into()))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new([REGULAR, BOLD][key.0 as usize], 0))
    }
}

/// Reads SVG that we wrote, and sets its text in our fonts whatever the system has.
pub fn typeset(svg: &str) -> usvg::Tree {
    let resolvers = usvg::Resolvers { font: &OurFonts, ..Default::default() };
    usvg::Tree::from_str(svg, &Default::default(), &resolvers).expect("we write valid SVG")
}

/// Whether a letter can be shown, and may stand in XML.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')
}

#[derive(Clone, Copy, Debug)]
pub struct Lettering {
    pub size: f32,
    pub bold: bool,
}

impl Lettering {
    pub const fn plain(size: f32) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }

    /// Without kerning, so a little generous.
    pub fn width(self, words: &str) -> f32 {
        words.chars().map(|letter| self.advance(letter)).sum()
    }

    /// As much of the start as fits.
    pub fn cut(self, words: &str, room: f32) -> String {
        if self.width(words) <= room {
            return words.into();
        }
        self.within(words.chars(), room - self.advance('…')).chain(['…']).collect()
    }

    /// As much of both ends as fits, for names that differ only at their ends.
    pub fn abridge(self, words: &str, room: f32) -> String {
        if self.width(words) <= room {
            return words.into();
        }
        let half = (room - self.advance('…')) / 2.0;
        let end: Vec<_> = self.within(words.chars().rev(), half).collect();
        self.within(words.chars(), half).chain(['…']).chain(end.into_iter().rev()).collect()
    }

    /// Breaks at spaces. The last of `most` lines takes all that is left.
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
        thread_local!(static KNOWN: RefCell<HashMap<(char, bool), f32>> = RefCell::default());
        let measure = || if is_printable(letter) { ems(letter, self.bold) } else { 0.0 };
        self.size * KNOWN.with_borrow_mut(|known| *known.entry((letter, self.bold)).or_insert_with(measure))
    }
}

/// Measured between two bars, since a space alone has no extent.
fn ems(letter: char, bold: bool) -> f32 {
    let (weight, code) = (if bold { 600 } else { 400 }, u32::from(letter));
    let tree = typeset(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" font-size="100" font-weight="{weight}" font-kerning="none">
           <text>|&#{code};|</text><text>||</text></svg>"#
    ));
    let [with, without] = [0, 1].map(|index| tree.root().children()[index].bounding_box().map_or(0.0, |it| it.width()));
    (with - without) / 100.0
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
