//! `overrule new`: copies a scene, an experiment, a lesson or a lab to edit.

use std::path::PathBuf;

use serde_json::json;

use super::GlobalOptions;
use super::output::note;
use crate::format::references::{copy_beside, copy_named_files};
use crate::format::text::Source;
use crate::format::{self, Bookmark, Bundle, Document, Scene};
use crate::jobs::marking::{LABS, Lab};
use crate::sim::math::Seed;
use crate::store;
use crate::store::here;

#[derive(clap::Args)]
pub struct NewCommand {
    /// The file to write, or for a lab the folder
    file: PathBuf,
    /// A built-in's name, a path or a link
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

    /// Writes a bundle's scene or lesson, and beside it all else that the bundle holds.
    fn unpack(&self, bundle: &Bundle, options: &GlobalOptions) -> anyhow::Result<()> {
        options.may_write(&self.file)?;
        store::replace(&self.file, copy_named_files(&bundle.subject()?, &self.file, here())?)?;
        let (file, mut brain) = (self.file.display(), String::new());
        if !matches!(bundle.opens, Bookmark::Lesson { .. })
            && let Some(name) = bundle.view(Seed(0))?.brain
        {
            let source = format::find_brain(name.as_ref(), bundle.source.folder())?;
            let copy = self.file.with_file_name(copy_beside(&source, &self.file, here())?);
            brain = format!(" --brain {}", copy.display());
        }
        let text =
            format_args!("Wrote {file}, and any files that it names. Edit it, then: overrule open {file}{brain}");
        options.report(json!({ "file": file.to_string() }), text)
    }

    fn copy_file(&self, options: &GlobalOptions) -> anyhow::Result<()> {
        let original = format::find_linked(&self.from, here(), format::find_original)?;
        let next = match original.parse()? {
            Document::Bundle(_) => return self.unpack(&Bundle::from_source(&original)?, options),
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
