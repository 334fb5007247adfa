//! What all plots share.

use egui::{RichText, Ui};
use egui_plot::{GridInput, GridMark, Plot};

use crate::picture::{Colour, palette};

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
    ui.label(RichText::new(format!("{mark} {name}")).small().color(colour));
    ui.add_space(4.0);
}
