//! A page, tables and plots. They depend on the results alone, so the same runs give the same bytes.

mod boxes;
mod curves;
mod page;
mod plot;
mod tables;

use std::path::{Path, PathBuf};

use super::Results;
use super::store::slug;
use crate::files::{self, Problem, table};

/// Writes into the experiment's own folder, and returns the page's path.
pub fn write(results: &Results, folder: &Path) -> Result<PathBuf, Problem> {
    table::write(&folder.join("runs.csv"), |table| tables::runs(table, results))?;
    table::write(&folder.join("curves.csv"), |table| tables::curves(table, results))?;
    table::write(&folder.join("comparisons.csv"), |table| tables::comparisons(table, results))?;
    let boxes = results.plan.measures.iter().map(|measure| ("box", &measure.key, boxes::plot(results, measure)));
    let curves = results.plan.curves.iter().map(|curve| ("curves", &curve.key, curves::plot(results, curve)));
    for (kind, key, plot) in boxes.chain(curves) {
        files::replace(&folder.join(format!("{kind}-{}.svg", slug(key))), plot.into_string())?;
    }
    let page = folder.join("report.html");
    files::replace(&page, page::page(results).into_string()).map(|()| page)
}
