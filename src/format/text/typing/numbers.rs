//! Numbers as other programs and other countries write them.

use std::ops::Range;

use super::Typo;
use super::pieces::{Piece, pieces};

/// Below this, an `f64` holds every whole number.
const EXACT: f64 = (1_u64 << 53) as f64;

/// The words in some bytes of code that start like numbers.
fn numbers(text: &str, code: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && !"_.+-".contains(letter);
    let words = text[code.clone()].split_inclusive(ends_a_word).scan(code.start, move |start, word| {
        *start += word.len();
        Some(*start - word.len()..*start - word.len() + word.trim_end_matches(ends_a_word).len())
    });
    words.filter(|word| text[word.clone()].trim_start_matches(['-', '+']).starts_with(|it: char| it.is_ascii_digit()))
}

fn all_numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    pieces(text).filter(|(_, piece)| *piece == Piece::Code).flat_map(|(code, _)| numbers(text, code))
}

/// Whether these could be a number's thousands, such as `1` and `200`.
fn are_thousands(groups: &[&str]) -> bool {
    let is_digits = |group: &str, lengths: Range<usize>| {
        lengths.contains(&group.len()) && group.bytes().all(|it| it.is_ascii_digit())
    };
    let Some((first, rest @ [_, ..])) = groups.split_first() else { return false };
    is_digits(first.trim_start_matches('-'), 1..4)
        && !first.trim_start_matches('-').starts_with('0')
        && rest.iter().all(|group| is_digits(group.split('.').next().unwrap_or_default(), 3..4))
}

/// Text in which `500.0` and `5e2` are `500`, which reads as a number of any type.
pub struct WholeNumbers {
    pub text: String,
    /// Where each rewritten number ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

impl WholeNumbers {
    /// None if that changes nothing.
    pub fn of(original: &str) -> Option<Self> {
        let (mut text, mut ends, mut copied) = (String::new(), Vec::new(), 0);
        for bytes in all_numbers(original) {
            let number = &original[bytes.clone()];
            let value = number.replace('_', "").parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < EXACT);
            // Much of the world means a hundred thousand by `100.000`.
            let is_clear = number.contains(['.', 'e', 'E']) && !are_thousands(&Vec::from_iter(number.split('.')));
            if let Some(value) = value.filter(|_| is_clear) {
                text += &format!("{}{value}", &original[copied..bytes.start]);
                copied = bytes.end;
                ends.push((text.len(), copied));
            }
        }
        (copied > 0).then(|| Self { text: text + &original[copied..], ends })
    }

    /// Where a place in this text is in the original.
    pub fn original(&self, offset: usize) -> usize {
        let next = self.ends.partition_point(|&(end, _)| end <= offset);
        let (end, original) = next.checked_sub(1).map_or((0, 0), |last| self.ends[last]);
        (original + offset - end).min(self.ends.get(next).map_or(usize::MAX, |next| next.1))
    }
}

/// The number whose point the parser stopped at, since it wanted a whole one, and what to say of it.
pub fn not_whole(text: &str, stop: usize) -> Option<(Range<usize>, String)> {
    let bytes = all_numbers(text).find(|number| number.contains(&stop)).filter(|it| it.start < stop)?;
    let groups = Vec::from_iter(text[bytes.clone()].split('.'));
    let advice = match are_thousands(&groups) {
        true => format!("a point does not mark thousands; for {}, leave it out", groups.concat()),
        false => "this must be a whole number".into(),
    };
    (text[stop..].starts_with('.') && (groups.len() == 2 || are_thousands(&groups))).then_some((bytes, advice))
}

/// Numbers that are joined by single commas or spaces.
pub fn typos(text: &str, code: Range<usize>) -> Vec<Typo> {
    let numbers = Vec::from_iter(numbers(text, code));
    let runs = numbers.chunk_by(|a, b| [",", " "].contains(&&text[a.end..b.start]));
    let typo = |run: &[Range<usize>]| {
        let bytes = run[0].start..run[run.len() - 1].end;
        let written = &text[bytes.clone()];
        let mark = if written.contains(',') { "a comma" } else { "a space" };
        let advice = format!("{mark} ends the number; write {}", meanings(written)?);
        Some(Typo { mended: written.replace([',', ' ', '.'], "_"), bytes, advice })
    };
    runs.filter_map(typo).collect()
}

/// The one number that `2,5`, `100,000` or `100 000` may be meant as, or the two.
fn meanings(written: &str) -> Option<String> {
    let groups = Vec::from_iter(written.split([',', ' ']));
    let is_decimal = written.contains(',') && !written.contains('.') && groups.len() == 2 && groups[1] != "000";
    let decimal = Some(groups.join(".")).filter(|number| is_decimal && number.parse::<f64>().is_ok());
    let meanings = Vec::from_iter(are_thousands(&groups).then(|| groups.concat()).into_iter().chain(decimal));
    (!meanings.is_empty()).then_some(meanings.join(" or "))
}

/// The question to ask if some of a list's values may well be one number with commas in it. They are told
/// by a comma with no space among commas that have one, or by a group such as `000`.
pub fn split_number(list: &str) -> Option<String> {
    // Within brackets of their own, numbers have a count that is checked.
    let (mut depth, mut counted) = (0, 0);
    let numbers = Vec::from_iter(all_numbers(list).filter(|number| {
        let gap = &list[std::mem::replace(&mut counted, number.end)..number.start];
        depth += gap.matches(['(', '[']).count() as isize - gap.matches([')', ']']).count() as isize;
        depth == 1
    }));
    let runs = Vec::from_iter(numbers.chunk_by(|a, b| &list[a.end..b.start] == ","));
    runs.iter().find_map(|run| {
        let written = &list[run[0].start..run[run.len() - 1].end];
        let is_padded = |group: &str| group.len() > 1 && group.starts_with('0') && !group.starts_with("0.");
        let meant = match meanings(written) {
            Some(meant) if runs.len() > 1 || written.split(',').any(is_padded) => meant,
            None if written.split(',').skip(1).any(is_padded) => "it with no commas inside".into(),
            _ => return None,
        };
        Some(format!("is `{written}` one number? If so, write {meant}; if not, put a space after each comma"))
    })
}
