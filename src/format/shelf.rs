//! Brains to try in a built-in scene, besides its own.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::format::text::Source;

/// A built-in brain that the shelf offers for a built-in scene.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Shelved", deny_unknown_fields)]
pub struct ShelfEntry {
    /// The name of the scene to try it in.
    pub scene: String,
    /// The name of the built-in brain to try.
    pub brain: String,
    /// Whether it is clearly worse than the scene's own brain, and is offered to show why.
    #[serde(default)]
    pub fails: bool,
    /// A sentence on what to look for when it plays.
    pub about: String,
}

impl ShelfEntry {
    /// The entries for every scene, in the order in which they are shown.
    pub fn all() -> &'static [Self] {
        static SHELF: LazyLock<Vec<ShelfEntry>> = LazyLock::new(|| {
            Source::built_in("shelf", include_str!("../../assets/shelf.ron")).parse().expect("the shelf is valid")
        });
        &SHELF
    }

    /// The entries for the built-in scene of this name.
    pub fn of(scene: &str) -> impl Iterator<Item = &'static Self> {
        Self::all().iter().filter(move |shelved| shelved.scene == scene)
    }
}
