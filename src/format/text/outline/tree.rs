//! Walking a parsed file.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField};
use ron2::error::Span;

/// The innermost value along `path`, and the part of the path that the text lacks.
pub fn descend<'e, 't, 'p>(value: &'e Expr<'t>, path: &'p str) -> (&'e Expr<'t>, &'p str) {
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
pub fn fields<'e, 't>(value: &'e Expr<'t>) -> Option<&'e [StructField<'t>]> {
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

pub fn items<'e, 't>(value: &'e Expr<'t>) -> Vec<&'e Expr<'t>> {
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

pub fn name<'e>(item: &'e Expr) -> Option<&'e str> {
    string(&fields(item)?.iter().find(|field| field.name.name == "name")?.value)
}

fn string<'e>(value: &'e Expr) -> Option<&'e str> {
    if let Expr::String(string) = value { Some(&string.value) } else { None }
}

pub fn bytes(value: &Expr) -> Range<usize> {
    value.span().start_offset..value.span().end_offset
}

/// A list's item or a field, as bytes of the text.
pub struct Member {
    /// From a field's name to the end of its value.
    pub bytes: Range<usize>,
    pub comma: Option<usize>,
}

impl Member {
    /// Just after its comma, if it has one.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.bytes.end, |comma| comma + 1)
    }
}

/// What can be added to a value or taken from it. A tuple's elements cannot.
pub fn entries(value: &Expr) -> Vec<Member> {
    let entry = |start, value, comma: Option<Span>| Member {
        bytes: start..bytes(value).end,
        comma: comma.map(|comma| comma.start_offset),
    };
    match value {
        Expr::Seq(list) => list.items.iter().map(|it| entry(bytes(&it.expr).start, &it.expr, it.comma)).collect(),
        Expr::Map(map) => map.entries.iter().map(|it| entry(bytes(&it.key).start, &it.value, it.comma)).collect(),
        _ => (fields(value).unwrap_or_default().iter())
            .map(|it| entry(it.name.span.start_offset, &it.value, it.comma))
            .collect(),
    }
}

/// The value within `root` that holds `child` directly.
pub fn parent<'e, 't>(root: &'e Expr<'t>, child: &Expr) -> Option<&'e Expr<'t>> {
    let (_, next) = children(root).into_iter().find(|(_, next)| bytes(next).contains(&bytes(child).start))?;
    if bytes(next) == bytes(child) { Some(root) } else { parent(next, child) }
}
