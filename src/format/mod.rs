//! Turns the text of scenes, brains, lessons and experiments into the validated types that the worlds run on, and
//! edits that text with its comments kept. Files are found through a [`Store`], so nothing here touches a disk.

mod agents;
mod animats;
mod built_in;
mod bundle;
mod checkpoint;
mod counterparts;
mod document;
mod draft;
pub mod experiment;
mod folder;
pub mod lesson;
pub mod link;
mod maze;
mod migration;
pub mod references;
mod shelf;
pub mod table;
mod tanks;
pub mod text;

pub use agents::warnings;
pub use animats::{AnimatBrain, AnimatOrigin, AnimatScene, AnimatTraining};
pub use built_in::{BUILT_IN_EXPERIMENTS, BUILT_INS, BuiltIn, LESSONS, find_brain, find_openable, find_original};
pub use bundle::{Bookmark, Bundle, BundledFiles};
pub use checkpoint::{Checkpoint, Resumable};
pub use document::{Document, check};
pub use draft::{Draft, FileChange};
pub use folder::{Folder, Store};
pub use link::find_linked;
pub use maze::{is_maze, open_maze, read_maze};
pub use shelf::ShelfEntry;
pub use tanks::{TankBrain, TankOrigin, TankScene};

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::format::text::{Problem, Source};
use crate::sim::animat::AnimatScore;
use crate::sim::evolve::FRESH_GAMES;

/// A validated scene of either world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Scene {
    /// A task for a tank in the arena.
    Tanks(TankScene),
    /// A grid with one or more species on it.
    Animats(AnimatScene),
}

impl Scene {
    /// Reads the file that `name` means from `folder`, or else the built-in of that name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        Self::from_source(&Self::find(name, folder)?)
    }

    /// The text of a scene that is named from within `folder`.
    pub fn find(name: &Path, folder: Folder) -> Result<Source, Problem> {
        folder.find(name, "scene", built_in::scenes())
    }

    /// Parses and validates a scene's text, and opens the brains that it names.
    pub fn from_source(source: &Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Tanks(file) => file.validate(source).map(Self::Tanks).map_err(|error| source.locate(error)),
            Document::Animats(file) => file.validate(source).map(Self::Animats).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("a scene", source)),
        }
    }

    /// The name of its file, without the extension.
    pub fn name(&self) -> &str {
        match self {
            Self::Tanks(scene) => &scene.name,
            Self::Animats(scene) => &scene.name,
        }
    }

    /// How many fresh games a brain is measured on, unless the user says.
    pub fn fresh_games(&self) -> u32 {
        if matches!(self, Self::Tanks(_)) { FRESH_GAMES } else { AnimatScore::GAMES }
    }

    /// Its author's description of it, which may be empty.
    pub fn about(&self) -> &str {
        match self {
            Self::Tanks(scene) => &scene.about,
            Self::Animats(scene) => &scene.about,
        }
    }
}
