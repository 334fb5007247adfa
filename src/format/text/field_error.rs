//! Errors for wrong values in a file that parses, and the checks that make them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::typing;

/// A wrong value, named by its path, such as `enemies.1.x`. [`Source::locate`](super::Source::locate) finds its line.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    /// Field names and list positions, joined by dots. It is empty for the value as a whole.
    pub path: String,
    /// What is wrong, in words for the file's author.
    pub cause: String,
}

impl FieldError {
    /// An error at `path`, which starts from the value that is being checked.
    pub fn new(path: impl Display, cause: impl Display) -> Self {
        Self { path: path.to_string(), cause: cause.to_string() }
    }

    /// The same error, as seen from the value that contains it.
    pub fn inside(self, parent: impl Display) -> Self {
        Self { path: format!("{parent}.{}", self.path), ..self }
    }
}

/// Fails with this path and cause, unless the condition holds.
pub fn ensure(holds: bool, path: impl Display, cause: impl Display) -> Result<(), FieldError> {
    holds.ok_or_else(|| FieldError::new(path, cause))
}

/// Refuses a field's value that is outside the range, as NaN always is.
pub fn ensure_within<T: PartialOrd + Display>(
    field: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), FieldError> {
    let cause = format_args!("`{field}` must be from {} to {}, and is {value}", range.start(), range.end());
    ensure(range.contains(&value), field, cause)
}

/// Calls [`ensure_within`] for each variable in turn. A variable has the name of its field in the file.
macro_rules! ensure_all_within {
    ([$($field:ident),+], $range:expr) => {
        Ok(())$(.and($crate::format::text::ensure_within(stringify!($field), $field, $range)))+
    };
}
pub(crate) use ensure_all_within;

/// Refuses a list that is longer than `limit`. `field` is its name, and a plural.
pub fn ensure_at_most<T>(field: &str, items: &[T], limit: usize) -> Result<(), FieldError> {
    ensure(items.len() <= limit, field, format_args!("there are {} {field}, and the limit is {limit}", items.len()))
}

/// Validates the items of a list, placing any error inside its item.
pub fn each<T, U>(
    field: &str,
    items: impl IntoIterator<Item = T>,
    mut validate: impl FnMut(T) -> Result<U, FieldError>,
) -> Result<Vec<U>, FieldError> {
    let located = |(index, item)| validate(item).map_err(|error| error.inside(format_args!("{field}.{index}")));
    items.into_iter().enumerate().map(located).collect()
}

/// "did you mean `x`?" for a near miss, and otherwise the names that would do.
pub fn suggest<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&found.to_lowercase(), &name.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let near_miss = nearest.filter(|nearest| likeness(nearest) > 0.8);
    // The two names may look just alike.
    let is_odd = |&it: &char| near_miss.map_or(typing::is_pasted(it), |near| !it.is_ascii() && !near.contains(it));
    let odd = found.chars().find(is_odd).map_or_default(|odd| format!("it has {}; ", typing::describe(odd)));
    match (near_miss, nearest) {
        (Some(near), _) => format!("{odd}did you mean `{near}`?"),
        (None, Some(_)) => format!("{odd}expected one of `{}`", known.join("`, `")),
        (None, None) => "none is expected here".into(),
    }
}
