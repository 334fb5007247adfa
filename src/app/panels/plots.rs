//! Shows plots, each with a button that saves it.

use std::path::Path;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Button, Context, Id, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use egui_phosphor::fill as icon;

use super::widgets::named;
use super::{canvas, theme};
pub use crate::draw::chart::{Chart, Series};
use crate::draw::chart::{ChartLayout, Plot};
use crate::draw::export::ImageStyle;
use crate::draw::{Picture, Theme};
use crate::format::text::Problem;
use crate::jobs::export::{self, Format};
use crate::sim::math::Point;
use crate::store::slug;

/// The room that the button takes at a plot's top right.
pub(super) const BUTTON: f32 = 26.0;
const LEAST_HEIGHT: f32 = 80.0;

/// A plot that the user wants as a file.
#[derive(Clone)]
pub struct Saving {
    plot: Arc<dyn Plot>,
    format: Format,
    theme: Theme,
}

impl Saving {
    /// Removes what a plot's button has asked for since the last call.
    pub fn take(context: &Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).flatten()
    }

    /// A name to suggest, made from the plot's title and the chosen format.
    pub fn file_name(&self) -> String {
        format!("{}.{}", slug(self.plot.title()), self.format.extension())
    }

    /// Writes the file, in the theme that the window had when it was asked for.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        export::plot(&*self.plot, path, ImageStyle { theme: self.theme, width: ImageStyle::USUAL_WIDTH })
    }
}

/// The part of a panel that a plot takes. One unit of the plot's picture is one point of the screen.
pub(super) struct PlotArea {
    pub response: Response,
}

impl PlotArea {
    pub fn new(ui: &mut Ui, height: f32, title: &str) -> Self {
        let response = ui.allocate_response(vec2(ui.available_width(), height.max(LEAST_HEIGHT)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, format!("Plot of {title}")));
        Self { response }
    }

    pub fn size(&self) -> Point {
        Point::new(self.response.rect.width(), self.response.rect.height())
    }

    pub fn pointer(&self) -> Option<Point> {
        let offset = self.response.hover_pos().or(self.response.interact_pointer_pos())? - self.response.rect.min;
        Some(Point::new(offset.x, offset.y))
    }

    /// Paints a picture of the plot, under its button.
    pub fn show(&self, ui: &mut Ui, picture: &Picture, plot: impl Plot + 'static) {
        let rect = self.response.rect;
        canvas::paint(&ui.painter_at(rect.expand(2.0)), picture, TSTransform::from_translation(rect.min.to_vec2()));
        let corner = Rect::from_min_size(rect.right_top() - vec2(BUTTON - 2.0, 0.0), vec2(BUTTON - 2.0, BUTTON - 2.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(corner).id_salt(self.response.id));
        (ui.spacing_mut().button_padding, ui.spacing_mut().interact_size) = (vec2(4.0, 2.0), corner.size());
        let button = named(ui.add(Button::new(icon::DOWNLOAD_SIMPLE).frame_when_inactive(false)), "Save plot");
        let chosen = egui::Popup::menu(&button).show(|ui| {
            let uses = ["a drawing that scales", "an image", "its numbers"];
            let item = |(format, about): (Format, &str)| {
                ui.button(format!("{}: {about}", format.extension().to_uppercase())).clicked().then_some(format)
            };
            Format::PLOTS.into_iter().zip(uses).map(item).fold(None, Option::or)
        });
        button.on_hover_text("Save this plot as SVG, PNG or CSV");
        if let Some(format) = chosen.and_then(|menu| menu.inner) {
            let theme = theme::current();
            ui.data_mut(|data| data.insert_temp(Id::NULL, Some(Saving { plot: Arc::new(plot), format, theme })));
            ui.ctx().request_repaint();
        }
    }
}

impl Chart {
    /// Fills the rest of `ui` with the chart, and returns the value along the x axis at which it was clicked.
    pub fn show(self, ui: &mut Ui) -> Option<f64> {
        self.show_with(ui, |_| {})
    }

    /// Does the same as [`show`](Self::show), with `controls` in place of the title.
    pub fn show_with(self, ui: &mut Ui, controls: impl FnOnce(&mut Ui)) -> Option<f64> {
        let area = PlotArea::new(ui, ui.available_height(), &self.title);
        let row = UiBuilder::new().max_rect(area.response.rect).id_salt(area.response.id.with("controls"));
        let taken = ui.new_child(row).horizontal(controls).response.rect.width();
        let layout = self.lay_out(area.size(), [if taken > 0.0 { taken + 10.0 } else { 0.0 }, BUTTON]);
        area.show(ui, &layout.picture, self);
        area.pointer().filter(|_| area.response.clicked()).and_then(|pointer| pointed(&layout, pointer))
    }

    /// Shows charts in equal columns, and returns the value along the x axis at which one was clicked.
    pub fn side_by_side<const N: usize>(ui: &mut Ui, charts: [Self; N]) -> Option<f64> {
        ui.columns(N, |columns| columns.iter_mut().zip(charts).filter_map(|(ui, chart)| chart.show(ui)).last())
    }
}

/// The value along the x axis, unless the pointer is up among the legend.
pub(super) fn pointed(layout: &ChartLayout, pointer: Point) -> Option<f64> {
    (pointer.y >= layout.top).then(|| layout.x.value(pointer.x))
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::draw::palette::INK;

    #[test]
    fn a_plot_is_saved_as_it_is_shown_and_its_button_is_no_click_on_it() {
        let show = |ui: &mut Ui, clicked: &mut Option<f64>| {
            if theme::apply(ui.ctx(), Theme::Light) {
                let series = vec![Series::new("best", INK, [[0.0, 1.0], [100.0, 2.0]])];
                *clicked = Chart { title: "Mean life".into(), series, ..Chart::default() }.show(ui).or(*clicked);
            }
        };
        let mut window = Harness::builder().with_size([600.0, 300.0]).build_ui_state(show, None);
        for label in ["Save plot", "SVG: a drawing that scales"] {
            window.run_steps(3);
            window.get_by_label(label).click();
        }
        window.run_steps(3);
        let (saving, folder) = (Saving::take(&window.ctx).unwrap(), tempfile::tempdir().unwrap());
        saving.write(&folder.path().join(saving.file_name())).unwrap();
        let svg = std::fs::read_to_string(folder.path().join("mean-life.svg")).unwrap();
        assert!(svg.contains(">best<") && svg.contains(r##"height="100%" fill="#ffffff""##));
        assert!(window.state().is_none() && Saving::take(&window.ctx).is_none());

        window.get_by_label("Plot of Mean life").click();
        window.run_steps(3);
        assert!((45.0..55.0).contains(&window.state().unwrap()));
    }
}
