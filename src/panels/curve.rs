//! The fitness plot of a run.

use egui::{Align2, RichText, Ui};
use egui_plot::{FilledArea, Line, LineStyle, PlotPoint, PlotUi, Points, Span, Text, VLine};

use super::plots::{fixed_plot, key};
use super::widgets::count;
use crate::evolve::{Moment, Trainer};
use crate::picture::Colour;
use crate::picture::palette::{self, GOOD, INK, QUIET};

const BAND: Colour = Colour::hex(0x7d93b5).faded(0.36);
const HALL: Colour = Colour::hex(0xf0e442);

/// Returns the moment that was clicked.
pub fn show(ui: &mut Ui, trainer: &Trainer, chosen: Option<usize>) -> Option<usize> {
    let state = trainer.state();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        key(ui, "—", INK, "best in training");
        key(ui, "- -", GOOD, "on fresh games");
        key(ui, "■", QUIET, "mutants' mean ± SD");
        if !state.hall_of_fame.is_empty() {
            key(ui, "•", HALL, "against the hall of fame");
        }
        key(ui, "", QUIET, "fitness by games played");
    });
    let plot = fixed_plot("fitness", ui).show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=1.015 * trainer.job().settings.games as f64);
        plot.set_plot_bounds_y(0.0..=1.1);
        stages(plot, trainer);
        curves(plot, &state.curve);
        let hall = state.hall_of_fame.iter().map(|famous| [famous.games as f64, famous.fitness.into()]);
        plot.points(Points::new("", hall.collect::<Vec<_>>()).radius(3.5).color(HALL));

        let pointer = plot.pointer_coordinate().filter(|_| plot.response().hovered());
        let pointed = pointer.and_then(|pointer| nearest(&state.curve, pointer.x));
        for (moment, opacity) in [(pointed, 0.4), (chosen, 1.0)] {
            let Some(moment) = moment.and_then(|index| state.curve.get(index)) else { continue };
            plot.vline(VLine::new("", moment.games as f64).color(INK.faded(opacity)).width(1.5));
            plot.points(
                Points::new("", [moment.games as f64, moment.best.into()]).radius(4.5).color(INK.faded(opacity)),
            );
        }
        pointed
    });
    let (index, moment) = plot.inner.map(|index| (index, &state.curve[index]))?;
    let fresh = moment.fresh.map(|fresh| format!(", fresh {fresh:.3}")).unwrap_or_default();
    let hint =
        format!("After {} games: best {:.3}{fresh}\nClick to play this champion", count(moment.games), moment.best);
    plot.response.on_hover_text_at_pointer(hint).clicked().then_some(index)
}

fn nearest(curve: &[Moment], games: f64) -> Option<usize> {
    let gap = |index: &usize| (curve[*index].games as f64 - games).abs();
    (0..curve.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

/// A band for each stage, in the colour of the layer that it trains.
fn stages(plot: &mut PlotUi, trainer: &Trainer) {
    let mut start = 0.0;
    for stage in trainer.stages() {
        let layers = trainer.job().layers.len();
        let colour = if stage.trains.len() == 1 { palette::layer(stage.trains.start, layers) } else { QUIET };
        let end = start + stage.games as f64;
        plot.span(
            Span::new("", start..=end).fill(colour.faded(0.07)).border(egui::Stroke::new(1.0, colour.faded(0.3))),
        );
        // A narrow band takes the first word of its label, or as much of that as fits.
        let room = (plot.transform().dpos_dvalue_x() * (end - start) / 6.5) as usize;
        let label = if stage.label.len() <= room { &stage.label } else { stage.label.split(' ').next().unwrap_or("") };
        let label = RichText::new(label.chars().take(room).collect::<String>()).font(super::theme::bold(11.5));
        plot.text(
            Text::new("", PlotPoint::new((start + end) / 2.0, 1.09), label).color(colour).anchor(Align2::CENTER_TOP),
        );
        start = end;
    }
}

fn curves(plot: &mut PlotUi, curve: &[Moment]) {
    // Each stage has its own task, so no line joins two of them.
    for stage in curve.chunk_by(|a, b| a.stage == b.stage).filter(|stage| stage.len() > 1) {
        let values = |value: fn(&Moment) -> f32| stage.iter().map(|moment| value(moment).into()).collect::<Vec<f64>>();
        let games: Vec<_> = stage.iter().map(|moment| moment.games as f64).collect();
        let line = |value| Line::new("", games.iter().zip(values(value)).map(|(&x, y)| [x, y]).collect::<Vec<_>>());
        let (low, high) =
            (values(|moment| moment.mean - moment.deviation), values(|moment| moment.mean + moment.deviation));
        plot.add(FilledArea::new("", &games, &low, &high).fill_color(BAND));
        plot.line(line(|moment| moment.mean).color(QUIET).width(1.0));
        plot.line(line(|moment| moment.best).color(INK).width(2.2));
        let fresh = line(|moment| moment.fresh.unwrap_or(moment.best));
        plot.line(fresh.color(GOOD).width(1.8).style(LineStyle::Dashed { length: 6.0 }));
    }
}
