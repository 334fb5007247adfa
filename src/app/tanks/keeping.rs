//! Every run that the window starts is kept in a folder, so that closing it or starting another loses nothing.

use std::path::{Path, PathBuf};

use crate::app::Machine;
use crate::evolve::{Job, Trainer};
use crate::files::{self, Problem};
use crate::scene::{Checkpoint, KeptRun, TankBrain, TankScene};

pub fn new_run(scene: &TankScene, job: Job, machine: &Machine) -> KeptRun {
    let checkpoint = machine.runs.join(format!("{}-{}.checkpoint", scene.name, job.fingerprint()));
    KeptRun::new(Trainer::new(job, machine.vectors), 0.0, checkpoint)
}

/// The newest run of this scene that was broken off.
pub fn unfinished_run(scene: &TankScene, machine: &Machine) -> Option<KeptRun> {
    let is_ours = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&scene.name) && name.ends_with(".checkpoint")
    };
    let mut paths: Vec<_> = machine.runs.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_ours).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths.into_iter().rev().find_map(|path| {
        let saved = Checkpoint::open(&path).ok()?;
        let (job, seconds) = (saved.job_in(scene), saved.run.seconds);
        Some(KeptRun::new(saved.resume(job, machine.vectors)?, seconds, path))
    })
}

/// Writes the champion of a run that has finished or was stopped.
pub fn keep_champion(scene: &str, run: &KeptRun, folder: &Path) -> Result<(), Problem> {
    let (job, games) = (run.trainer.job(), run.trainer.state().games);
    let name =
        format!("{scene}-{}-seed{}-{games}-{}.ron", job.settings.method.name(), job.seed, &job.fingerprint()[..6]);
    files::replace(&folder.join(name), TankBrain::from_run(scene, &run.trainer, None).to_text())?;
    run.remove_checkpoint();
    Ok(())
}
