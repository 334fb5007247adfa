//! What changes are worth over many fresh games.

use egui::{Grid, Label, Rect, RichText, Sense, Stroke, Ui, vec2};

use super::theme;
use super::widgets::count;
use crate::draw::Colour;
use crate::draw::palette::{BAD, GOOD, INK, OUTLINE, QUIET};
use crate::sim::replay::Difference;

/// How a brain scores with each of some changes, on the same games.
pub struct Differences<'a> {
    /// One row for each change that has been measured so far. The brain as it was built comes first.
    pub rows: &'a [Difference],
    /// What the score is called, such as "fitness".
    pub measure: String,
    /// What a success is, in words that follow "it", such as "survives".
    pub success_verb: &'a str,
    /// How many decimal places of the score are shown.
    pub decimals: usize,
}

impl Differences<'_> {
    /// Shows a row and a bar for each change. A difference that is clear of zero is green or red.
    pub fn table(&self, ui: &mut Ui) {
        let Some(built) = self.rows.first() else { return waiting(ui) };
        let (decimals, width) = (self.decimals, (ui.available_width() - 28.0 * theme::letters(ui)).clamp(0.0, 260.0));
        let reach = self.rows.iter().map(|row| row.fitness.mean).fold(1e-9, f64::max);
        Grid::new("differences").spacing([14.0, 2.0]).min_row_height(20.0).min_col_width(0.0).show(ui, |ui| {
            for heading in ["", &self.measure, "", "change", self.success_verb] {
                ui.label(RichText::new(heading).font(theme::bold(theme::letters(ui))).weak());
            }
            ui.end_row();
            for (index, row) in self.rows.iter().enumerate() {
                ui.add(Label::new(format!("{:.24}", row.label)).extend());
                ui.label(format!("{:.decimals$}", row.fitness.mean));
                let (response, painter) = ui.allocate_painter(vec2(width, 14.0), Sense::hover());
                let x = |fitness: f64| response.rect.left() + width * (fitness / reach) as f32;
                let bar = Rect::from_x_y_ranges(x(0.0)..=x(row.fitness.mean), response.rect.y_range());
                painter.rect_filled(bar, 2.0, if row.is_clear() { colour(row).faded(0.8) } else { OUTLINE });
                painter.vline(x(built.fitness.mean) - 1.0, response.rect.y_range(), Stroke::new(1.5, INK));
                ui.colored_label(colour(row), if index == 0 { String::new() } else { self.gain(row) });
                ui.label(format!("{:.0}%", 100.0 * row.success_rate));
                ui.end_row();
            }
        });
        let games = count(built.fitness.count as u64);
        ui.weak(format!("The same {games} fresh games in each row; ± is a 95% interval."));
    }

    /// Tells the first change in a sentence. The games with and without it are the same until the step `parting`.
    pub fn sentence(&self, ui: &mut Ui, parting: u32) {
        let [built, changed, ..] = self.rows else { return waiting(ui) };
        let (decimals, percent) = (self.decimals, |row: &Difference| format!("{:.0}%", 100.0 * row.success_rate));
        let before =
            if percent(changed) == percent(built) { " either way".into() } else { format!(", not {}", percent(built)) };
        let fork = if parting > 0 { format!(", from step {parting}") } else { String::new() };
        let text = format!(
            "Over {} fresh games{fork}: {} {:.decimals$} to {:.decimals$} ({}); it {} in {}{before}.",
            count(built.fitness.count as u64),
            self.measure,
            built.fitness.mean,
            changed.fitness.mean,
            self.gain(changed),
            self.success_verb,
            percent(changed),
        );
        ui.colored_label(colour(changed), text).on_hover_text("The same games, with the change and without it");
    }

    fn gain(&self, row: &Difference) -> String {
        let (decimals, margin) = (self.decimals, row.gain.margin().unwrap_or(0.0));
        format!("{:+.decimals$} ± {margin:.decimals$}", row.gain.mean)
    }
}

fn colour(row: &Difference) -> Colour {
    match (row.is_clear(), row.gain.mean > 0.0) {
        (false, _) => QUIET,
        (true, true) => GOOD,
        (true, false) => BAD,
    }
}

fn waiting(ui: &mut Ui) {
    ui.weak("Measuring…");
}
