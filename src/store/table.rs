//! Writing tables to CSV files.

use std::io::{self, Seek, Write};
use std::path::Path;

use super::system::PendingFile;
use super::write::{commit, filled};
use crate::format::table::Table;
use crate::format::text::Problem;

/// Streams rows into a CSV file, which appears only once it is whole. Unless it is plain ASCII, it gets a byte-order
/// mark, without which Excel does not read it as UTF-8.
pub fn write(path: &Path, rows: impl FnOnce(&mut Table) -> csv::Result<()>) -> Result<(), Problem> {
    let mut is_ascii = true;
    let unmarked = filled(path, |file| {
        let mut checked = AsciiCheck { file, is_ascii: &mut is_ascii };
        let mut table = Table::from_writer(&mut checked);
        rows(&mut table)?;
        table.flush()
    });
    let marked = |mut unmarked: PendingFile| {
        unmarked.file().rewind()?;
        filled(path, |file| {
            file.write_all("\u{feff}".as_bytes()).and_then(|()| io::copy(unmarked.file(), file)).map(drop)
        })
    };
    commit(path, if is_ascii { unmarked } else { unmarked.and_then(marked) })
}

/// Notes whether all that it passes on is ASCII.
struct AsciiCheck<'a> {
    file: &'a mut dyn Write,
    is_ascii: &'a mut bool,
}

impl Write for AsciiCheck<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.is_ascii &= bytes.is_ascii();
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_table_with_accents_is_marked_however_late_they_come() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("marks.csv");
        for (last, mark) in [("Zoe", ""), ("Zoë", "\u{feff}")] {
            let names = [vec!["Ada"; 10_000], vec![last]].concat();
            write(&path, |table| names.iter().try_for_each(|name| table.write_record([name]))).unwrap();
            assert!(std::fs::read_to_string(&path).unwrap() == format!("{mark}{}\n", names.join("\n")));
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
