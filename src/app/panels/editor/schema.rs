//! What the inspector shows for each field of a scene. The forms themselves are data, in `assets/forms`.

use std::sync::LazyLock;

use serde::Deserialize;

/// The form of a tank scene.
pub static TANKS: LazyLock<Vec<Field>> = LazyLock::new(|| form(include_str!("../../../../assets/forms/tanks.ron")));
/// The form of an animat scene.
pub static ANIMATS: LazyLock<Vec<Field>> = LazyLock::new(|| form(include_str!("../../../../assets/forms/animats.ron")));

/// One row or section of a form.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Field {
    /// The field's name in the scene's text.
    pub key: String,
    /// Which input it has.
    pub kind: Kind,
    /// Its default, as RON. It is empty where there is none, or where that depends on other fields.
    pub default: String,
    /// A required field has no button that leaves it out.
    pub required: bool,
    /// What it means, for its tooltip.
    pub hint: String,
}

/// The kinds of value that a field can hold, each of which has its own input.
#[derive(Debug, Default, Deserialize)]
pub enum Kind {
    /// A whole number.
    Whole,
    /// Any number, which dragging changes by this much a pixel.
    Number(f64),
    /// A number, or a range from which one is drawn in each game.
    Interval,
    /// Two whole numbers.
    Pair,
    /// An x and a y.
    Point,
    /// True or false.
    Flag,
    /// A line of text, which is quoted for the user.
    Text,
    /// Anything else, typed as RON.
    #[default]
    Ron,
    /// Text, with some names to pick from.
    Name(Vec<String>),
    /// A list of texts, typed with commas between them.
    Names,
    /// One of these words.
    Choice(Vec<String>),
    /// A list of any of these words.
    Several(Vec<String>),
    /// A struct with these fields.
    Group(Vec<Field>),
    /// An enum, with each variant's shortest text and its fields.
    Variants(Vec<(String, Vec<Field>)>),
    /// A list, whose items can be added, removed and reordered.
    List {
        /// The label and the text of each item that can be added.
        new: Vec<(String, String)>,
        /// What each item is.
        item: Box<Kind>,
    },
}

fn form(text: &str) -> Vec<Field> {
    ron::from_str(text).expect("the forms are valid")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::text::{Source, outline};
    use crate::format::{Document, Scene};

    /// Fields that are painted on the canvas, or that only brains have.
    const ELSEWHERE: [&str; 3] = ["version", "map", "weights"];

    fn parsed(text: &str) -> Result<(), String> {
        Source::built_in("form", text).parse::<Document>().map(drop).map_err(|problem| problem.cause)
    }

    fn meaning(text: &str) -> Option<String> {
        Scene::from_source(&Source::built_in("form", text)).ok().map(|scene| format!("{scene:?}"))
    }

    fn check_fields(text: &str, prefix: &str, fields: &[Field]) {
        let refusal = parsed(&outline::set(text, &format!("{prefix}qqq"), "1").unwrap()).unwrap_err();
        let real = refusal.split('`').skip(3).step_by(2);
        assert!(real.clone().count() >= fields.len(), "{prefix}: {refusal}");
        for key in real.filter(|key| !ELSEWHERE.contains(key)) {
            assert!(fields.iter().any(|field| field.key == key), "the form lacks {prefix}{key}");
        }
        for field in fields {
            let path = format!("{prefix}{}", field.key);
            if !field.default.is_empty() && outline::get(text, &path).is_none() {
                let parent = prefix.trim_end_matches('.');
                let is_spelt = parent.is_empty() || outline::get(text, parent).is_some();
                let without = if is_spelt { text.into() } else { outline::set(text, parent, "()").unwrap() };
                let with = outline::set(text, &path, &field.default).unwrap();
                assert!(meaning(&with) == meaning(&without), "the default of {path}");
            }
            check_kind(text, &path, &field.kind);
        }
    }

    fn check_kind(text: &str, path: &str, kind: &Kind) {
        let set = |value: &str| outline::set(text, path, value).unwrap();
        match kind {
            Kind::Group(fields) => check_fields(text, &format!("{path}."), fields),
            Kind::Choice(words) => words.iter().for_each(|word| parsed(&set(word)).unwrap()),
            Kind::Several(words) => parsed(&set(&format!("[{}]", words.join(", ")))).unwrap(),
            Kind::List { new, item } => {
                for (_, template) in new {
                    let text = set(&format!("[{template}]"));
                    parsed(&text).unwrap();
                    check_kind(&text, &format!("{path}.0"), item);
                }
            }
            Kind::Variants(variants) => {
                for (template, fields) in variants.iter().filter(|(_, fields)| !fields.is_empty()) {
                    match outline::get(text, path) {
                        None => check_fields(&set(template), &format!("{path}."), fields),
                        Some(item) if item.starts_with(template.trim_end_matches(')')) => {
                            check_fields(text, &format!("{path}."), fields)
                        }
                        Some(_) => {}
                    }
                }
            }
            _ => {}
        }
    }

    #[test]
    fn the_forms_reach_every_field_and_show_its_real_default() {
        check_fields("Tanks()", "", &TANKS);
        check_fields("Animats()", "", &ANIMATS);
    }
}
