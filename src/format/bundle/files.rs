//! The files inside a bundle, as a [`Store`] that leads nowhere else.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::format::references::{gather, numbered};
use crate::format::text::{FieldError, Problem, Source, ensure, printable};
use crate::format::{Store, built_in, is_maze};

/// The most letters in a name. A run's files are named after its scene, and must still fit any file system.
const MAX_NAME: usize = 50;
/// This leaves room for a number and an extension.
const MAX_STEM: usize = 40;

/// The text of each file in a bundle, by its name. There are no folders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BundledFiles(BTreeMap<String, String>);

impl BundledFiles {
    /// A text as it would be among these files: it can name them and the built-ins, and nothing else.
    pub fn beside(self, source: Source) -> Source {
        Source { path: None, store: Some(Arc::new(self)), ..source }
    }

    pub(in crate::format) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a scene or a lesson with all that it names, and gives its name here.
    pub(super) fn add_with_named_files(&mut self, source: &Source) -> Result<String, Problem> {
        let moved = gather(source, &mut |file| Ok(self.add(file)))?;
        Ok(self.add(&moved))
    }

    /// Adds a file under the last part of its name, and gives its name here. A built-in needs only its name.
    pub(in crate::format) fn add(&mut self, file: &Source) -> String {
        if built_in::is_original(file) {
            return file.name.clone();
        }
        let stem = file.stem();
        let letters = stem.trim_start_matches('.').chars().map(|letter| if is_plain(letter) { letter } else { '-' });
        let stem = String::from_iter(letters.take(MAX_STEM));
        let mut names =
            numbered(if stem.is_empty() { "untitled" } else { &stem }, if is_maze(file) { "map" } else { "ron" });
        let name = names.find(|name| self.0.get(name).is_none_or(|text| *text == file.text));
        let name = name.expect("names do not run out");
        self.0.insert(name.clone(), file.text.clone());
        name
    }

    /// With an extension, no name can pass for a built-in's.
    pub(super) fn validate(&self) -> Result<(), FieldError> {
        self.0.keys().try_for_each(|name| {
            let is_good = name.chars().count() <= MAX_NAME
                && name.chars().all(is_plain)
                && !name.starts_with('.')
                && (name.ends_with(".ron") || name.ends_with(".map"));
            let shown = printable(&String::from_iter(name.chars().take(2 * MAX_NAME)));
            let rule = format!("a plain name of at most {MAX_NAME} letters, with no folder, that ends in .ron or .map");
            ensure(is_good, "", format_args!("`{shown}` cannot be a file of a bundle, which needs {rule}"))
        })
    }

    fn get(&self, path: &Path) -> Option<&String> {
        self.0.get(path.to_str()?)
    }
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "-_. ".contains(letter)
}

impl Store for BundledFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let cause = "what is shared can name only built-ins, and the files that were bundled with it";
        let text = self.get(path).ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, cause))?;
        Ok(Box::new(text.as_bytes()))
    }

    fn write(&self, path: &Path, _: &[u8]) -> Result<(), Problem> {
        Err(Problem::with(path.display(), "is in a bundle; save a copy of it"))
    }

    fn has_file(&self, path: &Path) -> bool {
        self.get(path).is_some()
    }

    fn bundled(&self) -> Option<&BundledFiles> {
        Some(self)
    }
}
