//! `overrule open`: opens the window, in a build that has one.

use std::path::PathBuf;

use super::GlobalOptions;
use crate::format::link::Site;

#[derive(Default, clap::Args)]
pub struct OpenCommand {
    /// A scene, a maze, a lesson or a bundle: a built-in's name, a path or a link [default: gauntlet]
    scene: Option<PathBuf>,
    /// Play this brain, not the scene's own
    #[arg(long, value_name = "FILE")]
    brain: Option<PathBuf>,
    /// The site that Share makes links to [default: the one remembered]
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
}

const ADVICE: &str = "Training needs no window: overrule train gauntlet --out brain.ron";

impl OpenCommand {
    #[cfg(feature = "gui")]
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        use super::own_folders;
        use crate::app::panels::toolbar::Tab;
        use crate::app::{Machine, StartOptions, desktop, find};

        let Self { scene, brain, site } = self;
        let tab = if scene.is_none() && brain.is_none() { Tab::Shelf } else { Tab::Agent };
        let (scene, settings) = (find(&scene.unwrap_or("gauntlet".into()))?, own_folders::settings());
        // Share asks for a site if the remembered one cannot be read.
        let site = site.or_else(|| crate::store::remembered_site(&settings).ok()?);
        let machine = Machine { vectors: options.vectors(), runs: own_folders::runs(), settings, site };
        desktop::run(StartOptions { scene, brain, tab, seed: options.seed(), machine }, ADVICE)
    }

    #[cfg(not(feature = "gui"))]
    pub fn run(self, _: &GlobalOptions) -> anyhow::Result<()> {
        anyhow::bail!("this build has no window, since it was made without the feature `gui`.\n{ADVICE}")
    }
}
