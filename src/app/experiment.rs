//! An experiment in the background. It goes on while other scenes are watched.

use std::path::PathBuf;

use super::opening::{self, Opening};
use super::panels::experiment::{ExperimentPanel, ExperimentRequest};
use super::picker;
use super::prelude::*;
use super::saving::unless_unsaved;
use crate::format::experiment::Experiment;
use crate::format::{self, BUILT_IN_EXPERIMENTS};
use crate::jobs::experiment::{self, ExperimentFolder, PlannedRun, Results, Runner, report};
use crate::store::here;

#[derive(Resource)]
pub struct OpenExperiment {
    name: String,
    experiment: Experiment,
    /// Named for the rules and the inputs, so that starting again finds its runs, and a changed experiment never does.
    folder: PathBuf,
    results: Results,
    measure: usize,
    /// It makes the missing runs, and then the report.
    work: Option<Background<ExperimentNews>>,
    report: Option<PathBuf>,
}

enum ExperimentNews {
    Run(PlannedRun),
    Ended(Result<PathBuf, Problem>),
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
        Ok(Self { name, experiment, folder, results: Results::new(plan), measure: 0, work: None, report: None })
    }

    fn start(&mut self, machine: &Machine, workers: &Workers) {
        let (experiment, folder, vectors) = (self.experiment.clone(), self.folder.clone(), machine.vectors);
        self.work = Some(workers.start(move |to| {
            let work = || {
                let mut runner = Runner::new(&experiment, &folder)?;
                runner.vectors = vectors;
                runner.run(&to.must_stop, |run, _| _ = to.report(ExperimentNews::Run(run)))?;
                report::write(&runner.store().results()?, &folder)
            };
            to.report(ExperimentNews::Ended(work()));
        }));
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

fn listen(mut open: ResMut<OpenExperiment>, mut notices: MessageWriter<Notice>) {
    for news in open.work.as_mut().map(Background::news).unwrap_or_default() {
        match news {
            ExperimentNews::Run(run) => open.results.record(run),
            ExperimentNews::Ended(Ok(page)) => open.report = Some(page),
            ExperimentNews::Ended(Err(problem)) => _ = notices.write(Notice(problem.to_string())),
        }
    }
    open.work.take_if(|work| work.is_done());
}

fn panel(
    (mut ui, open, mut actions): (ResMut<SideUi>, ResMut<OpenExperiment>, ResMut<Actions>),
    (machine, workers): (Res<Machine>, Res<Workers>),
) {
    let (open, built_ins) = (open.into_inner(), &Vec::from_iter(BUILT_IN_EXPERIMENTS.iter().map(|&(name, _)| name)));
    let (is_running, has_report) = (open.work.is_some(), open.report.is_some());
    let panel = ExperimentPanel { name: &open.name, built_ins, results: &open.results, is_running, has_report };
    match panel.show(&mut ui, &mut open.measure) {
        Some(ExperimentRequest::BuiltIn(name)) => actions.run(open_built_in, name),
        Some(ExperimentRequest::Runs(runs)) => {
            open.experiment.runs = runs;
            let old = std::mem::replace(&mut open.results, Results::new(experiment::plan(&open.experiment)));
            old.entries.into_iter().for_each(|entry| open.results.record(entry));
        }
        Some(ExperimentRequest::Start) => open.start(&machine, &workers),
        Some(ExperimentRequest::Stop) => open.work.iter().for_each(Background::stop),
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
    let mut opening =
        Opening::new(Opened::Scene(scene), &machine).with_brain(Some(&folder.brain(condition, seed)), &machine)?;
    opening.seed = Some(seed);
    actions.run(opening::show, opening);
    Ok(())
}
