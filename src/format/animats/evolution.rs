//! From a scene to an evolution, and from that to a brain or a checkpoint.

use serde::{Deserialize, Serialize};

use super::{AnimatBrain, AnimatOrigin, AnimatScene};
use crate::format::{Checkpoint, Document, Resumable};
use crate::sim::animat::Mind;
use crate::sim::evolve::Trainer;
use crate::sim::evolve::animats::{AnimatJob, AnimatTrainer};
use crate::sim::math::Seed;

impl AnimatScene {
    /// Evolves for as long as the scene says, or as the paper did if it says not to.
    pub fn job(&self, seed: Seed) -> AnimatJob {
        let mut minds = self.minds.clone();
        self.breeds.iter().for_each(|breed| minds[breed.species].clone_from(&self.written[breed.species]));
        AnimatJob {
            world: self.world.clone(),
            minds,
            inherited: false,
            breeds: self.breeds.clone(),
            generations: self.training.generations.filter(|&it| it > 0).unwrap_or(AnimatJob::USUAL_GENERATIONS),
            nursery: self.training.nursery,
            pools: self.pools.clone(),
            seed,
        }
    }

    /// Carries on from the hierarchies and knowledge of a mind for each species.
    pub fn job_from(&self, minds: Vec<Mind>, seed: Seed) -> AnimatJob {
        AnimatJob { minds, inherited: true, ..self.job(seed) }
    }

    /// Whether training evolves hierarchies, or only teaches the layers of the scene's own.
    pub fn evolves(&self) -> bool {
        self.training.generations.is_some_and(|generations| generations > 0)
    }
}

impl AnimatBrain {
    /// A run's champions of one generation; by default the latest.
    pub fn from_run(scene: &str, trainer: &AnimatTrainer, generation: Option<usize>) -> Self {
        let (job, latest) = (trainer.job(), trainer.history(0).len().saturating_sub(1));
        let generation = generation.unwrap_or(latest).min(latest);
        let made =
            AnimatOrigin { generations: Some(generation as u32), ..AnimatOrigin::new(scene, job.seed, job.nursery) };
        Self::new(&job.world.species, &trainer.champions(generation), Some(made))
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename = "Choices", deny_unknown_fields)]
pub struct AnimatChoices {
    generations: u32,
    from: Option<AnimatBrain>,
}

impl Resumable for AnimatTrainer {
    type Scene = AnimatScene;
    type Choices = AnimatChoices;

    const KIND: &str = "an animat checkpoint";

    fn choices(&self) -> AnimatChoices {
        let job = self.job();
        let from = job.inherited.then(|| AnimatBrain::new(&job.world.species, &job.minds, None));
        AnimatChoices { generations: job.generations, from }
    }

    fn job_in(scene: &AnimatScene, choices: &AnimatChoices, seed: Seed) -> AnimatJob {
        let inherited = choices.from.as_ref().and_then(|brain| brain.minds_in(scene).ok());
        let job = inherited.map_or_else(|| scene.job(seed), |minds| scene.job_from(minds, seed));
        AnimatJob { generations: choices.generations, ..job }
    }

    fn to_document(checkpoint: Checkpoint<Self>) -> Document {
        Document::AnimatCheckpoint(checkpoint.into())
    }

    fn from_document(document: Document) -> Result<Checkpoint<Self>, Box<Document>> {
        if let Document::AnimatCheckpoint(checkpoint) = document { Ok(*checkpoint) } else { Err(document.into()) }
    }
}
