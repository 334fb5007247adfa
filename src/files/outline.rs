//! Finding values in RON text by path: field names and list positions joined by dots, as in `layers.0.senses`.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement};

/// The bytes of the value at `path`, or else of the nearest value around it that the text spells out.
pub fn find(text: &str, path: &str) -> Option<Range<usize>> {
    let document = ron2::ast::parse_document(text).ok()?;
    let mut value = document.value.as_ref()?;
    for key in path.split('.') {
        match child(value, key) {
            Some(inner) => value = inner,
            None => break,
        }
    }
    Some(value.span().start_offset..value.span().end_offset)
}

fn child<'e, 't>(value: &'e Expr<'t>, key: &str) -> Option<&'e Expr<'t>> {
    let field = |fields: &'e [StructField<'t>]| Some(&fields.iter().find(|field| field.name.name == key)?.value);
    let element = |elements: &'e [TupleElement<'t>]| Some(&elements.get(key.parse::<usize>().ok()?)?.expr);
    match value {
        Expr::AnonStruct(anonymous) => field(&anonymous.fields),
        Expr::Struct(named) => match named.body.as_ref()? {
            StructBody::Fields(body) => field(&body.fields),
            StructBody::Tuple(body) => element(&body.elements),
        },
        Expr::Tuple(tuple) => element(&tuple.elements),
        Expr::Seq(list) => Some(&list.items.get(key.parse::<usize>().ok()?)?.expr),
        _ => None,
    }
}
