//! Most changes to a file's bytes only break its syntax. These keep it, and so reach validation and play.

use std::ops::Range;

const NUMBERS: &str = "0 1 2 3 5 16 17 32 33 64 100 255 256 1000 10000 65535 100000 4294967295 18446744073709551615 \
                       -1 0.0 0.001 0.5 1.0 1e-40 1e30 -1e30 inf NaN";

/// Gives the new size, as libFuzzer asks.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    match change(&data[..size], seed as usize).filter(|new| new.len() <= most) {
        Some(new) => {
            data[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn change(text: &[u8], mut dice: usize) -> Option<Vec<u8>> {
    let mut roll = |sides: usize| {
        let side = dice.checked_rem(sides)?;
        dice /= sides;
        Some(side)
    };
    let (kind, words) = (roll(6)?, words(text));
    let mut pick = |suits: fn(&u8) -> bool| {
        let suited: Vec<_> = words.iter().filter(|word| suits(&text[word.start])).collect();
        Some(suited[roll(suited.len())?].clone())
    };
    let (old, new) = match kind {
        0 | 1 => {
            let (old, numbers) = (pick(u8::is_ascii_digit)?, Vec::from_iter(NUMBERS.split(' ')));
            (old, numbers[roll(numbers.len())?].as_bytes())
        }
        2 => (pick(u8::is_ascii_uppercase)?, &text[pick(u8::is_ascii_uppercase)?]),
        3 => (entry(text, pick(u8::is_ascii_alphanumeric)?.start), &[][..]),
        _ => return None,
    };
    Some([&text[..old.start], new, &text[old.end..]].concat())
}

/// Names and numbers.
fn words(text: &[u8]) -> Vec<Range<usize>> {
    let pieces = text.split(|byte| !byte.is_ascii_alphanumeric() && !b"._".contains(byte));
    let places = pieces.scan(0, |next, piece| {
        let start = std::mem::replace(next, *next + piece.len() + 1);
        Some(start..start + piece.len())
    });
    places.filter(|place| !place.is_empty()).collect()
}

/// From `start` to the end of its field or item.
fn entry(text: &[u8], start: usize) -> Range<usize> {
    let mut depth = 0;
    let end = (start..text.len()).find(|&at| {
        depth += i32::from(b"([{".contains(&text[at])) - i32::from(b")]}".contains(&text[at]));
        depth < 0 || depth == 0 && text[at] == b','
    });
    start..end.map_or(text.len(), |at| at + usize::from(text[at] == b','))
}
