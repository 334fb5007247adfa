//! Reading and editing RON text by path: field names, positions in lists and tuples, and the names of a list's items,
//! joined by dots, as in `layers.0.senses` or `layers.seek.hidden.1`. An edit leaves every other byte as it is.

mod node;
mod spacing;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;

use ron2::ast::{Expr, parse_document};

use self::tree::{bytes, descend, entries, fields, items, name, parent};
use super::suggest;

pub use self::node::{Node, interval, quoted};

/// Deeper than any of our files goes, and well short of the brackets that the parser will follow.
const MAX_DEPTH: usize = 32;

/// One of the changes below, to be made later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Puts a value at a path, as [`set`] does.
    Set(String, String),
    /// Takes away the value at a path, as [`remove`] does, but does nothing if that is left out.
    Remove(String),
    /// Adds a value to the list at a path, in this position, as [`insert`] does.
    Insert(String, usize, String),
    /// Exchanges two items of the list at a path, as [`swap`] does.
    Swap(String, usize, usize),
}

/// The text with all the edits made in order. A value that is not RON is refused, since it could swallow what follows.
pub fn apply(text: &str, edits: impl IntoIterator<Item = Edit>) -> Result<String, String> {
    edits.into_iter().try_fold(text.to_owned(), |text, edit| match edit {
        Edit::Set(_, value) if Node::parse(&format!("[{value}]")).is_none_or(|list| list.items.len() != 1) => {
            Err(format!("`{value}` is not one whole value; look at its brackets and quotes"))
        }
        Edit::Set(path, value) => set(&text, &path, &value),
        Edit::Remove(path) if get(&text, &path).is_none() => Ok(text),
        Edit::Remove(path) => remove(&text, &path),
        Edit::Insert(path, index, value) => insert(&text, &path, index, &value),
        Edit::Swap(path, one, other) => swap(&text, &path, one, other),
    })
}

/// The bytes of the value at `path`, or else of the nearest value around it that the text spells out.
pub fn find(text: &str, path: &str) -> Option<Range<usize>> {
    let document = parse_document(text).ok()?;
    Some(bytes(descend(document.value.as_ref()?, path).0))
}

/// The text of the value at `path`, unless it is left out.
pub fn get<'t>(text: &'t str, path: &str) -> Option<&'t str> {
    get_each(text, &[path])[0]
}

/// As [`get`] for each path, reading the text once.
pub fn get_each<'t>(text: &'t str, paths: &[&str]) -> Vec<Option<&'t str>> {
    let root = parse(text).ok();
    paths.iter().map(|path| Some(&text[bytes(exactly(root.as_ref()?, path).ok()?)])).collect()
}

/// The text with the RON `value` at `path`. Missing fields are added.
pub fn set(text: &str, path: &str, value: &str) -> Result<String, String> {
    path.split('.').all(|name| !name.is_empty()).ok_or("a path is names joined by dots, as in `rules.speed`")?;
    (path.split('.').count() <= MAX_DEPTH).ok_or_else(|| format!("a path has at most {MAX_DEPTH} names"))?;
    let root = parse(text)?;
    let (nearest, missing) = descend(&root, path);
    if missing.is_empty() {
        let Range { start, end } = bytes(nearest);
        Ok([&text[..start], &spacing::with_line_ends(text, value), &text[end..]].concat())
    } else if let Some(fields) = fields(nearest) {
        Ok(spacing::add(text, bytes(nearest), &entries(nearest), fields.len(), &nested_field(missing, value)?))
    } else {
        Err(dead_end(nearest, path, missing))
    }
}

/// The text without the field or list item at `path`. The comments around it stay.
pub fn remove(text: &str, path: &str) -> Result<String, String> {
    let root = parse(text)?;
    let value = exactly(&root, path)?;
    let entries = parent(&root, value).map_or_default(entries);
    let index = entries.iter().position(|entry| entry.bytes.end == bytes(value).end);
    Ok(spacing::take(text, &entries, index.ok_or(format!("`{path}` is neither a field nor an item of a list"))?))
}

/// The text with `value` as item `index` of the list at `path`. A list that is left out counts as empty.
pub fn insert(text: &str, path: &str, index: usize, value: &str) -> Result<String, String> {
    let root = parse(text)?;
    if index == 0 && exactly(&root, path).is_err() {
        return set(text, path, &format!("[{value}]"));
    }
    let list = list(&root, path)?;
    let entries = entries(list);
    (index <= entries.len()).ok_or_else(|| format!("`{path}` has only {} items", entries.len()))?;
    Ok(spacing::add(text, bytes(list), &entries, index, value))
}

/// The text with two items of the list at `path` exchanged. The comments between items stay where they are.
pub fn swap(text: &str, path: &str, one: usize, other: usize) -> Result<String, String> {
    let root = parse(text)?;
    let items = items(list(&root, path)?);
    let item = |index: usize| items.get(index).map(|item| bytes(item)).ok_or(format!("`{path}` has no item {index}"));
    let (first, second, mut edited) = (item(one.min(other))?, item(one.max(other))?, text.to_owned());
    edited.replace_range(second.clone(), &text[first.clone()]);
    edited.replace_range(first, &text[second]);
    Ok(edited)
}

fn parse(text: &str) -> Result<Expr<'_>, String> {
    parse_document(text).map_err(|error| error.to_string())?.value.ok_or("the file is empty".into())
}

fn exactly<'e, 't>(root: &'e Expr<'t>, path: &str) -> Result<&'e Expr<'t>, String> {
    match descend(root, path) {
        (value, "") => Ok(value),
        (nearest, _) if fields(nearest).is_some() => Err(format!("`{path}` is left out")),
        (nearest, missing) => Err(dead_end(nearest, path, missing)),
    }
}

fn list<'e, 't>(root: &'e Expr<'t>, path: &str) -> Result<&'e Expr<'t>, String> {
    Some(exactly(root, path)?).filter(|value| matches!(value, Expr::Seq(_))).ok_or(format!("`{path}` is not a list"))
}

/// Why the `missing` end of `path` is not in `nearest`, which has no fields.
fn dead_end(nearest: &Expr, path: &str, missing: &str) -> String {
    let (parent, key) = (path[..path.len() - missing.len()].trim_end_matches('.'), missing.split('.').next());
    let (key, items) = (key.unwrap_or_default(), items(nearest));
    let hint = match items.iter().filter_map(|item| name(item)).collect::<Vec<_>>() {
        _ if items.is_empty() => "set it as a whole".into(),
        names if names.is_empty() => format!("its items are numbered 0 to {}", items.len() - 1),
        names => suggest(key, names),
    };
    format!("there is no `{key}` in `{parent}`; {hint}")
}

/// `a.b` and `1` give `a: (b: 1)`.
fn nested_field(path: &str, value: &str) -> Result<String, String> {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let is_word = key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    // Numbers are words too, and so is `inf`.
    if !is_word || Node::parse(&format!("({key}: 0)")).is_none() {
        return Err(format!("`{key}` is not a field's name; a list that is left out must be set as a whole"));
    }
    Ok(if rest.is_empty() { format!("{key}: {value}") } else { format!("{key}: ({})", nested_field(rest, value)?) })
}
