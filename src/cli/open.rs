use std::path::PathBuf;

use super::Common;

#[derive(Default, clap::Args)]
pub struct Open {
    /// A built-in's name, or a path [default: gauntlet]
    scene: Option<PathBuf>,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
}

impl Open {
    pub fn run(self, _: &Common) -> anyhow::Result<()> {
        anyhow::bail!("this build has no window")
    }
}
