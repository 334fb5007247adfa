//! Adding and removing entries in the manner of the text around them. No comment is ever removed.

use std::ops::Range;

use super::tree::Member;

/// `value` with the line ends of `text`.
pub fn with_line_ends(text: &str, value: &str) -> String {
    let is_windows = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    value.replace("\r\n", "\n").replace('\n', if is_windows { "\r\n" } else { "\n" })
}

/// Makes `new` the `index`th of the `entries` of the value at `whole`, on a line of its own if its neighbour has one.
pub fn add(text: &str, whole: Range<usize>, entries: &[Member], index: usize, new: &str) -> String {
    let (before, after, close) = (entries[..index].last(), entries.get(index), whole.end - 1);
    // After a name, only the last line is sure to be inside the brackets. Only lists are added to at the front.
    let inside = match text[whole.start..].starts_with(['(', '[']) {
        true => whole.start + 1,
        false => text[whole.clone()].rfind('\n').map_or(close, |at| whole.start + at),
    };
    let gap = before.map_or(inside, Member::end)..after.map_or(close, |after| after.bytes.start);
    let indent = match after.or(before) {
        Some(neighbour) => indent(text, neighbour.bytes.start).map(str::to_owned),
        None => indent(text, close).map(|outer| format!("{outer}{}", if outer.contains('\t') { "\t" } else { "    " })),
    };
    // The line's end might lie within a block comment.
    let line = text[gap.clone()].split_once('\n').filter(|(rest, _)| !rest.contains("/*"));
    let (at, addition) = match (indent.zip(line), before, after) {
        (Some((indent, (rest, _))), ..) => (gap.start + rest.len() + 1, format!("{indent}{new},\n")),
        (None, _, Some(after)) => (after.bytes.start, format!("{new}, ")),
        (None, Some(before), None) => (before.end(), format!(" {new}{}", before.comma.map_or("", |_| ","))),
        (None, None, None) => (close, new.into()),
    };
    let mut edited = text.to_owned();
    edited.insert_str(at, &with_line_ends(text, &addition));
    if let Some(before) = before.filter(|before| before.comma.is_none()) {
        edited.insert(before.bytes.end, ',');
    }
    edited
}

/// Removes an entry with its comma, and its line if nothing else is on it.
pub fn take(text: &str, entries: &[Member], index: usize) -> String {
    let (entry, mut edited) = (&entries[index], text.to_owned());
    let Range { mut start, mut end } = entry.bytes;
    match entry.comma {
        Some(comma) if text[end..comma].trim().is_empty() => end = comma + 1,
        Some(comma) => _ = edited.remove(comma),
        None => {}
    }
    let rest = edited[end..].trim_start_matches([' ', '\t']);
    let (next, line_end) = (edited.len() - rest.len(), ["\n", "\r\n"].into_iter().find(|end| rest.starts_with(end)));
    let is_last = index + 1 == entries.len();
    let previous_comma = entries[..index].last().and_then(|before| before.comma);
    match (indent(text, start), line_end) {
        (Some(indent), Some(line_end)) => (start, end) = (start - indent.len(), next + line_end.len()),
        (None, _) if line_end.is_some() || is_last => {
            start = text[..start].trim_end_matches([' ', '\t']).len();
            start -= usize::from(entry.comma.is_none() && previous_comma == Some(start - 1));
        }
        _ => end = next,
    }
    edited.replace_range(start..end, "");
    edited
}

/// The blanks before `at`, if nothing else precedes it on its line.
fn indent(text: &str, at: usize) -> Option<&str> {
    let (_, before) = text[..at].rsplit_once('\n')?;
    before.trim().is_empty().then_some(before)
}
