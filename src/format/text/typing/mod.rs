//! RON as people type and paste it: what can be read as it was meant, and advice on what cannot.

mod numbers;
mod pasted;
mod pieces;

use std::ops::Range;

pub use self::numbers::split_number;
pub(super) use self::numbers::{WholeNumbers, not_whole};
pub(super) use self::pasted::{describe, is_pasted, plain};
use self::pieces::{Piece, is_curly_quote, pieces};

pub(super) const BACKSLASH: &str =
    "write `/` between folders, on Windows too, since a backslash in quotes starts an escape";

/// What may be a typing mistake. It is one if the text reads further with it mended.
pub(super) struct Typo {
    pub bytes: Range<usize>,
    /// The correction, which is as long as the bytes that it replaces.
    pub mended: String,
    pub advice: String,
}

/// The possible typos that start no later than `end`, the last first.
pub(super) fn typos(text: &str, end: usize) -> impl Iterator<Item = Typo> {
    let before = Vec::from_iter(pieces(text).take_while(|(bytes, _)| bytes.start <= end));
    before.into_iter().rev().flat_map(move |(bytes, piece)| {
        let typos = match piece {
            Piece::Code => numbers::typos(text, bytes),
            Piece::Quoted => typos_in_quotes(&text[bytes.clone()], bytes.start),
            Piece::Comment => Vec::new(),
        };
        typos.into_iter().rev().filter(move |typo| typo.bytes.start <= end)
    })
}

fn typos_in_quotes(quoted: &str, start: usize) -> Vec<Typo> {
    let backslashes = quoted.find('\\').map(|at| Typo {
        bytes: start + at..start + quoted.len(),
        mended: quoted[at..].replace('\\', "/"),
        advice: BACKSLASH.into(),
    });
    let curly = quoted.char_indices().find(|&(_, letter)| is_curly_quote(letter)).map(|(at, quote)| Typo {
        bytes: start + at..start + at + quote.len_utf8(),
        mended: format!("{:1$}", '"', quote.len_utf8()),
        advice: format!("{} does not end the text; type a straight one", describe(quote)),
    });
    backslashes.into_iter().chain(curly).collect()
}
