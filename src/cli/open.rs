//! `overrule open`: opens the window, in a build that has one.

use std::path::{Path, PathBuf};

use super::GlobalOptions;

#[derive(Default, clap::Args)]
pub struct OpenCommand {
    /// A scene, a maze or a lesson: a built-in's name, or a path [default: gauntlet]
    scene: Option<PathBuf>,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
}

const ADVICE: &str = "Training needs no window: overrule train gauntlet --out brain.ron";

impl OpenCommand {
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        show(self.scene.as_deref(), self.brain, options)
    }
}

#[cfg(feature = "gui")]
fn show(scene: Option<&Path>, brain: Option<PathBuf>, options: &GlobalOptions) -> anyhow::Result<()> {
    use crate::app::panels::toolbar::Tab;
    use crate::app::{Machine, StartOptions, desktop, find};

    let tab = if scene.is_none() && brain.is_none() { Tab::Shelf } else { Tab::Agent };
    let scene = find(scene.unwrap_or("gauntlet".as_ref()))?;
    let folders = directories::ProjectDirs::from("", "", "overrule");
    let [data, config] = folders.map(|it| [it.data_dir(), it.config_dir()].map(PathBuf::from)).unwrap_or_default();
    let machine =
        Machine { vectors: options.vectors(), runs: data.join("runs"), settings: config.join("settings.ron") };
    desktop::run(StartOptions { scene, brain, tab, seed: options.seed(), machine }, ADVICE)
}

#[cfg(not(feature = "gui"))]
fn show(_: Option<&Path>, _: Option<PathBuf>, _: &GlobalOptions) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window, since it was made without the feature `gui`.\n{ADVICE}")
}
