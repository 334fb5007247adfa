//! The fitness plot of a run.

use egui::Ui;

use super::plots::{BUTTON, PlotArea, pointed};
use super::widgets::count;
use crate::draw::Pen;
use crate::draw::chart::fitness;
use crate::draw::palette::INK;
use crate::sim::evolve::{CurvePoint, TankTrainer, Trainer};
use crate::sim::math::Point;

/// Fills the rest of `ui` with the plot, and marks the `chosen` point of the curve. Returns the one that was clicked.
pub fn show(ui: &mut Ui, trainer: &TankTrainer, chosen: Option<usize>) -> Option<usize> {
    let (chart, curve) = (fitness::chart(trainer), &trainer.state().curve);
    let area = PlotArea::new(ui, ui.available_height(), &chart.title);
    let mut layout = chart.lay_out(area.size(), [0.0, BUTTON]);
    let pointed = area.pointer().and_then(|pointer| nearest(curve, pointed(&layout, pointer)?));
    for (point, colour) in [(pointed, INK.faded(0.4)), (chosen, INK)] {
        let Some(point) = point.and_then(|index| curve.get(index)) else { continue };
        let x = layout.x.at(point.games as f64);
        layout.picture.line([layout.top, layout.y.ends[0]].map(|y| Point::new(x, y)), Pen::solid(1.5, colour));
        layout.picture.disc(Point::new(x, layout.y.at(point.best.into())), 4.5, colour, Pen::NONE);
    }
    area.show(ui, &layout.picture, chart);

    let point = &curve[pointed?];
    let fresh = point.fresh.map_or_default(|fresh| format!(", fresh {fresh:.3}"));
    let hint =
        format!("After {} games: best {:.3}{fresh}\nClick to play this champion", count(point.games), point.best);
    pointed.filter(|_| area.response.on_hover_text_at_pointer(hint).clicked())
}

fn nearest(curve: &[CurvePoint], games: f64) -> Option<usize> {
    let gap = |index: &usize| (curve[*index].games as f64 - games).abs();
    (0..curve.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
