//! RON text as a plain tree, for editors that must show a file whether or not it makes sense yet.

use ron2::ast::{Expr, parse_document};

use super::tree::{bytes, fields, items};

/// One value of a RON text, with the values inside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// The value's text, as the file spells it.
    pub raw: String,
    /// A string's contents, or the name before a bracket, or a bare word.
    pub word: String,
    /// A struct's fields with their names, in the order written.
    pub fields: Vec<(String, Node)>,
    /// The items of a list or a tuple.
    pub items: Vec<Node>,
}

impl Node {
    /// Reads a whole text, unless it is not RON.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self::of(parse_document(text).ok()?.value.as_ref()?, text))
    }

    fn of(value: &Expr, text: &str) -> Self {
        let raw = text[bytes(value)].to_owned();
        let word = match value {
            Expr::Option(option) if let Some(inner) = &option.value => return Self::of(&inner.expr, text),
            Expr::String(string) => string.value.clone(),
            Expr::Struct(named) => named.name.name.to_string(),
            _ => String::new(),
        };
        let fields = fields(value).unwrap_or_default().iter();
        Self {
            raw,
            word,
            fields: fields.map(|field| (field.name.name.to_string(), Self::of(&field.value, text))).collect(),
            items: items(value).into_iter().map(|item| Self::of(item, text)).collect(),
        }
    }

    /// By field names and list positions, joined by dots. A field that is written as `None` is not there.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| match key.parse::<usize>() {
            Ok(index) => node.items.get(index),
            Err(_) => {
                node.fields.iter().find(|(name, value)| name == key && value.raw != "None").map(|(_, value)| value)
            }
        })
    }

    /// The items of the list at `path`; none if it is left out.
    pub fn list(&self, path: &str) -> &[Self] {
        self.get(path).map_or(&[], |list| &list.items)
    }

    /// Its value, if it is a number.
    pub fn number(&self) -> Option<f64> {
        ron::from_str(&self.raw).ok()
    }

    /// `(low, high)`, or one number for both.
    pub fn interval(&self) -> Option<[f64; 2]> {
        match self.items.as_slice() {
            [low, high] => Some([low.number()?, high.number()?]),
            _ => self.number().map(|both| [both; 2]),
        }
    }
}

/// Text as a RON string.
pub fn quoted(text: &str) -> String {
    crate::format::text::to_ron(&text, 0).trim_end().into()
}

/// An interval as a file writes it.
pub fn interval([low, high]: [f64; 2]) -> String {
    if low == high { low.to_string() } else { format!("({low}, {high})") }
}
