//! Files that another file names.

use std::path::Path;

use super::Problem;

/// How a file in `folder` names `path`: from that folder if it lies within, and otherwise in full.
pub fn named_from(folder: &Path, path: &Path) -> String {
    let [folder, path] = [&folder.join("."), path].map(|path| path.canonicalize().unwrap_or(path.into()));
    match path.strip_prefix(folder) {
        // Every system reads this separator, so the files can move between them together.
        Ok(within) => within.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        Err(_) => path.to_string_lossy().into_owned(),
    }
}

/// Writes a brain beside `owner`, under a name that is free, and returns that name.
pub fn add_brain_beside(owner: &Path, brain: String) -> Result<String, Problem> {
    let stem = owner.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| format!("{stem}-brain-{number}.ron"));
    let name = names.find(|name| !owner.with_file_name(name).exists()).expect("names do not run out");
    super::replace(&owner.with_file_name(&name), brain).map(|()| name)
}
