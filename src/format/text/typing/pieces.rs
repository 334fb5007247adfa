//! Telling code from quotes and comments, in text that need not parse.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Code,
    /// With its quotes.
    Quoted,
    Comment,
}

pub fn is_curly_quote(letter: char) -> bool {
    matches!(letter, '“' | '”' | '„' | '‟' | '«' | '»' | '＂')
}

/// The whole text, in order.
pub fn pieces(text: &str) -> impl Iterator<Item = (Range<usize>, Piece)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = Some(&text[start..]).filter(|rest| !rest.is_empty())?;
        let (length, piece) = enclosed(rest).unwrap_or_else(|| {
            let mut starts = rest.char_indices().map(|(at, _)| at);
            (starts.find(|&at| enclosed(&rest[at..]).is_some()).unwrap_or(rest.len()), Piece::Code)
        });
        start += length;
        Some((start - length..start, piece))
    })
}

/// The length of the quotation or comment that `text` starts with. One that is never closed runs to the end.
fn enclosed(text: &str) -> Option<(usize, Piece)> {
    let (length, piece) = match text.chars().next()? {
        '/' if text.starts_with("//") => (text.find('\n'), Piece::Comment),
        '/' if text.starts_with("/*") => (block_comment(text), Piece::Comment),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => (raw_string(text), Piece::Quoted),
        '"' => (string(text, |letter| letter == '"'), Piece::Quoted),
        quote if is_curly_quote(quote) => {
            (string(text, |letter| letter == '"' || is_curly_quote(letter)), Piece::Quoted)
        }
        _ => return None,
    };
    Some((length.unwrap_or(text.len()), piece))
}

fn string(text: &str, closes: fn(char) -> bool) -> Option<usize> {
    let mut letters = text.char_indices().skip(1);
    loop {
        match letters.next()? {
            (_, '\\') => _ = letters.next(),
            (at, letter) if closes(letter) => return Some(at + letter.len_utf8()),
            _ => {}
        }
    }
}

fn raw_string(text: &str) -> Option<usize> {
    let (hashes, inside) = text[1..].split_once('"')?;
    inside.split_once(&format!("\"{hashes}")).map(|(_, after)| text.len() - after.len())
}

/// These nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
