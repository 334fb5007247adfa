//! Brains to try in a built-in scene, besides its own.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::format::text::Source;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Shelved", deny_unknown_fields)]
pub struct ShelfEntry {
    pub scene: String,
    /// A built-in brain's name.
    pub brain: String,
    /// Whether it is there for how it fails.
    #[serde(default)]
    pub fails: bool,
    pub about: String,
}

impl ShelfEntry {
    pub fn all() -> &'static [Self] {
        static SHELF: LazyLock<Vec<ShelfEntry>> = LazyLock::new(|| {
            Source::built_in("shelf", include_str!("../../assets/shelf.ron")).parse().expect("the shelf is valid")
        });
        &SHELF
    }

    pub fn of(scene: &str) -> impl Iterator<Item = &'static Self> {
        Self::all().iter().filter(move |shelved| shelved.scene == scene)
    }
}
