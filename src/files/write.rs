//! Writing files so that a crash leaves the old one or the new one, and never half of either.

use std::io::Write;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::Problem;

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
        // A link keeps pointing at its file.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(&mut draft)?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(std::io::Error::from)
    };
    write().map_err(|error| Problem::with(path.display(), format_args!("cannot be written: {error}")))
}

/// A name as part of a file's name, on any system.
pub fn slug(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(48).collect();
    if slug.is_empty() { "x".into() } else { slug }
}
