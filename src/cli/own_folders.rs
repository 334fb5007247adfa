//! Where the program keeps things for the user, by the system's own conventions.

use std::path::PathBuf;

use directories::ProjectDirs;

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "overrule")
}

/// The folder of the runs that the window starts.
#[cfg(feature = "gui")]
pub fn runs() -> PathBuf {
    folders().map_or_default(|it| it.data_dir().to_owned()).join("runs")
}

/// The file that remembers how the window looks.
pub fn settings() -> PathBuf {
    folders().map_or_default(|it| it.config_dir().to_owned()).join("settings.ron")
}
