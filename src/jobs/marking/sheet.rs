//! The marks, for a terminal and for a spreadsheet.

use std::fmt;
use std::path::Path;

use super::{Marks, Pairing};
use crate::format::table::plain;
use crate::format::text::{Problem, printable};
use crate::store::table;

/// The marks of a whole class. It displays as a table for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkSheet {
    /// The hand-ins from the best down, and then those that could not play.
    pub rows: Vec<Marks>,
    /// The games between each pair of brains. There are none unless the scene is a duel.
    pub round_robin: Vec<Pairing>,
    /// The mistakes of brains that played all the same.
    pub warnings: Vec<String>,
    pub(super) decimals: usize,
}

impl MarkSheet {
    /// How many brains played.
    pub fn ranked(&self) -> usize {
        self.rows.iter().filter(|row| row.rank.is_some()).count()
    }

    /// Writes a row for each hand-in, with students' text made safe for a spreadsheet.
    pub fn write_csv(&self, path: &Path) -> Result<(), Problem> {
        let safe = |mut row: Marks| {
            let notes = [&mut row.same_as, &mut row.untrained, &mut row.error].into_iter().flatten();
            notes.chain([&mut row.brain]).for_each(|text| *text = plain(&printable(text)));
            row
        };
        table::write(path, |table| self.rows.iter().cloned().map(safe).try_for_each(|row| table.serialize(row)))
    }

    /// The columns before the brain's name.
    fn figures(&self, row: &Marks) -> Vec<String> {
        let decimals = self.decimals;
        let give_or_take = |mean: Option<f64>, margin: Option<f64>| {
            mean.zip(margin).map(|(mean, margin)| format!("{mean:.decimals$} ± {margin:.decimals$}"))
        };
        let percent = |share: Option<f64>| share.map(|share| format!("{:.1}%", 100.0 * share));
        let mut cells = vec![
            row.rank.map(|rank| format!("{}{rank}", if row.level_with_best == Some(true) { "* " } else { "" })),
            give_or_take(row.fitness, row.margin),
            percent(row.success_rate),
            give_or_take(row.behind.filter(|_| row.rank != Some(1)), row.behind_margin),
        ];
        if !self.round_robin.is_empty() {
            cells.extend([row.wins, row.draws, row.losses].map(|games| games.map(|games| games.to_string())));
            cells.push(percent(row.duel_score));
        }
        cells.into_iter().map(|cell| cell.unwrap_or("-".into())).collect()
    }
}

/// The name and the notes, which come last since they can be of any width.
fn words(row: &Marks) -> String {
    let notes = [("", &row.error), ("plays just like ", &row.same_as), ("untrained: ", &row.untrained)];
    let notes = notes.into_iter().filter_map(|(label, note)| Some(format!("  ({label}{})", note.as_ref()?)));
    printable(&(row.brain.clone() + &String::from_iter(notes)))
}

impl fmt::Display for MarkSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings = ["Rank", "Fitness", "Success", "Behind the best", "Won", "Drawn", "Lost", "Duel score"];
        let columns = self.figures(&Marks::default()).len();
        let mut lines = vec![(headings.map(String::from)[..columns].to_vec(), "Brain".to_owned())];
        lines.extend(self.rows.iter().map(|row| (self.figures(row), words(row))));
        let widest = |column: usize| lines.iter().map(|(cells, _)| cells[column].chars().count()).fold(0, usize::max);
        let widths: Vec<_> = (0..columns).map(widest).collect();
        for (cells, words) in &lines {
            cells.iter().zip(&widths).try_for_each(|(cell, &width)| write!(f, "{cell:>width$}  "))?;
            writeln!(f, "{words}")?;
        }
        write!(f, "\n± gives a 95% interval. * marks the best, and those that these games do not tell from it.")
    }
}
