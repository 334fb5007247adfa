//! Tables for spreadsheets.

/// Takes rows, and writes them as CSV.
pub type Table<'a> = csv::Writer<&'a mut dyn std::io::Write>;

/// A user's text as a cell that no spreadsheet takes for a formula.
pub fn plain(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}
