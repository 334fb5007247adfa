//! Our two faces, and the system's for the letters that ours lack. The system's are not looked at until then.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Stretch, Style};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};
use unicode_bidi::{Level, ParagraphBidiInfo};

/// The font file of all ordinary text: Inter Regular.
pub const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
/// The font file of headings and names: Inter SemiBold.
pub const BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    #[cfg(test)]
    database.load_fonts_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/fonts"));
    Mutex::new(SystemFonts { database, chosen: HashMap::new(), loaded: Vec::new() })
});

struct SystemFonts {
    database: Database,
    /// By letter and boldness.
    chosen: HashMap<(char, bool), Option<Face>>,
    loaded: Vec<(ID, Face)>,
}

/// One of the system's faces. Once read, it is kept for good.
#[derive(Clone, Copy)]
pub struct Face {
    /// A number that no other face has. 0 and 1 belong to our own two.
    pub key: u64,
    /// The bytes of its font file.
    pub file: &'static [u8],
    /// Which face of that file it is, since a file can hold several.
    pub index: u32,
}

impl SystemFonts {
    /// Of the faces that have a letter, the one that has most of its neighbours, so that a script keeps to one face.
    fn choose(&mut self, letter: char, bold: bool) -> Option<Face> {
        let rank = |face: &FaceInfo| {
            let missing = self.database.with_face_data(face.id, |file, index| {
                let font = FontRef::from_index(file, index).ok()?;
                let (letters, block) = (font.charmap(), u32::from(letter) & !0x7f);
                font.outline_glyphs().get(letters.map(letter)?)?;
                Some((block..block + 0x80).filter(|&code| letters.map(code).is_none()).count())
            })??;
            let name = face.post_script_name.clone();
            // These have a box or a coarse bitmap for every letter there is.
            let is_last_resort = name.contains("LastResort") || name.contains("Unifont");
            let is_unusual = face.style != Style::Normal || face.stretch != Stretch::Normal;
            let weight = face.weight.0.abs_diff(if bold { 650 } else { 400 });
            Some((
                (is_last_resort, is_unusual, missing / 16, !name.contains("Sans"), weight, face.monospaced, name),
                face.id,
            ))
        };
        let (_, id) = self.database.faces().filter_map(rank).min()?;
        if let Some(&(_, face)) = self.loaded.iter().find(|(known, _)| *known == id) {
            return Some(face);
        }
        let key = 2 + self.loaded.len() as u64;
        let face = self.database.with_face_data(id, |file, index| Face { key, file: file.to_vec().leak(), index })?;
        self.loaded.push((id, face));
        Some(face)
    }
}

fn system() -> std::sync::MutexGuard<'static, SystemFonts> {
    SYSTEM.lock().expect("nothing panics while it holds the fonts")
}

/// Whether the face at this index of a font file has a glyph for a letter.
pub fn has_letter(file: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(file, index).is_ok_and(|font| font.charmap().map(letter).is_some())
}

/// Finds the system's face for a letter that ours lack. It is `None` for any letter that ours have.
pub fn fallback(letter: char, bold: bool) -> Option<Face> {
    if letter.is_ascii() || letter.is_control() || has_letter(REGULAR, 0, letter) {
        return None;
    }
    let mut system = system();
    let face = system.chosen.get(&(letter, bold)).copied().unwrap_or_else(|| system.choose(letter, bold));
    system.chosen.insert((letter, bold), face);
    face
}

/// Splits a line into runs of one face and one direction, from left to right, each with whether its face is the
/// system's. Neither resvg nor egui does this reliably.
pub fn runs(words: &str, bold: bool) -> Vec<(&str, bool)> {
    if words.chars().all(|letter| fallback(letter, bold).is_none()) {
        return vec![(words, false)];
    }
    let (levels, ranges) = ParagraphBidiInfo::new(words, Some(Level::ltr())).visual_runs(0..words.len());
    let mut runs = Vec::new();
    for range in ranges {
        let (first, is_reversed, mut rest) = (runs.len(), levels[range.start].is_rtl(), &words[range]);
        let face = |letter| fallback(letter, bold).map(|face| face.key);
        while let Some(own) = rest.chars().next().map(face) {
            // A joiner belongs to the letters that it joins.
            let change = rest.char_indices().skip(1).find(|&(_, it)| it != '\u{200d}' && face(it) != own);
            let (run, after) = rest.split_at(change.map_or(rest.len(), |(at, _)| at));
            runs.push((run, own.is_some()));
            rest = after;
        }
        if is_reversed {
            runs[first..].reverse();
        }
    }
    runs
}

/// Puts a line's runs in their order from left to right, for a painter that knows each word's direction but not the
/// line's.
pub fn in_visual_order(words: &str) -> String {
    runs(words, false).into_iter().map(|(run, _)| run).collect()
}

struct FaceResolver;

impl FontResolver for FaceResolver {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey((font.weight() > 400).into()))
    }

    fn select_fallback(&self, letter: char, font: &Font, _: &[FontKey]) -> Option<FontKey> {
        fallback(letter, font.weight() > 400).map(|face| FontKey(face.key))
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        match key {
            0 | 1 => Some(FontData::new([REGULAR, BOLD][key as usize], 0)),
            _ => system().loaded.get(key as usize - 2).map(|(_, face)| FontData::new(face.file, face.index)),
        }
    }
}

/// Reads SVG that we wrote, and sets its text.
pub fn typeset(svg: &str) -> usvg::Tree {
    let resolvers = usvg::Resolvers { font: &FaceResolver, ..Default::default() };
    usvg::Tree::from_str(svg, &Default::default(), &resolvers).expect("we write valid SVG")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_run_from_right_to_left_are_put_in_their_order() {
        assert_eq!(in_visual_order("א ב overrules 一"), "ב א overrules 一");
        assert_eq!(runs("évite 一一 ça", false), [("évite ", false), ("一一", true), (" ça", false)]);
    }
}
