//! Files that another file names.

use std::path::{Path, PathBuf};

use crate::format::text::Problem;

/// A path with the home folder for a first `~`. No shell does that in a file, after `=`, or in Windows' own consoles.
pub fn from_home(path: &Path) -> PathBuf {
    let within = path.strip_prefix("~").ok().zip(std::env::home_dir());
    within.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// How a file in `folder` names `path`, so that the two can be moved together: from that folder, unless they share
/// only the root.
pub fn named_from(folder: &Path, path: &Path) -> String {
    let [folder, path] = [&folder.join("."), path].map(|path| super::canonical(path).unwrap_or(path.into()));
    let mut shared = folder.ancestors().take_while(|above| above.parent().is_some()).enumerate();
    match shared.find_map(|(levels, above)| Some((levels, path.strip_prefix(above).ok()?))) {
        // Every system reads this separator.
        Some((levels, rest)) => "../".repeat(levels) + &rest.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        None => path.to_string_lossy().into_owned(),
    }
}

/// Writes a brain beside `owner`, under a name that is free, and returns that name.
pub fn add_brain_beside(owner: &Path, brain: String) -> Result<String, Problem> {
    let stem = owner.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number| format!("{stem}-brain-{number}.ron"));
    let name =
        names.find(|name| super::canonical(&owner.with_file_name(name)).is_none()).expect("names do not run out");
    super::replace(&owner.with_file_name(&name), brain).map(|()| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_in_a_sister_folder_is_named_by_way_of_their_parent() {
        let course = tempfile::tempdir().unwrap();
        let (lessons, scene) = (course.path().join("lessons"), course.path().join("scenes/a.ron"));
        std::fs::create_dir(&lessons).unwrap();
        crate::store::replace(&scene, "").unwrap();
        assert_eq!(
            [course.path(), &lessons].map(|folder| named_from(folder, &scene)),
            ["scenes/a.ron", "../scenes/a.ron"]
        );
    }
}
