//! Every run that the window starts is kept in a folder, so that closing it or starting another loses nothing.

use std::path::{Path, PathBuf};

use super::Evolves;
use crate::app::Machine;
use crate::files::{self, Problem};
use crate::scene::{Checkpoint, KeptRun};

pub fn new_run<T: Evolves>(scene: &str, job: T::Job, machine: &Machine) -> KeptRun<T> {
    let checkpoint = machine.runs.join(format!("{scene}-{}.checkpoint", T::fingerprint(&job)));
    KeptRun::new(T::start(job, machine.vectors), 0.0, checkpoint)
}

/// The newest run of this scene that was broken off.
pub fn unfinished_run<T: Evolves>(name: &str, scene: &T::Scene, machine: &Machine) -> Option<KeptRun<T>> {
    let is_ours = |path: &PathBuf| {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        file.strip_suffix(".checkpoint").and_then(|stem| stem.rsplit_once('-')).is_some_and(|(scene, _)| scene == name)
    };
    let mut paths: Vec<_> = machine.runs.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_ours).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths.into_iter().rev().find_map(|path| {
        let saved = Checkpoint::<T>::open(&path).ok()?;
        let (job, seconds) = (saved.job_in(scene), saved.run.seconds);
        Some(KeptRun::new(saved.resume(job, machine.vectors)?, seconds, path))
    })
}

/// Writes the champion of a run that has finished or was stopped.
pub fn keep_champion<T: Evolves>(scene: &str, run: &KeptRun<T>, folder: &Path) -> Result<(), Problem> {
    let (trainer, job) = (&run.trainer, T::fingerprint(run.trainer.job()));
    let name = format!("{scene}-seed{}-{}{}-{}.ron", trainer.seed(), trainer.progress(), T::UNIT, &job[..6]);
    files::replace(&folder.join(name), trainer.brain(scene))?;
    run.remove_checkpoint();
    Ok(())
}
