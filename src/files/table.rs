//! Tables for spreadsheets.

use std::io::Write;
use std::path::Path;

use super::{Problem, replace_with};

pub type Table<'a> = csv::Writer<&'a mut dyn Write>;

/// Streams rows into a CSV file, which appears only once it is whole.
pub fn write(path: &Path, rows: impl FnOnce(&mut Table) -> csv::Result<()>) -> Result<(), Problem> {
    replace_with(path, |file| {
        let mut table = Table::from_writer(file);
        rows(&mut table)?;
        table.flush()
    })
}

/// A user's text as a cell that no spreadsheet takes for a formula.
pub fn plain(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}
