//! `overrule check`: validates files, and says what each is.

use std::path::PathBuf;

use serde_json::json;

use super::GlobalOptions;
use crate::format;
use crate::format::link::{self, Link};
use crate::format::text::Source;
use crate::store::here;

#[derive(clap::Args)]
pub struct CheckCommand {
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl CheckCommand {
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        let (mut rows, mut lines, mut broken) = (Vec::new(), Vec::new(), 0);
        for path in &self.files {
            let is_link = path.to_str().is_some_and(Link::is_meant_by);
            let file = if is_link { link::NAME.into() } else { path.display().to_string() };
            match format::find_linked(path, here(), Source::read).and_then(|source| format::check(&source)) {
                Ok(kind) => {
                    lines.push(format!("{file}: {kind}"));
                    rows.push(json!({ "file": file, "ok": true, "kind": kind }));
                }
                Err(problem) => {
                    super::output::complain(format_args!("{problem}\n"));
                    rows.push(json!({ "file": file, "ok": false, "error": problem.to_string() }));
                    broken += 1;
                }
            }
        }
        if options.json || !lines.is_empty() {
            options.report(json!({ "files": rows }), lines.join("\n"))?;
        }
        anyhow::ensure!(broken == 0, "{broken} of {} files failed the check", self.files.len());
        Ok(())
    }
}
