//! What all plots share.

use egui::{Align2, RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, PlotPoint, Points, Text, VLine};

use crate::picture::{Colour, palette};

/// Lines under a title and a legend.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub series: Vec<Series>,
    /// Named places along the x axis.
    pub marks: Vec<(f64, String)>,
    /// The x axis reaches at least this far.
    pub length: f64,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<[f64; 2]>,
}

impl Series {
    /// Values at 0, 1, 2 and so on, with gaps where there is none.
    pub fn counted(name: &str, colour: Colour, values: impl IntoIterator<Item = Option<f32>>) -> Self {
        let points = values.into_iter().enumerate().filter_map(|(x, y)| Some([x as f64, y?.into()])).collect();
        Self { name: name.into(), colour, points }
    }
}

impl Chart {
    /// Fills the rest of `ui`, and returns where along the x axis it was clicked.
    pub fn show(self, ui: &mut Ui) -> Option<f64> {
        self.show_with(ui, |_| {})
    }

    /// With `controls` at the start of the legend.
    pub fn show_with(self, ui: &mut Ui, controls: impl FnOnce(&mut Ui)) -> Option<f64> {
        ui.horizontal_wrapped(|ui| {
            controls(ui);
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (0.0, 0.0);
            key(ui, "", palette::QUIET, &self.title);
            for series in self.series.iter().filter(|series| !series.name.is_empty()) {
                key(ui, "—", series.colour, &series.name);
            }
        });
        let plot =
            fixed_plot(&self.title, ui).include_x(0.0).include_x(self.length.max(5.0)).include_y(0.0).include_y(0.1);
        let plot = plot.set_margin_fraction(egui::vec2(0.01, 0.08)).show(ui, |plot| {
            for (x, label) in self.marks {
                plot.vline(VLine::new("", x).color(palette::QUIET).style(LineStyle::dashed_dense()));
                let label = Text::new("", PlotPoint::new(x, 0.0), RichText::new(format!("{label} ")).small());
                plot.text(label.color(palette::INK).anchor(Align2::RIGHT_BOTTOM));
            }
            for Series { colour, points, .. } in self.series {
                plot.points(Points::new("", Vec::from_iter(points.last().copied())).color(colour).radius(2.5));
                plot.line(Line::new("", points).color(colour).width(1.6));
            }
            plot.pointer_coordinate()
        });
        plot.inner.filter(|_| plot.response.clicked()).map(|pointer| pointer.x)
    }

    pub fn side_by_side<const N: usize>(ui: &mut Ui, charts: [Self; N]) -> Option<f64> {
        ui.columns(N, |columns| columns.iter_mut().zip(charts).filter_map(|(ui, chart)| chart.show(ui)).last())
    }
}

/// A plot that shows all its data, with quiet grid lines and thousands written short.
pub fn fixed_plot<'a>(name: &str, ui: &Ui) -> Plot<'a> {
    Plot::new(name)
        .height(ui.available_height().max(60.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
        .grid_color(palette::OUTLINE.faded(0.6).into())
        .x_grid_spacer(ticks)
        .y_grid_spacer(ticks)
        .y_axis_min_width(26.0)
        .y_axis_formatter(|mark, _| (mark.value as f32).to_string())
        .x_axis_formatter(|mark, _| match mark.value {
            value if value.abs() >= 1e6 => format!("{}M", value / 1e6),
            value if value.abs() >= 1e4 => format!("{}k", value / 1e3),
            value => (value as f32).to_string(),
        })
}

/// Three to six round values, all equally strong. The stock ticks fade away on a small plot.
fn ticks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let decade = libm::pow(10.0, libm::log10((high - low) / 6.0).floor());
    let step = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * decade).into_iter().find(|step| (high - low) / step <= 6.0);
    let Some(step) = step else { return Vec::new() };
    let marks = (low / step).ceil() as i64..=(high / step).floor() as i64;
    marks.take(8).map(|mark| GridMark { value: mark as f64 * step, step_size: 4.0 * (high - low) }).collect()
}

/// One entry of a legend, for a horizontal layout.
pub fn key(ui: &mut Ui, mark: &str, colour: Colour, name: &str) {
    ui.add(egui::Label::new(RichText::new(format!("{mark} {name}").trim()).small().color(colour)).extend());
    ui.add_space(4.0);
}
