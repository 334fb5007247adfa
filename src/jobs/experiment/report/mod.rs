//! A page, tables and plots. They depend on the results alone, so the same runs give the same bytes.

pub mod boxes;
pub mod curves;
mod page;
mod tables;

use std::path::{Path, PathBuf};

use maud::Html;

use self::boxes::Boxes;
use self::curves::Curves;
use super::Results;
use crate::draw::Theme;
use crate::draw::chart::Plot;
use crate::draw::export::{self, ImageStyle};
use crate::format::text::Problem;
use crate::store::{self, slug, table};

const THEME: Theme = Theme::Light;
/// A plot's width, and the margin round it.
const WIDTH: f32 = 944.0;
const MARGIN: f32 = 8.0;

/// Writes into the experiment's own folder, and returns the page's path. A table that is open in a spreadsheet keeps
/// no other file from being written.
pub fn write(results: &Results, folder: &Path) -> Result<PathBuf, Problem> {
    let page = folder.join("report.html");
    let mut written = vec![
        table::write(&folder.join("runs.csv"), |table| tables::runs(table, results)),
        table::write(&folder.join("curves.csv"), |table| tables::curves(table, results)),
        table::write(&folder.join("comparisons.csv"), |table| tables::comparisons(table, results)),
    ];
    for (name, plot) in plots(results) {
        written.push(store::replace(&folder.join(format!("{name}.svg")), drawing(&*plot).into_string()));
    }
    written.push(store::replace(&page, page::page(results).into_string()));
    written.into_iter().collect::<Result<(), _>>().map(|()| page)
}

/// Each plot, by the name of its file.
pub fn plots(results: &Results) -> impl Iterator<Item = (String, Box<dyn Plot>)> {
    let named = |kind: &str, key: &str, plot: Box<dyn Plot>| (format!("{kind}-{}", slug(key)), plot);
    let boxes = results.plan.measures.iter().map(move |it| named("box", &it.key, Box::new(Boxes::new(results, it))));
    boxes.chain(results.plan.curves.iter().map(move |it| named("curves", &it.key, Box::new(Curves::new(results, it)))))
}

fn drawing(plot: &dyn Plot) -> Html {
    export::svg(&plot.picture(), ImageStyle { theme: THEME, width: (WIDTH + 2.0 * MARGIN) as u32 }, plot.title())
}
