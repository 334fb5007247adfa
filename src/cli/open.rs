use std::path::{Path, PathBuf};

use super::Common;

#[derive(Default, clap::Args)]
pub struct Open {
    /// A scene, a maze or a lesson: a built-in's name, or a path [default: gauntlet]
    scene: Option<PathBuf>,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
}

const ADVICE: &str = "Training needs no window: overrule train gauntlet --out brain.ron";

impl Open {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        show(&self.scene.unwrap_or_else(|| "gauntlet".into()), self.brain, common)
    }
}

#[cfg(feature = "gui")]
fn show(scene: &Path, brain: Option<PathBuf>, common: &Common) -> anyhow::Result<()> {
    use crate::app::{Machine, Start, find, window};

    let scene = find(scene)?;
    let folders = directories::ProjectDirs::from("", "", "overrule");
    let [data, config] = folders.map(|it| [it.data_dir(), it.config_dir()].map(PathBuf::from)).unwrap_or_default();
    let machine = Machine::new(common.vectors(), data.join("runs"), config.join("settings.ron"));
    window::run(Start { scene, brain, seed: common.seed(), machine }, ADVICE)
}

#[cfg(not(feature = "gui"))]
fn show(_: &Path, _: Option<PathBuf>, _: &Common) -> anyhow::Result<()> {
    anyhow::bail!("this build has no window, since it was made without the feature `gui`.\n{ADVICE}")
}
