//! What commands share in telling their results and writing their files.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::GlobalOptions;
use crate::format::text::{controls_terminal, printable};
use crate::sim::subsumption::list;
use crate::store;

impl GlobalOptions {
    /// Prints a command's result, as JSON if that was asked for.
    pub(super) fn report(&self, json: serde_json::Value, text: impl std::fmt::Display) -> Result<()> {
        let line = if self.json { harmless_json(&json) } else { harmless(text) };
        match writeln!(std::io::stdout(), "{line}") {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("the result cannot be printed"),
        }
    }

    /// Refuses now what would fail, or replace a user's file, once the work is done. No other command can then
    /// have the file.
    pub(super) fn may_write(&self, path: &Path) -> Result<()> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(!is_folder, "{} is a folder; name a file", path.display());
        self.locks.borrow_mut().push(store::FileLock::take(path)?);
        ensure!(self.force || !path.exists(), "{} is already there; add --force to replace it", path.display());
        Ok(store::try_writing(path)?)
    }
}

/// Writes a brain that took time to make. If its place has filled up meanwhile, it goes to the temporary folder.
pub(super) fn write_brain(path: &Path, brain: &str) -> Result<()> {
    let Err(problem) = store::replace(path, brain) else { return Ok(()) };
    let rescue = || {
        let mut spare = tempfile::Builder::new().prefix("overrule-").suffix(".ron").tempfile()?;
        spare.write_all(brain.as_bytes())?;
        std::io::Result::Ok(spare.keep()?.1)
    };
    match rescue() {
        Ok(spare) => bail!("{problem}\nThe brain is in {} instead.", spare.display()),
        Err(_) => bail!(problem),
    }
}

/// A bar on stderr, when that is a terminal.
pub(super) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{msg}} {{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Prints a remark, if stderr takes it.
pub(super) fn note(remark: impl std::fmt::Display) {
    tell("note", remark);
}

/// Notes a list of layers after `label`, unless it is empty.
pub(super) fn note_layers(label: &str, layers: &[String]) {
    if !layers.is_empty() {
        note(format_args!("{label}: {}", list(layers)));
    }
}

/// Prints mistakes that do not stop the command.
pub(super) fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| tell("warning", warning));
}

/// Prints an error. If nobody is reading, the exit status still tells.
pub(super) fn complain(error: impl std::fmt::Display) {
    tell("error", error);
}

fn tell(kind: &str, text: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{kind}: {}", harmless(text));
}

/// Any message may quote a user's text, so only its line ends reach the terminal as control characters.
fn harmless(text: impl std::fmt::Display) -> String {
    Vec::from_iter(text.to_string().split('\n').map(printable)).join("\n")
}

/// JSON itself escapes only the first 32 of them.
fn harmless_json(json: &serde_json::Value) -> String {
    let escaped =
        |letter| if controls_terminal(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    json.to_string().chars().map(escaped).collect()
}
