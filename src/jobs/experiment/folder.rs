//! An experiment's folder. Each run has files of its own, so shards never wait to save, and folders merge by copying.

use std::path::{Path, PathBuf};

use super::{Results, RunOutcome};
use crate::format::Document;
use crate::format::experiment::{Plan, RunRecord};
use crate::format::text::{self, Problem, Source};
use crate::sim::math::Seed;
use crate::store::here;
use crate::store::{self, FileLock, SharedLock, slug};

const PLAN: &str = "plan.ron";
const RUN: &str = "ron";
const BRAIN: &str = "brain.ron";
const FAILURE: &str = "failed.txt";

/// A folder on disk that holds an experiment's plan and its runs.
#[derive(Clone, Debug)]
pub struct ExperimentFolder {
    folder: PathBuf,
    plan: Plan,
}

impl ExperimentFolder {
    /// Reads the plan of a folder that an experiment has written to.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        if !store::has_file(&folder.join(PLAN)) {
            return Err(Problem::with(folder.display(), format_args!("has no {PLAN}, so it holds no experiment")));
        }
        let source = Source::read(&folder.join(PLAN), here())?;
        match source.parse()? {
            Document::Plan(plan) => {
                plan.validate().map_err(|error| source.locate(error))?;
                Ok(Self { folder: folder.into(), plan })
            }
            other => Err(other.mistaken_for("an experiment's plan", &source)),
        }
    }

    /// Takes a folder that is new, empty, or holds some of the plan's conditions and no others. While the lock
    /// that it returns is held, only the same plan can join it there.
    pub(super) fn create(folder: &Path, plan: Plan) -> Result<(Self, SharedLock), Problem> {
        let refuse = |cause: String| Problem::with(folder.display(), format_args!("{cause}; choose another folder"));
        let unusable = |error| refuse(format!("cannot be used: {error}"));
        let path = folder.join(PLAN);
        #[cfg(not(target_family = "wasm"))]
        std::fs::create_dir_all(folder).map_err(unusable)?;
        // Commands that start together take turns here, so each sees the plan of the one before.
        let _turn = FileLock::wait_for(&path)?;
        // Hidden files, such as the lock on the plan, are in nobody's way.
        let is_used = store::files_in(folder)
            .iter()
            .any(|it| !it.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
        let earlier = store::has_file(&path).then(|| Self::open(folder)).transpose()?.map(|store| store.plan);
        if is_used && earlier.is_none() {
            return Err(refuse("holds files that are not an experiment's".into()));
        }
        if earlier.as_ref().is_some_and(|earlier| earlier.rules != plan.rules) {
            let cause =
                "was made under another release's rules, and runs are never mixed. `overrule report` still reads it";
            return Err(refuse(cause.into()));
        }
        for old in earlier.iter().flat_map(|earlier| &earlier.conditions) {
            let cause = match plan.conditions.iter().find(|new| new.name == old.name) {
                Some(new) if new.fingerprint == old.fingerprint => continue,
                Some(_) => "made from another scene or other settings",
                None => "which this experiment lacks",
            };
            return Err(refuse(format!("holds the condition `{}`, {cause}, and runs are never mixed", old.name)));
        }
        if earlier.as_ref() == Some(&plan) {
            store::try_writing(&path)?;
        } else if SharedLock::is_taken(&path) {
            return Err(refuse("is in use by a running experiment with other conditions, seeds or titles".into()));
        } else {
            store::replace(&path, text::to_ron(&Document::Plan(plan.clone()), 3))?;
        }
        let in_use = SharedLock::take(&path).map_err(unusable)?;
        Ok((Self { folder: folder.into(), plan }, in_use))
    }

    /// Whether a file is in an experiment's folder and is no brain. Brains are large, and its results do not need them.
    pub fn keeps_results_in(folder: &Path, file: &Path) -> bool {
        file.starts_with(folder) && !file.to_string_lossy().ends_with(BRAIN)
    }

    /// The path that it was opened by.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The runs that it should hold, whether or not it does yet.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where a finished run's brain is.
    pub fn brain(&self, condition: usize, seed: Seed) -> PathBuf {
        self.path(condition, seed, BRAIN)
    }

    /// What the folder holds now. A run that was made from other inputs is an error.
    pub fn results(&self) -> Result<Results, Problem> {
        let mut results = Results::new(self.plan.clone());
        for entry in &mut results.entries {
            entry.outcome = self.outcome(entry.condition, entry.seed)?;
        }
        Ok(results)
    }

    /// The run's own file goes last, as it is what says that the run is done.
    pub(super) fn save(&self, condition: usize, run: &RunRecord, brain: &str) -> Result<(), Problem> {
        store::replace(&self.brain(condition, run.seed), brain)?;
        store::replace(&self.path(condition, run.seed, RUN), text::to_ron(&Document::Run(run.clone()), 2))?;
        // There is seldom one, and one that stays is not read again.
        store::remove(&self.path(condition, run.seed, FAILURE));
        Ok(())
    }

    pub(super) fn save_failure(&self, condition: usize, seed: Seed, reason: &str) -> Result<(), Problem> {
        store::replace(&self.path(condition, seed, FAILURE), reason)
    }

    fn outcome(&self, condition: usize, seed: Seed) -> Result<RunOutcome, Problem> {
        let (path, group) = (self.path(condition, seed, RUN), &self.plan.conditions[condition]);
        if store::canonical(&path).is_none() {
            let failure = Source::read(&self.path(condition, seed, FAILURE), here());
            return Ok(failure.map_or(RunOutcome::Missing, |failure| RunOutcome::Failed(failure.text)));
        }
        match Source::read(&path, here())?.parse() {
            Ok(Document::Run(run)) if run.rules != self.plan.rules => {
                let cause = "was made under other rules than the plan, and runs are never mixed; move it away";
                Err(Problem::with(path.display(), cause))
            }
            Ok(Document::Run(run)) if (&run.fingerprint, run.seed) != (&group.fingerprint, seed) => {
                let cause = "was made from another scene, seed or settings, and runs are never mixed; move it away";
                Err(Problem::with(path.display(), cause))
            }
            Ok(Document::Run(run)) if run.validate().is_ok() => Ok(RunOutcome::Done(run)),
            Ok(Document::Run(_)) | Err(_) => Ok(RunOutcome::Failed("its file is damaged".into())),
            Ok(_) => Err(Problem::with(path.display(), "is not a run; move it away")),
        }
    }

    fn path(&self, condition: usize, seed: Seed, extension: &str) -> PathBuf {
        // The hash tells apart names that differ only in what a file's name cannot hold.
        let name = &self.plan.conditions[condition].name;
        let folder = format!("{}-{:08x}", slug(name), xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32);
        self.folder.join("runs").join(folder).join(format!("seed-{seed}.{extension}"))
    }
}
