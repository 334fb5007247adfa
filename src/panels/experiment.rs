//! Starting an experiment, and watching its runs arrive.

use egui::{Align2, DragValue, Key, ProgressBar, RichText, Ui};
use egui_phosphor::fill as icon;
use egui_plot::{Line, PlotPoint, Points, Text};

use super::plots::fixed_plot;
use super::theme;
use super::widgets::{Control, choose};
use crate::experiment::Results;
use crate::picture::palette::{self, BAD, INK};
use crate::scene::experiment::RUNS;

const START: Control = Control::new("Start", icon::FLASK, Key::E, "Make the runs that are missing, on all cores");
const STOP: Control = Control::new("Stop", icon::STOP, Key::X, "Stop; finished runs are kept");
const REPORT: Control = Control::new("Report", icon::FILE_HTML, Key::V, "Open the report in a browser");
const WHICH: Control =
    Control::new("Which experiment", "", Key::M, "Choose an experiment, or open one from the File menu");
const MEASURE: Control = Control::new("Measure", "", Key::F, "Choose what to plot");

/// How near to a run's dot the pointer has to be, in points.
const REACH: f32 = 12.0;

pub struct ExperimentPanel<'a> {
    pub name: &'a str,
    pub built_ins: &'a [&'static str],
    pub results: &'a Results,
    pub is_running: bool,
    pub has_report: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    BuiltIn(&'static str),
    Runs(u64),
    Start,
    Stop,
    Report,
    /// Play the brain of this entry of the results.
    Watch(usize),
}

impl ExperimentPanel<'_> {
    /// `measure` is the place of the plotted one among the plan's.
    pub fn show(&self, ui: &mut Ui, measure: &mut usize) -> Option<Request> {
        let (results, plan) = (self.results, &self.results.plan);
        let request = ui.horizontal(|ui| self.controls(ui)).inner;
        ui.heading(&plan.title);
        ui.weak(&plan.about);
        ui.horizontal(|ui| {
            let describe = |&index: &usize| (plan.measures[index].label.clone(), plan.measures[index].about.clone());
            choose(ui, MEASURE, measure, 0..plan.measures.len(), describe);
            if results.failed() > 0 {
                ui.colored_label(BAD, format!("{} failed", results.failed()));
            }
            let (done, all) = (results.done(), results.entries.len());
            ui.add(ProgressBar::new(done as f32 / all as f32).corner_radius(4).text(format!("{done} of {all} runs")));
        });
        let key = &plan.measures[*measure].key;
        let height = (ui.available_height() * 0.55).min(70.0 * plan.conditions.len() as f32 + 30.0);
        let watched = dots(ui, results, key, height).map(Request::Watch);
        curves(ui, results, key);
        request.or(watched)
    }

    fn controls(&self, ui: &mut Ui) -> Option<Request> {
        let mut request = if self.is_running {
            STOP.button(ui).then_some(Request::Stop)
        } else {
            START.main_button(ui).then_some(Request::Start)
        };
        ui.add_enabled_ui(!self.is_running, |ui| {
            let mut chosen = self.built_ins.iter().copied().find(|&name| name == self.name);
            let describe = |name: &Option<&str>| (name.unwrap_or(self.name).to_owned(), String::new());
            if choose(ui, WHICH, &mut chosen, self.built_ins.iter().copied().map(Some), describe) {
                request = chosen.map(Request::BuiltIn);
            }
            let mut runs = self.results.plan.runs;
            let field = ui.add(DragValue::new(&mut runs).range(RUNS).suffix(" runs each"));
            if field.on_hover_text("How many seeds each condition has").changed() {
                request = Some(Request::Runs(runs));
            }
        });
        request.or(ui.add_enabled_ui(self.has_report, |ui| REPORT.button(ui)).inner.then_some(Request::Report))
    }
}

/// A row for each condition, with a dot for each run. Returns the entry that was clicked.
fn dots(ui: &mut Ui, results: &Results, key: &str, height: f32) -> Option<usize> {
    let rows = results.plan.conditions.len();
    let runs: Vec<_> = (results.entries.iter().enumerate())
        .filter_map(|(index, entry)| {
            // Spread a little, so that equal runs do not hide each other.
            let spread = (entry.seed.0 % 7) as f64 * 0.05 - 0.15;
            let place = PlotPoint::new(*entry.run()?.measures.get(key)?, spread - entry.condition as f64);
            Some((index, entry.condition, place))
        })
        .collect();
    let (low, high) = runs.iter().fold((0.0, 1.0), |(low, high): (f64, f64), (.., at)| (low.min(at.x), high.max(at.x)));
    let plot =
        fixed_plot("runs", ui).height(height).show_axes([true, false]).show_grid([true, false]).show(ui, |plot| {
            plot.set_plot_bounds_x(low - 0.01 * (high - low)..=high + 0.02 * (high - low));
            plot.set_plot_bounds_y(0.6 - rows as f64..=0.75);
            for (condition, sample) in results.samples(key).into_iter().enumerate() {
                let (row, colour, summary) =
                    (-(condition as f64), palette::series(condition), sample.map(|sample| sample.summary()));
                let mean = summary.map(|summary| format!(": mean {:.3}", summary.mean)).unwrap_or_default();
                let label =
                    RichText::new(format!("{}{mean}", results.plan.conditions[condition].name)).font(theme::bold(12.0));
                plot.text(
                    Text::new("", PlotPoint::new(low, row + 0.22), label).color(colour).anchor(Align2::LEFT_BOTTOM),
                );
                let own = runs.iter().filter(|run| run.1 == condition).map(|(.., at)| [at.x, at.y]);
                plot.points(Points::new("", own.collect::<Vec<_>>()).radius(3.2).color(colour));
                if let Some(summary) = summary {
                    plot.line(
                        Line::new("", vec![[summary.mean, row - 0.25], [summary.mean, row + 0.25]])
                            .color(INK)
                            .width(2.0),
                    );
                }
            }
        });
    let pointer = plot.response.hover_pos()?;
    let gap = |at: &PlotPoint| plot.transform.position_from_point(at).distance(pointer);
    let (index, _, at) =
        runs.iter().filter(|run| gap(&run.2) < REACH).min_by(|a, b| gap(&a.2).total_cmp(&gap(&b.2)))?;
    let hint = format!("Seed {}: {:.3}\nClick to watch this run's brain", results.entries[*index].seed, at.x);
    plot.response.on_hover_text_at_pointer(hint).clicked().then_some(*index)
}

/// Each run's curve of the measure, or else the plan's first curve.
fn curves(ui: &mut Ui, results: &Results, key: &str) {
    const MOST_CURVES: usize = 150;
    let plan = &results.plan;
    let Some(kind) = plan.curves.iter().find(|curve| curve.key == key).or(plan.curves.first()) else { return };
    ui.label(RichText::new(format!("{} of each run, by {}", kind.label, kind.unit)).small().weak());
    fixed_plot("curves", ui).include_x(0.0).include_y(0.0).include_y(1.0).show(ui, |plot| {
        for condition in 0..plan.conditions.len() {
            for curve in results.curves(condition, &kind.key).iter().take(MOST_CURVES.div_ceil(plan.conditions.len())) {
                let points: Vec<_> = curve.iter().map(|&(at, value)| [at as f64, value.into()]).collect();
                plot.line(Line::new("", points).color(palette::series(condition).faded(0.55)).width(1.0));
            }
        }
    });
}
