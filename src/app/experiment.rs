//! An experiment on background threads. It goes on while other scenes are watched.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use bevy::prelude::*;
use egui::Ui;

use super::dialogues::{self, Dialogues};
use super::editing::saving::unless_unsaved;
use super::playback::Playback;
use super::{Frame, Machine, Unfinished, opening};
use crate::app::panels::experiment::{ExperimentPanel, ExperimentRequest};
use crate::format::BUILT_IN_EXPERIMENTS;
use crate::format::experiment::Experiment;
use crate::format::text::{Problem, Source};
use crate::jobs::experiment::{self, ExperimentFolder, PlannedRun, Results, Runner, report};
use crate::store::here;

#[derive(Resource)]
pub struct Lab {
    name: String,
    experiment: Experiment,
    /// Named for the rules and the experiment's inputs, so that starting it again finds its runs, and a changed one never does.
    folder: PathBuf,
    results: Results,
    measure: usize,
    batch: Option<Batch>,
    report: Option<PathBuf>,
}

/// The thread that makes the missing runs, and then the report.
struct Batch {
    arrivals: Arc<Mutex<Vec<PlannedRun>>>,
    cancel: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<PathBuf, Problem>>>,
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, listen.run_if(resource_exists::<Lab>).in_set(Frame::Listen));
}

pub fn open(world: &mut World, source: &Source) -> Result<(), Problem> {
    let (name, experiment) = (source.stem(), Experiment::from_source(source)?);
    let plan = experiment::plan(&experiment);
    let inputs: String = plan.conditions.iter().flat_map(|group| [group.name.as_str(), &group.fingerprint]).collect();
    let inputs = format!("{}{inputs}", plan.rules);
    let folder = world
        .resource::<Machine>()
        .runs
        .join(format!("{name}-{:08x}", xxhash_rust::xxh3::xxh3_64(inputs.as_bytes()) as u32));
    world.insert_resource(Lab {
        name,
        experiment,
        folder,
        results: Results::new(plan),
        measure: 0,
        batch: None,
        report: None,
    });
    Ok(())
}

fn open_built_in(world: &mut World, name: &str) {
    dialogues::attempt(world, |world| open(world, &crate::format::find_original(Path::new(name), here())?));
}

impl Lab {
    fn start(&mut self, machine: &Machine) {
        let (arrivals, cancel) = (Arc::new(Mutex::new(Vec::new())), Arc::new(AtomicBool::new(false)));
        let (experiment, folder, vectors) = (self.experiment.clone(), self.folder.clone(), machine.vectors);
        let (arrived, cancelled) = (arrivals.clone(), cancel.clone());
        let thread = std::thread::spawn(move || {
            let mut runner = Runner::new(&experiment, &folder)?;
            runner.vectors = vectors;
            runner.run(&cancelled, |entry, _| _ = arrived.lock().map(|mut arrived| arrived.push(entry)))?;
            report::write(&runner.store().results()?, &folder)
        });
        self.batch = Some(Batch { arrivals, cancel, thread: Some(thread) });
    }
}

fn listen(lab: ResMut<Lab>, mut dialogues: ResMut<Dialogues>, mut unfinished: ResMut<Unfinished>) {
    let lab = lab.into_inner();
    let Some(batch) = &mut lab.batch else { return };
    unfinished.0 = true;
    let ended = batch.thread.take_if(|thread| thread.is_finished());
    if let Ok(mut arrivals) = batch.arrivals.lock() {
        arrivals.drain(..).for_each(|entry| lab.results.record(entry));
    }
    match ended.map(JoinHandle::join) {
        None => return,
        Some(Ok(Ok(page))) => lab.report = Some(page),
        Some(Ok(Err(problem))) => dialogues.report(problem),
        Some(Err(_)) => {
            dialogues.report("The experiment stopped on a fault in the program. Its finished runs are kept.")
        }
    }
    lab.batch = None;
}

pub fn panel(world: &mut World, ui: &mut Ui) {
    let built_ins: Vec<_> = BUILT_IN_EXPERIMENTS.iter().map(|&(name, _)| name).collect();
    let machine = world.resource::<Machine>().clone();
    let Some(lab) = world.get_resource_mut::<Lab>().map(Mut::into_inner) else {
        ui.ctx().request_repaint();
        return open_built_in(world, built_ins[0]);
    };
    let (is_running, has_report) = (lab.batch.is_some(), lab.report.is_some());
    let panel =
        ExperimentPanel { name: &lab.name, built_ins: &built_ins, results: &lab.results, is_running, has_report };
    match panel.show(ui, &mut lab.measure) {
        Some(ExperimentRequest::BuiltIn(name)) => open_built_in(world, name),
        Some(ExperimentRequest::Runs(runs)) => {
            lab.experiment.runs = runs;
            let old = std::mem::replace(&mut lab.results, Results::new(experiment::plan(&lab.experiment)));
            old.entries.into_iter().for_each(|entry| lab.results.record(entry));
        }
        Some(ExperimentRequest::Start) => lab.start(&machine),
        Some(ExperimentRequest::Stop) => lab.batch.iter().for_each(|batch| batch.cancel.store(true, Relaxed)),
        Some(ExperimentRequest::Report) => dialogues::attempt(world, show_report),
        Some(ExperimentRequest::Watch(entry)) => dialogues::attempt(world, |world| watch(world, entry)),
        None => {}
    }
}

fn show_report(world: &mut World) -> Result<(), Problem> {
    let Some(page) = &world.resource::<Lab>().report else { return Ok(()) };
    open::that_detached(page)
        .map_err(|error| Problem::with(page.display(), format_args!("no browser opened it: {error}")))
}

fn watch(world: &mut World, entry: usize) -> Result<(), Problem> {
    let lab = world.resource::<Lab>();
    let PlannedRun { condition, seed, .. } = lab.results.entries[entry];
    let (scene, brain) = (
        lab.experiment.conditions[condition].scene.clone(),
        ExperimentFolder::open(&lab.folder)?.brain(condition, seed),
    );
    unless_unsaved(world, move |world| {
        world.resource_mut::<Playback>().seed = seed;
        opening::watch(world, opening::Opened::Scene(scene.clone()));
        opening::open_brain(world, &brain)
    })
}
