//! Resuming runs that version 1 began, when the rules and the built-in brains were different.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::text::Source;
use super::{AnimatBrain, AnimatScene, Folder, Resumable, TankBrain, TankScene};
use crate::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use crate::sim::evolve::{StagePlan, TankJob, TankTrainer, TankTrainerState, Trainer};
use crate::sim::math::{Seed, Vectors};
use crate::sim::tank::{Controller, TankLayer};

/// Brains as version 1 had them. A run that began with one carries on with it.
const FORMER: [(&str, &[u8]); 4] = [
    ("meadow", include_bytes!("../../scenes/brains/v1/meadow.ron.gz")),
    ("meadow-young", include_bytes!("../../scenes/brains/v1/meadow-young.ron.gz")),
    ("meadow-evolved", include_bytes!("../../scenes/brains/v1/meadow-evolved.ron.gz")),
    ("arms-race", include_bytes!("../../scenes/brains/v1/arms-race.ron.gz")),
];

type Choices<T> = <T as Resumable>::Choices;

/// What a trainer needs in order to read a checkpoint of version 1.
pub trait Migrate: Trainer {
    /// The job that version 1 made of the same scene, if it could make one.
    fn former_job_in(scene: &Self::Scene, choices: &Self::Choices, seed: Seed) -> Option<Self::Job>
    where
        Self: Resumable;

    /// A job's fingerprint as version 1 took it.
    fn first_fingerprint(job: &Self::Job) -> String {
        Self::fingerprint(job)
    }

    /// Resumes a run that version 1 saved.
    fn migrate(job: Self::Job, state: Self::State, vectors: Vectors) -> Self {
        Self::resume(job, state, vectors)
    }
}

impl Migrate for TankTrainer {
    /// A scene that listed no layers did not take its brain's. And an enemy may have a built-in brain, all of which
    /// were trained again.
    fn former_job_in(scene: &TankScene, choices: &Choices<Self>, seed: Seed) -> Option<TankJob> {
        let mut job = Self::job_in(scene, choices, seed);
        job.stages.retain(|plan| job.layers.iter().any(|layer| layer.name == plan.layer));
        if job.stages.is_empty() {
            let layer = job.layers.first()?.name.clone();
            job.stages.push(StagePlan { layer, task: job.task.clone(), share: 1.0, implied: true });
        }
        for (name, former) in TankBrain::former() {
            let present = Controller::Brain(TankBrain::open(&name, Folder::NONE).ok()?.layers);
            let tasks = job.stages.iter_mut().map(|plan| &mut plan.task).chain([&mut job.task]);
            for enemy in tasks.flat_map(|task| &mut Arc::make_mut(task).enemies).filter(|it| it.controller == present) {
                enemy.controller = Controller::Brain(former.clone());
            }
        }
        Some(job)
    }

    fn first_fingerprint(job: &TankJob) -> String {
        job.first_fingerprint()
    }

    fn migrate(job: TankJob, state: TankTrainerState, vectors: Vectors) -> Self {
        Self::migrate(job, state, vectors)
    }
}

impl Migrate for AnimatTrainer {
    /// A scene's brain used only to lend its knowledge, and the built-in ones knew other things.
    fn former_job_in(scene: &AnimatScene, choices: &Choices<Self>, seed: Seed) -> Option<AnimatJob> {
        let former = AnimatBrain::former(scene.brain.as_ref()?.as_ref());
        let minds = former.map_or_else(|| scene.written.clone(), |brain| brain.lent_to(scene));
        Some(Self::job_in(&AnimatScene { written: minds.clone(), minds, ..scene.clone() }, choices, seed))
    }
}

impl TankBrain {
    /// The layers of each built-in brain of version 1, by its name.
    pub fn former() -> BTreeMap<PathBuf, Vec<TankLayer>> {
        let source = Source::built_in("former", include_str!("../../scenes/brains/v1/tanks.ron"));
        source.parse().expect("built-in brains are valid")
    }
}

impl AnimatBrain {
    /// A built-in brain as version 1 had it, if it has been trained again since.
    pub fn former(name: &Path) -> Option<Self> {
        let (name, packed) = FORMER.into_iter().find(|(known, _)| name == Path::new(known))?;
        let text = std::io::read_to_string(flate2::read::GzDecoder::new(packed)).expect("built-in brains are valid");
        Self::from_source(&Source::built_in(name, &text)).ok()
    }
}
