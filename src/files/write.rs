//! Writing files so that a crash leaves the old one or the new one, and never half of either.

use std::io::Write;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::Problem;
use super::pending::Pending;

/// Values nested deeper than `depth` stay on one line.
pub fn to_ron(value: &impl Serialize, depth: usize) -> String {
    let layout = PrettyConfig::new().struct_names(true).depth_limit(depth).new_line("\n");
    super::dialect().to_string_pretty(value, layout).expect("our types have a RON form") + "\n"
}

/// Creates or replaces a file, and any folders above it.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    replace_with(path, |file| file.write_all(contents.as_ref()))
}

/// As [`replace`], for contents that are too long to hold in memory.
pub fn replace_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Problem> {
    let write = || {
        let mut pending = Pending::beside(path)?;
        fill(pending.file())?;
        pending.commit()
    };
    write().map_err(|error| unwritable(path, error))
}

/// Finds a full disk or a read-only folder before the work is done. It creates any folders above `path`, and no file.
pub fn try_writing(path: &Path) -> Result<(), Problem> {
    // Too long for a file system to tuck in beside the file's name.
    let written = Pending::beside(path).and_then(|mut pending| pending.file().write_all(&[0; 4096]));
    written.map_err(|error| unwritable(path, error))
}

fn unwritable(path: &Path, error: std::io::Error) -> Problem {
    Problem::with(path.display(), format_args!("cannot be written: {error}"))
}

/// A name as part of a file's name, on any system.
pub fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(48).collect();
    if slug.is_empty() { "x".into() } else { slug }
}
