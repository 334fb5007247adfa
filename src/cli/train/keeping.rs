//! Training in either world, with a checkpoint beside the brain.

use anyhow::{Result, bail, ensure};

use super::Train;
use crate::cli::Common;
use crate::cli::output::progress_bar;
use crate::scene::{Checkpoint, Keep, KeptRun};

impl Train {
    /// Trains to the end. `job` is given the checkpoint's job if there is one to resume, and applies the flags.
    pub(super) fn complete<T: Keep>(
        &self,
        scene: &T::Scene,
        common: &Common,
        job: impl FnOnce(Option<T::Job>) -> Result<T::Job>,
    ) -> Result<KeptRun<T>> {
        let mut run = self.begin::<T>(scene, common, job)?;
        let bar = progress_bar(run.trainer.budget(), T::UNIT).with_position(run.trainer.progress());
        while !run.trainer.is_done() {
            bar.set_message(format!("seed {}, {}", run.trainer.seed(), run.trainer.status()));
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
        Ok(run)
    }

    /// For when the brain is safely written.
    pub(super) fn close<T: Keep>(&self, run: &mut KeptRun<T>) -> Result<()> {
        if self.keep_run {
            run.save()?;
        } else {
            run.remove_checkpoint();
        }
        Ok(())
    }

    fn begin<T: Keep>(
        &self,
        scene: &T::Scene,
        common: &Common,
        job: impl FnOnce(Option<T::Job>) -> Result<T::Job>,
    ) -> Result<KeptRun<T>> {
        let checkpoint = Checkpoint::beside(&self.out);
        let file = checkpoint.display();
        common.may_write(&self.out)?;
        if self.resume && checkpoint.exists() {
            let saved = Checkpoint::<T>::open(&checkpoint)?;
            let (job, seconds) = (job(Some(saved.job_in(scene)))?, saved.run.seconds);
            let Some(trainer) = saved.resume(job, common.vectors()) else {
                bail!(
                    "{file} was made from another scene, brain, seed or settings; give the same, or start again with --force"
                );
            };
            return Ok(KeptRun::new(trainer, seconds, checkpoint));
        }
        ensure!(
            common.force || !checkpoint.exists(),
            "{file} holds an unfinished run; add --resume, or --force to drop it"
        );
        Ok(KeptRun::new(T::start(job(None)?, common.vectors()), 0.0, checkpoint))
    }
}
