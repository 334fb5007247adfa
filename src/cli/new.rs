use std::path::PathBuf;

use serde_json::json;

use super::Common;
use crate::files::{self, Source};
use crate::scene::{self, Document, Scene};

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
        let original = scene::find_original(&self.from)?;
        let next = match original.parse()? {
            Document::Experiment(_) => scene::check(&original).map(|_| "experiment --out results")?,
            Document::Lesson(_) => scene::check(&original).map(|_| "open")?,
            _ => Scene::from_source(&original).map(|_| "open")?,
        };
        common.may_write(&self.file)?;
        files::replace(&self.file, &original.text)?;
        if let Err(problem) = scene::check(&Source::read(&self.file)?) {
            eprintln!("note: the copy names files by their paths from its own folder, so mend this: {problem}");
        }
        let file = self.file.display();
        common.report(
            json!({ "file": file.to_string() }),
            format_args!("Wrote {file}. Edit it, then: overrule {next} {file}"),
        )
    }
}
