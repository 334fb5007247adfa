use std::path::{Path, PathBuf};

use serde_json::json;

use super::Common;
use crate::files::{self, Source};
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct New {
    /// The file to write
    file: PathBuf,
    /// A built-in's name, or a path
    #[arg(long, value_name = "SCENE", default_value = "gauntlet")]
    from: PathBuf,
}

impl New {
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        let original = Scene::find(&self.from, Some(Path::new("")))?;
        Scene::from_source(&original)?;
        common.may_write(&self.file)?;
        files::replace(&self.file, &original.text)?;
        if let Err(problem) = Scene::from_source(&Source::read(&self.file)?) {
            eprintln!("note: the copy names files by their paths from its own folder, so mend this: {problem}");
        }
        let file = self.file.display();
        common.report(
            json!({ "file": file.to_string() }),
            format_args!("Wrote {file}. Edit it, then: overrule open {file}"),
        )
    }
}
