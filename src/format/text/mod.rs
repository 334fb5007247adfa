//! Reading and writing users' files, with errors that point at the place.

mod encoding;
mod field_error;
pub mod outline;
mod printable;
mod problem;
mod source;
mod typing;
mod version;

pub use encoding::Encoding;
pub(super) use field_error::ensure_all_within;
pub use field_error::{FieldError, each, ensure, ensure_at_most, ensure_within, suggest};
pub use printable::{controls_terminal, printable};
pub use problem::Problem;
pub use source::{MAX_MEGABYTES, Source};
pub use typing::split_number;
pub use version::Version;

/// Writes a value as the text of a file. What is nested deeper than `depth` stays on one line.
pub fn to_ron(value: &impl serde::Serialize, depth: usize) -> String {
    write(value, depth, true)
}

/// As [`to_ron`], with no escapes in strings, so that a text of many lines can still be read and edited.
pub fn to_ron_verbatim(value: &impl serde::Serialize, depth: usize) -> String {
    write(value, depth, false)
}

fn write(value: &impl serde::Serialize, depth: usize, escapes: bool) -> String {
    let layout =
        ron::ser::PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n").escape_strings(escapes);
    dialect().to_string_pretty(value, layout).expect("our types have a RON form") + "\n"
}

/// The dialect of all our files: `Some(…)` and doubled brackets are left out.
fn dialect() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
