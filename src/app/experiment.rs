//! An experiment in the background. It goes on while other scenes are watched.

use std::path::PathBuf;

use super::opening::{self, Opening};
use super::panels::experiment::{ExperimentPanel, ExperimentRequest};
use super::picker;
use super::prelude::*;
use super::saving::unless_unsaved;
use crate::format::experiment::Experiment;
use crate::format::{self, BUILT_IN_EXPERIMENTS};
use crate::jobs::experiment::{self, ExperimentFolder, PlannedRun, Results};
use crate::jobs::work::{MakingRuns, Reporting};
use crate::store::here;

#[derive(Resource)]
pub struct OpenExperiment {
    name: String,
    experiment: Experiment,
    /// Named for the rules and the inputs, so that starting again finds its runs, and a changed experiment never does.
    folder: PathBuf,
    results: Results,
    measure: usize,
    making: Option<Background<MakingRuns>>,
    /// It begins when the runs have been made, or stopped.
    reporting: Option<Background<Reporting>>,
    report: Option<PathBuf>,
}

pub(super) fn plugin(app: &mut App) {
    let first = |mut actions: ResMut<Actions>| actions.run(open_built_in, BUILT_IN_EXPERIMENTS[0].0);
    let is_open = || resource_exists::<OpenExperiment>;
    let side = (first.run_if(not(is_open())), panel.run_if(is_open())).run_if(in_state(SideTab(Tab::Experiment)));
    app.add_systems(Update, listen.run_if(is_open()).in_set(AppSystems::Listen))
        .add_systems(Panels, side.in_set(Area::Side));
}

impl OpenExperiment {
    pub fn new(source: &Source, machine: &Machine) -> Result<Self, Problem> {
        let (name, experiment) = (source.stem(), Experiment::from_source(source)?);
        let plan = experiment::plan(&experiment);
        let inputs: String = plan.conditions.iter().flat_map(|it| [it.name.as_str(), &it.fingerprint]).collect();
        let hash = xxhash_rust::xxh3::xxh3_64(format!("{}{inputs}", plan.rules).as_bytes());
        let folder = machine.runs.join(format!("{name}-{:08x}", hash as u32));
        let results = Results::new(plan);
        Ok(Self { name, experiment, folder, results, measure: 0, making: None, reporting: None, report: None })
    }
}

pub fn open(In(source): In<Source>, machine: Res<Machine>, mut commands: Commands) -> Attempt {
    commands.insert_resource(OpenExperiment::new(&source, &machine)?);
    commands.set_state(SideTab(Tab::Experiment));
    Ok(())
}

fn open_built_in(In(name): In<&'static str>, machine: Res<Machine>, mut commands: Commands) -> Attempt {
    commands.insert_resource(OpenExperiment::new(&format::find_original(name.as_ref(), here())?, &machine)?);
    Ok(())
}

fn listen(open: ResMut<OpenExperiment>, workers: Res<Workers>, mut notices: MessageWriter<Notice>) {
    let (open, mut problem) = (open.into_inner(), None);
    for news in open.making.iter_mut().flat_map(Background::news) {
        news.map_or_else(|it| problem = Some(it), |run| open.results.record(run));
    }
    for news in open.reporting.iter_mut().flat_map(Background::news) {
        news.map_or_else(|it| problem = Some(it), |page| open.report = Some(page));
    }
    open.reporting.take_if(|work| work.is_done());
    if open.making.take_if(|work| work.is_done() || problem.is_some()).is_some() && problem.is_none() {
        open.reporting = Some(workers.start(Reporting(open.experiment.clone(), open.folder.clone())));
    }
    notices.write_batch(problem.map(|problem| Notice(problem.to_string())));
}

fn panel(
    (mut ui, open, mut actions): (ResMut<SideUi>, ResMut<OpenExperiment>, ResMut<Actions>),
    (machine, workers): (Res<Machine>, Res<Workers>),
) {
    let (open, built_ins) = (open.into_inner(), &Vec::from_iter(BUILT_IN_EXPERIMENTS.iter().map(|&(name, _)| name)));
    let (is_running, has_report) = (open.making.is_some() || open.reporting.is_some(), open.report.is_some());
    let panel = ExperimentPanel { name: &open.name, built_ins, results: &open.results, is_running, has_report };
    match panel.show(&mut ui, &mut open.measure) {
        Some(ExperimentRequest::BuiltIn(name)) => actions.run(open_built_in, name),
        Some(ExperimentRequest::Runs(runs)) => {
            open.experiment.runs = runs;
            let old = std::mem::replace(&mut open.results, Results::new(experiment::plan(&open.experiment)));
            old.entries.into_iter().for_each(|entry| open.results.record(entry));
        }
        Some(ExperimentRequest::Start) => {
            open.making =
                Some(workers.start(MakingRuns(open.experiment.clone(), open.folder.clone(), machine.vectors)));
        }
        Some(ExperimentRequest::Stop) => open.making.iter().for_each(Background::stop),
        Some(ExperimentRequest::Report) => actions.run(show_report, ()),
        Some(ExperimentRequest::Watch(entry)) => actions.push(unless_unsaved(|| Action::new(watch, entry))),
        None => {}
    }
}

fn show_report(open: Res<OpenExperiment>) -> Attempt {
    open.report.as_deref().map_or(Ok(()), picker::show_page)
}

fn watch(
    In(entry): In<usize>,
    open: Res<OpenExperiment>,
    machine: Res<Machine>,
    mut actions: ResMut<Actions>,
) -> Attempt {
    let PlannedRun { condition, seed, .. } = open.results.entries[entry];
    let (scene, folder) = (open.experiment.conditions[condition].scene.clone(), ExperimentFolder::open(&open.folder)?);
    let brain = folder.brain(condition, seed);
    let mut opening = Opening::new(Opened::Scene(scene), &machine).with_brain(Some(&brain), here(), &machine)?;
    opening.seed = Some(seed);
    actions.run(opening::show, opening);
    Ok(())
}
