//! Every run that the window starts is kept in a folder, so that closing it or starting another loses nothing.

use std::path::Path;

use super::Evolves;
use crate::app::Machine;
use crate::format::Checkpoint;
use crate::format::text::Problem;
use crate::jobs::CheckpointedRun;
use crate::store;
use crate::store::here;

pub fn new_run<T: Evolves>(scene: &str, job: T::Job, machine: &Machine) -> CheckpointedRun<T> {
    let checkpoint = machine.runs.join(format!("{scene}-{}.checkpoint", T::fingerprint(&job)));
    CheckpointedRun::new(T::start(job, machine.vectors), 0.0, checkpoint)
}

/// The newest run of this scene that was broken off.
pub fn unfinished_run<T: Evolves>(name: &str, scene: &T::Scene, machine: &Machine) -> Option<CheckpointedRun<T>> {
    let is_ours = |file: &str| {
        file.strip_suffix(".checkpoint").and_then(|stem| stem.rsplit_once('-')).is_some_and(|(scene, _)| scene == name)
    };
    machine.kept(is_ours).into_iter().find_map(|path| {
        let saved = Checkpoint::<T>::open(&path, here()).ok()?;
        let (job, seconds) = (saved.job_in(scene), saved.run.seconds);
        Some(CheckpointedRun::new(saved.resume(job, machine.vectors)?, seconds, path))
    })
}

/// Writes the champion of a run that has finished or was stopped.
pub fn keep_champion<T: Evolves>(scene: &str, run: &CheckpointedRun<T>, folder: &Path) -> Result<(), Problem> {
    let (trainer, job) = (&run.trainer, T::fingerprint(run.trainer.job()));
    let name = format!("{scene}-seed{}-{}{}-{}.ron", trainer.seed(), trainer.progress(), T::UNIT, &job[..6]);
    store::replace(&folder.join(name), trainer.brain(scene))?;
    run.remove_checkpoint();
    Ok(())
}
