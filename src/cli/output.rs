//! What commands share in telling their results and writing their files.

use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::Common;

impl Common {
    /// Prints a command's result, as JSON if that was asked for.
    pub(super) fn report(&self, json: serde_json::Value, text: impl std::fmt::Display) -> Result<()> {
        let line = if self.json { json.to_string() } else { text.to_string() };
        match writeln!(std::io::stdout(), "{line}") {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }

    pub(super) fn may_write(&self, path: &Path) -> Result<()> {
        ensure!(!path.is_dir(), "{} is a folder; name a file", path.display());
        ensure!(self.force || !path.exists(), "{} is already there; add --force to replace it", path.display());
        Ok(())
    }
}

/// A bar on stderr, when that is a terminal.
pub(super) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let template = format!("{{msg}} {{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).expect("the template is well formed");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Prints an error. If nobody is reading, the exit status still tells.
pub(super) fn complain(error: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "error: {error}");
}
