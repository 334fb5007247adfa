//! Finding and setting values in RON text by path: field names, list positions and the names of a list's items,
//! joined by dots, as in `layers.0.senses` or `layers.seek.hidden`.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, parse_document};

use super::suggest;

/// The bytes of the value at `path`, or else of the nearest value around it that the text spells out.
pub fn find(text: &str, path: &str) -> Option<Range<usize>> {
    let document = parse_document(text).ok()?;
    Some(bytes(descend(document.value.as_ref()?, path).0))
}

/// The text with the RON `value` at `path`. Missing fields are added, and every other byte stays as it is.
pub fn set(text: &str, path: &str, value: &str) -> Result<String, String> {
    if path.split('.').any(str::is_empty) {
        return Err("a path is names joined by dots, as in `rules.speed`".into());
    }
    let document = parse_document(text).map_err(|error| error.to_string())?;
    let (nearest, missing) = descend(document.value.as_ref().ok_or("the file is empty")?, path);
    let mut edited = text.to_owned();
    if missing.is_empty() {
        edited.replace_range(bytes(nearest), value);
    } else if let Some(fields) = fields(nearest) {
        add_field(&mut edited, bytes(nearest).end - 1, fields.last(), &nested_field(missing, value)?);
    } else {
        let (parent, key) = (path[..path.len() - missing.len()].trim_end_matches('.'), missing.split('.').next());
        let (key, items) = (key.unwrap_or_default(), items(nearest));
        let hint = match items.iter().filter_map(|item| name(item)).collect::<Vec<_>>() {
            _ if items.is_empty() => "set it as a whole".into(),
            names if names.is_empty() => format!("its items are numbered 0 to {}", items.len() - 1),
            names => suggest(key, names),
        };
        return Err(format!("there is no `{key}` in `{parent}`; {hint}"));
    }
    Ok(edited)
}

/// The innermost value along `path`, and the part of the path that the text lacks.
fn descend<'e, 't, 'p>(value: &'e Expr<'t>, path: &'p str) -> (&'e Expr<'t>, &'p str) {
    // Names and map keys may hold dots themselves, so the longest that fits is taken.
    let step = |(key, child): (String, &'e Expr<'t>)| match path.strip_prefix(&key)? {
        "" => Some((child, "")),
        rest => Some((child, rest.strip_prefix('.')?)),
    };
    let next = children(value).into_iter().filter_map(step).min_by_key(|(_, rest)| rest.len());
    next.filter(|_| !path.is_empty()).map_or((value, path), |(child, rest)| descend(child, rest))
}

fn children<'e, 't>(value: &'e Expr<'t>) -> Vec<(String, &'e Expr<'t>)> {
    if let Expr::Map(map) = value {
        return map.entries.iter().filter_map(|entry| Some((string(&entry.key)?.into(), &entry.value))).collect();
    }
    let (fields, items) = (fields(value).unwrap_or_default(), items(value));
    let by_field = fields.iter().map(|field| (field.name.name.to_string(), &field.value));
    let by_position = items.iter().enumerate().map(|(index, &item)| (index.to_string(), item));
    let by_name = items.iter().filter_map(|&item| Some((name(item)?.into(), item)));
    by_field.chain(by_position).chain(by_name).collect()
}

/// None if the value cannot take a field.
fn fields<'e, 't>(value: &'e Expr<'t>) -> Option<&'e [StructField<'t>]> {
    match value {
        Expr::Unit(_) => Some(&[]),
        Expr::Tuple(tuple) => tuple.elements.is_empty().then_some(&[]),
        Expr::AnonStruct(anonymous) => Some(&anonymous.fields),
        Expr::Struct(named) => match named.body.as_ref()? {
            StructBody::Fields(body) => Some(&body.fields),
            StructBody::Tuple(body) => body.elements.is_empty().then_some(&[]),
        },
        _ => None,
    }
}

fn items<'e, 't>(value: &'e Expr<'t>) -> Vec<&'e Expr<'t>> {
    match value {
        Expr::Seq(list) => list.items.iter().map(|item| &item.expr).collect(),
        Expr::Tuple(tuple) => tuple.elements.iter().map(|element| &element.expr).collect(),
        Expr::Struct(named) => match &named.body {
            Some(StructBody::Tuple(body)) => body.elements.iter().map(|element| &element.expr).collect(),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

fn name<'e>(item: &'e Expr) -> Option<&'e str> {
    string(&fields(item)?.iter().find(|field| field.name.name == "name")?.value)
}

fn string<'e>(value: &'e Expr) -> Option<&'e str> {
    if let Expr::String(string) = value { Some(&string.value) } else { None }
}

fn bytes(value: &Expr) -> Range<usize> {
    value.span().start_offset..value.span().end_offset
}

/// `a.b` and `1` give `a: (b: 1)`.
fn nested_field(path: &str, value: &str) -> Result<String, String> {
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let is_word = key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if !is_word || key.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Err(format!("`{key}` is not a field's name; a list that is left out must be set as a whole"));
    }
    Ok(if rest.is_empty() { format!("{key}: {value}") } else { format!("{key}: ({})", nested_field(rest, value)?) })
}

/// Adds a field after the `last` before the bracket at `close`, on a line of its own if the bracket has one.
fn add_field(text: &mut String, close: usize, last: Option<&StructField>, field: &str) {
    let Some(last) = last else { return text.insert_str(close, field) };
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let (closing_line, last_end) = (line_start(close), bytes(&last.value).end);
    if !text[closing_line..close].trim().is_empty() {
        return text.insert_str(last_end, &format!(", {field}"));
    }
    let last_line = &text[line_start(last.name.span.start_offset)..];
    let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
    let newline = if text[..closing_line].ends_with("\r\n") { "\r\n" } else { "\n" };
    text.insert_str(closing_line, &format!("{indent}{field},{newline}"));
    if last.comma.is_none() {
        text.insert(last_end, ',');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENE: &str = "// Crème\nTanks(\n    goal: Waypoint(),\n    start: (),\n    \
        layers: [Network(name: \"a.b\"), Network(name: \"seek\", hidden: (3, 3))] // kept\n)\n";

    #[test]
    fn setting_changes_nothing_else() {
        for (path, before, after) in [
            ("layers.seek.hidden", "(3, 3)", "7"),
            ("layers.1.hidden.1", "(3, 3)", "(3, 7)"),
            ("layers.a.b.hidden", "\"a.b\"", "\"a.b\", hidden: 7"),
            ("goal.x", "Waypoint()", "Waypoint(x: 7)"),
            ("start.x", "start: ()", "start: (x: 7)"),
            ("rules.speed", "] // kept\n", "], // kept\n    rules: (speed: 7),\n"),
        ] {
            let (edited, windows) = (SCENE.replace(before, after), |text: &str| text.replace('\n', "\r\n"));
            assert_eq!(set(SCENE, path, "7").unwrap(), edited);
            assert_eq!(set(&windows(SCENE), path, "7").unwrap(), windows(&edited));
        }
    }

    #[test]
    fn a_path_that_leads_nowhere_says_why() {
        for (path, cause) in [
            ("layers.seak.hidden", "there is no `seak` in `layers`; did you mean `seek`?"),
            ("layers.seek.hidden.2", "numbered 0 to 1"),
            ("layers.seek.name.x", "set it as a whole"),
            ("enemies.0.x", "`0` is not a field's name"),
            ("rules..speed", "joined by dots"),
        ] {
            let error = set(SCENE, path, "7").unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
