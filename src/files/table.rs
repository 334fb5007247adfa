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

/// A user's text on one line, with nothing in it that steers a terminal or turns the line round.
pub fn printable(text: &str) -> String {
    let steers =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|letter| if steers(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}
