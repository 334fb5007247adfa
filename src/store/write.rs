//! Writing files so that a crash leaves the old one or the new one, and never half of either.

use std::io::{Error, Write};
use std::path::Path;

use super::system::{PendingFile, is_held_open};
use crate::format::text::Problem;

const HELD: &str = "another program has it open, or it is protected";

/// Creates or replaces a file, and any folders above it.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    replace_with(path, |file| file.write_all(contents.as_ref()))
}

/// As [`replace`], for contents that are too long to hold in memory.
pub fn replace_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<(), Problem> {
    commit(path, filled(path, fill))
}

/// As [`replace`], for a file that is written again and again. While another program holds it, it stays as it is.
pub fn refresh(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    let committed = filled(path, |file| file.write_all(contents.as_ref())).and_then(PendingFile::commit);
    committed.map(drop).map_err(|error| unwritable(path, error))
}

/// Finds a full disk, a read-only folder, or a file that a spreadsheet holds, before the work is done. It creates any
/// folders above `path`, and no file.
pub fn try_writing(path: &Path) -> Result<(), Problem> {
    if is_held_open(path) {
        return Err(unwritable(path, Error::other(HELD)));
    }
    // Too long for a file system to tuck in beside the file's name.
    filled(path, |file| file.write_all(&[0; 4096])).map(drop).map_err(|error| unwritable(path, error))
}

pub(super) fn filled(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> std::io::Result<PendingFile> {
    let mut pending = PendingFile::beside(path)?;
    fill(pending.file()).map(|()| pending)
}

/// If the file cannot be replaced, the new one is kept beside it.
pub(super) fn commit(path: &Path, pending: std::io::Result<PendingFile>) -> Result<(), Problem> {
    let spare = pending.and_then(PendingFile::commit).and_then(|held| held.map(PendingFile::set_aside).transpose());
    match spare.map_err(|error| unwritable(path, error))? {
        None => Ok(()),
        Some(spare) => Err(unwritable(path, Error::other(format!("{HELD}; the new one is {}", spare.display())))),
    }
}

pub(super) fn unwritable(path: &Path, error: Error) -> Problem {
    Problem::with(path.display(), format_args!("cannot be written: {error}"))
}

/// A name as part of a file's name, on any system.
pub fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(48).collect();
    if slug.is_empty() { "x".into() } else { slug }
}
