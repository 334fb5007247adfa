//! `overrule new`: copies a scene, an experiment, a lesson or a lab to edit.

use std::path::PathBuf;

use serde_json::json;

use super::GlobalOptions;
use super::output::note;
use crate::format::text::Source;
use crate::format::{self, Document, Scene};
use crate::jobs::marking::{LABS, Lab};
use crate::store;
use crate::store::here;

#[derive(clap::Args)]
pub struct NewCommand {
    /// The file to write, or for a lab the folder
    file: PathBuf,
    /// A built-in's name, or a path
    #[arg(long, value_name = "SCENE", default_value = "gauntlet")]
    from: PathBuf,
}

impl NewCommand {
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        match LABS.iter().find(|lab| self.from.as_os_str() == lab.name && !self.from.is_file()) {
            Some(lab) => self.copy_lab(lab, options),
            None => self.copy_file(options),
        }
    }

    fn copy_lab(&self, lab: &Lab, options: &GlobalOptions) -> anyhow::Result<()> {
        lab.files.iter().try_for_each(|(name, _)| options.may_write(&self.file.join(name)))?;
        lab.files.iter().try_for_each(|(name, text)| store::replace(&self.file.join(name), text))?;
        let (folder, names) = (self.file.display(), lab.files.map(|(name, _)| name).join(", "));
        options.report(json!({ "file": folder.to_string() }), format_args!("Wrote {names} in {folder}."))
    }

    fn copy_file(&self, options: &GlobalOptions) -> anyhow::Result<()> {
        let original = format::find_original(&self.from, here())?;
        let next = match original.parse()? {
            Document::Experiment(_) => format::check(&original).map(|_| "experiment --out results")?,
            Document::Lesson(_) => format::check(&original).map(|_| "open")?,
            _ => Scene::from_source(&original).map(|_| "open")?,
        };
        options.may_write(&self.file)?;
        store::replace(&self.file, &original.text)?;
        if let Err(problem) = format::check(&Source::read(&self.file, here())?) {
            note(format_args!("the copy names files by their paths from its own folder, so mend this: {problem}"));
        }
        let file = self.file.display();
        options.report(
            json!({ "file": file.to_string() }),
            format_args!("Wrote {file}. Edit it, then: overrule {next} {file}"),
        )
    }
}
