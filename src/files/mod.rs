//! Reading and writing users' files, with errors that point at the place.

mod claim;
mod encoding;
mod flaw;
mod neighbours;
pub mod outline;
mod pending;
mod problem;
mod source;
pub mod table;
mod typing;
mod version;
mod write;

pub use claim::{Claim, takes_lock};
pub use encoding::Encoding;
pub use flaw::{Flaw, each, ensure, ensure_at_most, ensure_within, suggest};
pub use neighbours::{add_brain_beside, from_home, named_from};
pub use problem::Problem;
pub use source::{MAX_MEGABYTES, Source};
pub use typing::split_number;
pub use version::Version;
pub use write::{refresh, replace, replace_with, slug, to_ron, try_writing};

/// The dialect of all our files: `Some(…)` and doubled brackets are left out.
fn dialect() -> ron::Options {
    use ron::extensions::Extensions;
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
