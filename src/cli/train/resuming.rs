//! Training in either world, with a checkpoint beside the brain.

use anyhow::{Result, anyhow, bail, ensure};

use super::TrainCommand;
use crate::cli::GlobalOptions;
use crate::cli::output::{note, progress_bar, write_brain};
use crate::format::text::printable;
use crate::format::{Checkpoint, Resumable};
use crate::jobs::CheckpointedRun;
use crate::sim::math::Seed;
use crate::store::here;

impl TrainCommand {
    /// Trains to the end, and writes the text that `brain` gives. `job` applies the flags. It is given the checkpoint's
    /// job if there is one to resume, and the seed for a new one.
    pub(super) fn complete<T: Resumable>(
        &self,
        scene: &T::Scene,
        options: &GlobalOptions,
        job: impl FnOnce(Option<T::Job>, Seed) -> Result<T::Job>,
        brain: impl FnOnce(&T) -> String,
    ) -> Result<CheckpointedRun<T>> {
        let mut run = self.begin::<T>(scene, options, job)?;
        let bar = progress_bar(run.trainer.budget(), T::UNIT).with_position(run.trainer.progress());
        while !run.trainer.is_done() {
            bar.set_message(format!("seed {}, {}", run.trainer.seed(), printable(&run.trainer.status())));
            if let Err(problem) = run.save_if_due() {
                let is_kept = Checkpoint::beside(&self.out).exists();
                bail!(
                    "{problem}{}",
                    if is_kept { "\nThe last checkpoint is whole; carry on with --resume." } else { "" }
                );
            }
            run.advance(run.trainer.budget());
            bar.set_position(run.trainer.progress());
        }
        write_brain(&self.out, &brain(&run.trainer))?;
        match self.keep_run {
            true => run.save()?,
            false => run.remove_checkpoint(),
        }
        Ok(run)
    }

    fn begin<T: Resumable>(
        &self,
        scene: &T::Scene,
        options: &GlobalOptions,
        job: impl FnOnce(Option<T::Job>, Seed) -> Result<T::Job>,
    ) -> Result<CheckpointedRun<T>> {
        let checkpoint = Checkpoint::beside(&self.out);
        let file = checkpoint.display();
        options.may_write(&self.out)?;
        let start = |job| CheckpointedRun::new(T::start(job, options.vectors()), 0.0, checkpoint.clone());
        if self.restart || !checkpoint.exists() {
            return job(None, options.seed()).map(start);
        }
        let saved = Checkpoint::<T>::open(&checkpoint, here())
            .map_err(|problem| anyhow!("{problem}\nTo drop it, add --restart."))?;
        if saved.finished && !self.resume {
            ensure!(options.force, "{file} is already there; add --force to replace it");
            return job(None, options.seed()).map(start);
        }
        // With no --resume, the command itself must ask for the very run that was broken off.
        let (seed, seconds) = (options.seed.map_or(saved.run.seed, Seed), saved.run.seconds);
        let job = job(self.resume.then(|| saved.job_in(scene)), seed)?;
        let Some(trainer) = saved.resume(job, options.vectors()) else {
            let (run, remedy) = if self.resume {
                ("a run", "give the same")
            } else {
                ("an unfinished run of an earlier release, or", "add --resume")
            };
            bail!(
                "{file} holds {run} of another scene, brain, seed or settings; {remedy}, or add --restart to drop it"
            );
        };
        if !self.resume {
            note(format_args!("carrying on with the unfinished run in {file}"));
        }
        Ok(CheckpointedRun::new(trainer, seconds, checkpoint.clone()))
    }
}
