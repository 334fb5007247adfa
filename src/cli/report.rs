//! `overrule report`: writes the page, tables and plots of an experiment's folder.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::GlobalOptions;
use crate::format::text::printable;
use crate::jobs::experiment::{ExperimentFolder, Results, report};

#[derive(clap::Args)]
pub struct ReportCommand {
    /// The folder that `experiment` wrote to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl ReportCommand {
    pub fn run(self, options: &GlobalOptions) -> anyhow::Result<()> {
        let results = ExperimentFolder::open(&self.folder)?.results()?;
        let (json, text) = summary(&results, Some(&report::write(&results, &self.folder)?));
        options.report(json, text)
    }
}

/// Each condition's means, and what the folder lacks.
pub(super) fn summary(results: &Results, page: Option<&Path>) -> (Value, String) {
    let (plan, done, missing, failed) = (&results.plan, results.done(), results.missing(), results.failed());
    let width = plan.conditions.iter().map(|group| group.name.chars().count()).fold("Means".len(), usize::max);
    let mut heading = format!("{:width$}", "Means");
    let rows = plan.conditions.iter().map(|group| (json!({ "name": group.name }), format!("{:width$}", group.name)));
    let (mut rows, mut lines): (Vec<_>, Vec<_>) = rows.unzip();
    for measure in &plan.measures {
        heading += &format!("  {}", measure.label);
        for (index, sample) in results.samples(&measure.key).into_iter().enumerate() {
            let mean = sample.map(|sample| sample.summary().mean);
            rows[index][&measure.key] = mean.into();
            let mean = mean.map_or("-".into(), |mean| format!("{mean:.3}"));
            lines[index] += &format!("  {mean:>0$}", measure.label.len());
        }
    }
    let page = page.map(|page| page.display().to_string());
    let next = page
        .as_ref()
        .map_or("The last shard to end writes the report, and so does `overrule report`.".into(), |page| {
            format!("Wrote {page}.")
        });
    let (title, lines) = (printable(&plan.title), lines.join("\n"));
    let text =
        format!("{title}\n\n{heading}\n{lines}\n\nRuns: {done} done, {missing} missing, {failed} failed. {next}");
    (json!({ "done": done, "missing": missing, "failed": failed, "report": page, "conditions": rows }), text)
}
