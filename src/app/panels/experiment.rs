//! Starting an experiment, and watching its runs arrive.

use egui::{Key, ProgressBar, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::plots::{BUTTON, Chart, PlotArea, Series};
use super::widgets::{Control, choose};
use crate::draw::palette::{BAD, INK};
use crate::draw::{Colour, Pen};
use crate::format::experiment::{Measure, RUNS};
use crate::jobs::experiment::Results;
use crate::jobs::experiment::report::boxes::Boxes;
use crate::jobs::experiment::report::curves;
use crate::sim::math::Point;

const START: Control = Control::new("Start", icon::FLASK, Key::E, "Make the runs that are missing, on all cores");
const STOP: Control = Control::new("Stop", icon::STOP, Key::X, "Stop; finished runs are kept");
const REPORT: Control = Control::new("Report", icon::FILE_HTML, Key::V, "Open the report in a browser");
const WHICH: Control =
    Control::new("Which experiment", "", Key::M, "Choose an experiment, or open one from the File menu");
const MEASURE: Control = Control::new("Measure", "", Key::F, "Choose what to plot");

/// How near to a run's dot the pointer has to be, in points.
const REACH: f32 = 12.0;

/// What the Experiment tab shows.
pub struct ExperimentPanel<'a> {
    /// The open experiment's name, as the list shows it.
    pub name: &'a str,
    /// The names of the built-in experiments, which the list offers.
    pub built_ins: &'a [&'static str],
    /// The plan, and the runs that have finished so far.
    pub results: &'a Results,
    /// Whether runs are being made, during which the plan cannot be changed.
    pub is_running: bool,
    /// Whether a report has been written that can be opened.
    pub has_report: bool,
}

/// What the user has asked of the Experiment tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExperimentRequest {
    /// Open the built-in experiment of this name.
    BuiltIn(&'static str),
    /// Make this many runs of each condition.
    Runs(u64),
    /// Make the runs that are missing.
    Start,
    /// Make no more runs, and keep those that have finished.
    Stop,
    /// Open the report in a browser.
    Report,
    /// Play the brain of this entry of the results.
    Watch(usize),
}

impl ExperimentPanel<'_> {
    /// Shows the controls, a box plot and each run's curve. `measure` is the index of the plotted one among the plan's.
    pub fn show(&self, ui: &mut Ui, measure: &mut usize) -> Option<ExperimentRequest> {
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
        let height = 0.55 * ui.available_height();
        let scrolled = ScrollArea::vertical().id_salt("boxes").max_height(height + 1.0);
        let watched = scrolled.show(ui, |ui| boxes(ui, results, &plan.measures[*measure], height)).inner;
        curves(ui, results, &plan.measures[*measure].key);
        request.or(watched.map(ExperimentRequest::Watch))
    }

    fn controls(&self, ui: &mut Ui) -> Option<ExperimentRequest> {
        let mut request = if self.is_running {
            STOP.button(ui).then_some(ExperimentRequest::Stop)
        } else {
            START.main_button(ui).then_some(ExperimentRequest::Start)
        };
        ui.add_enabled_ui(!self.is_running, |ui| {
            let mut chosen = self.built_ins.iter().copied().find(|&name| name == self.name);
            let describe = |name: &Option<&str>| (name.unwrap_or(self.name).to_owned(), String::new());
            if choose(ui, WHICH, &mut chosen, self.built_ins.iter().copied().map(Some), describe) {
                request = chosen.map(ExperimentRequest::BuiltIn);
            }
            let mut runs = self.results.plan.runs;
            let field = ui.add(super::numbers::field(ui, &mut runs, true).range(RUNS).suffix(" runs each"));
            if field.on_hover_text("How many seeds each condition has").changed() {
                request = Some(ExperimentRequest::Runs(runs));
            }
        });
        request
            .or(ui.add_enabled_ui(self.has_report, |ui| REPORT.button(ui)).inner.then_some(ExperimentRequest::Report))
    }
}

/// Returns the entry whose dot was clicked.
fn boxes(ui: &mut Ui, results: &Results, measure: &Measure, height: f32) -> Option<usize> {
    let boxes = Boxes::new(results, measure);
    let area = PlotArea::new(ui, height.clamp(boxes.least_height(), boxes.height()), &measure.label);
    let (mut picture, dots) = boxes.lay_out(area.size(), BUTTON);
    let near = area.pointer().and_then(|pointer| {
        let gap = |dot: &(Point, _)| (dot.0 - pointer).length();
        dots.into_iter().filter(|dot| gap(dot) < REACH).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    });
    near.iter().for_each(|&(at, _)| picture.disc(at, 5.0, Colour::CLEAR, Pen::solid(1.5, INK)));
    area.show(ui, &picture, boxes);
    let (_, run) = near?;
    let hint = format!("Seed {}: {:.3}\nClick to watch this run's brain", run.seed, run.value);
    area.response.on_hover_text_at_pointer(hint).clicked().then_some(run.entry)
}

/// Each run's curve of the measure, or else the plan's first curve.
fn curves(ui: &mut Ui, results: &Results, key: &str) {
    const MOST_CURVES: usize = 150;
    let plan = &results.plan;
    let Some(kind) = plan.curves.iter().find(|curve| curve.key == key).or(plan.curves.first()) else { return };
    let series = plan.conditions.iter().enumerate().flat_map(|(condition, group)| {
        let runs = curves::runs(results, condition, kind).take(MOST_CURVES.div_ceil(plan.conditions.len()));
        runs.map(|run| Series { name: format!("{}, {}", group.name, run.name), ..run })
    });
    let (title, unit) = (format!("{} of each run", kind.label), kind.unit.clone());
    Chart { title, unit, series: series.collect(), ..Chart::default() }.show(ui);
}
