//! The characters that slides, word processors and PDFs put in the place of plain ones.

use super::pieces::{Piece, is_curly_quote, pieces};

/// The plain text that a character stands for, and what it is called.
fn look_alike(letter: char) -> Option<(String, &'static str)> {
    let (plain, name) = match letter {
        _ if letter.is_ascii() => return None,
        _ if is_curly_quote(letter) => ("\"", "a curly quote"),
        '‘' | '’' => ("'", "a curly quote"),
        '\u{a0}' | '\u{202f}' => (" ", "a no-break space"),
        _ if letter.is_whitespace() => (" ", "a special space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("", "an invisible character"),
        '\u{2212}' => ("-", "a true minus"),
        '\u{2010}'..='\u{2015}' => ("-", "a dash"),
        '…' => ("...", "an ellipsis"),
        'ﬀ'..='ﬄ' => (["ff", "fi", "fl", "ffi", "ffl"][letter as usize - 'ﬀ' as usize], "a ligature"),
        '！'..='～' => return Some((char::from_u32(letter as u32 - 0xfee0)?.into(), "a full-width character")),
        _ => return None,
    };
    Some((plain.into(), name))
}

pub fn is_pasted(letter: char) -> bool {
    look_alike(letter).is_some()
}

/// Names a character that the eye may not tell from another.
pub fn describe(letter: char) -> String {
    let name = look_alike(letter).map_or_else(|| format!("the character {letter:?}"), |(_, name)| name.into());
    format!("{name} (U+{:04X})", u32::from(letter))
}

/// The text with plain characters for the look-alikes. What is inside quotes and comments stays as it is.
pub fn plain(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    for (bytes, piece) in pieces(&text) {
        let part = &text[bytes];
        for (at, letter) in part.char_indices() {
            let is_at_an_end = at == 0 || at + letter.len_utf8() == part.len();
            let is_syntax = piece == Piece::Code || piece == Piece::Quoted && is_at_an_end;
            match look_alike(letter).filter(|_| is_syntax) {
                Some((meant, _)) => plain += &meant,
                None => plain.push(letter),
            }
        }
    }
    plain
}
