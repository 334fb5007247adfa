//! Advances every evolving species a generation at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::context::SpeciesContext;
use super::evaluator::SpeciesEvaluator;
use super::lineage::Lineage;
use super::{AnimatJob, GenerationRecord};
use crate::sim::animat::{AnimatLayer, AnimatScore, Mind, Nursery, Policy};
use crate::sim::evolve::{Trainer, fresh_seed};
use crate::sim::gep::Alphabet;
use crate::sim::learners::Learner;
use crate::sim::math::{Seed, Summary, Vectors};
use crate::sim::peers;

/// Evolves animats. A copy is cheap, since it shares nearly everything with the original. An argument called `breed` is
/// an index into the job's [`breeds`](AnimatJob::breeds).
#[derive(Clone)]
pub struct AnimatTrainer {
    job: Arc<AnimatJob>,
    alphabets: Vec<Alphabet>,
    state: AnimatTrainerState,
}

/// All that changes during a run. A trainer made from it carries on exactly as the first would have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "State")]
pub struct AnimatTrainerState {
    /// How many steps animals of every species have played, outside the nurseries.
    pub steps: u64,
    /// There is one for each breed, once the first generation has lived.
    lineages: Vec<Lineage>,
    /// By species and layer, what was learned in a nursery for a species that does not evolve.
    #[serde(rename = "schooled")]
    pretrained: Vec<Vec<Option<Arc<Learner>>>>,
}

impl AnimatTrainer {
    /// Sets up a run, and plays nothing yet. Check [`AnimatJob::refusal`] first.
    pub fn new(job: AnimatJob) -> Self {
        Self::resume(job, AnimatTrainerState::default(), Vectors::default())
    }

    /// The symbols in which a breed's genes are written.
    pub fn alphabet(&self, breed: usize) -> &Alphabet {
        &self.alphabets[breed]
    }

    /// A record for each generation that has lived, from generation 0.
    pub fn history(&self, breed: usize) -> &[Arc<GenerationRecord>] {
        self.state.lineages.get(breed).map_or(&[], |lineage| &lineage.history)
    }

    /// A mind for every species, with each breed's champion of this generation, or of the latest if it is yet to live.
    /// Before the first they are the job's.
    pub fn champions(&self, generation: usize) -> Vec<Mind> {
        let mut minds = self.job.minds.clone();
        for (layer, learner) in minds.iter_mut().flat_map(Mind::layers_mut).zip(self.state.pretrained.iter().flatten())
        {
            if let Some(learner) = learner {
                layer.policy = Policy::Learner(learner.clone());
            }
        }
        for (breed, lineage) in self.state.lineages.iter().enumerate() {
            minds[self.job.breeds[breed].species] = lineage.champion(self.context(breed), generation);
        }
        minds
    }

    /// A mind for every species, with each breed's latest champion.
    pub fn latest(&self) -> Vec<Mind> {
        self.champions(usize::MAX)
    }

    /// A layer for each of a breed's behaviours, with the learner that the latest champion would have for it.
    pub fn repertoire(&self, breed: usize) -> Vec<AnimatLayer> {
        let Some(snapshot) = self.state.lineages.get(breed).and_then(|it| it.snapshots.last()) else {
            return Vec::new();
        };
        let behaviours = self.alphabets[breed].behaviours.iter().cloned().enumerate();
        behaviours.map(|(place, behaviour)| AnimatLayer::new(behaviour, snapshot.policy(place))).collect()
    }

    /// Scores the latest champions in games that training never saw.
    pub fn fresh(&self) -> AnimatScore {
        AnimatScore::of(&self.job.world, &self.latest(), fresh_seed(self.job.seed), AnimatScore::GAMES)
    }

    /// The mean lifetime of one species with these minds, in the same fresh games.
    pub fn fresh_lifetime(&self, minds: &[Mind], species: usize) -> f64 {
        let evaluator = SpeciesEvaluator::new(&self.job.world, minds, species);
        Summary::of(evaluator.play_alone(&minds[species], AnimatScore::GAMES, fresh_seed(self.job.seed))).mean
    }

    fn context(&self, breed: usize) -> SpeciesContext<'_> {
        SpeciesContext { job: &self.job, breed: &self.job.breeds[breed], alphabet: &self.alphabets[breed] }
    }

    fn begin(&mut self) {
        let job = &self.job;
        let pretrain = |species: usize, layer: &AnimatLayer| {
            let wanted = !layer.is_trained() && job.breeds.iter().all(|breed| breed.species != species);
            let pretrain =
                || Nursery::pretrain(layer, &job.world.species[species], job.nursery, job.seed).into_learner();
            wanted.then(pretrain).flatten()
        };
        let species = |(species, mind): (usize, &Mind)| {
            peers::map(mind.layers().len(), |it| pretrain(species, &mind.layers()[it]))
        };
        self.state.pretrained = job.minds.iter().enumerate().map(species).collect();
        self.state.lineages = (0..job.breeds.len()).map(|breed| Lineage::new(self.context(breed))).collect();
    }

    /// Each breed meets the others' champions of the generation before.
    fn generation(&mut self) {
        if self.state.lineages.is_empty() {
            self.begin();
        }
        let (opponents, job) = (self.latest(), &*self.job);
        for ((lineage, breed), alphabet) in self.state.lineages.iter_mut().zip(&job.breeds).zip(&self.alphabets) {
            let evaluator = SpeciesEvaluator::new(&job.world, &opponents, breed.species);
            lineage.advance(SpeciesContext { job, breed, alphabet }, &evaluator);
            self.state.steps += evaluator.steps();
        }
    }
}

impl Trainer for AnimatTrainer {
    type Job = AnimatJob;
    type State = AnimatTrainerState;

    const UNIT: &str = "generations";
    const SHORT_SLICE: u64 = 1;

    fn start(job: AnimatJob, _: Vectors) -> Self {
        Self::new(job)
    }

    fn resume(job: AnimatJob, state: AnimatTrainerState, _: Vectors) -> Self {
        Self { alphabets: job.breeds.iter().map(|breed| job.alphabet(breed)).collect(), job: job.into(), state }
    }

    fn fingerprint(job: &AnimatJob) -> String {
        job.fingerprint()
    }

    fn job(&self) -> &AnimatJob {
        &self.job
    }

    fn state(&self) -> &AnimatTrainerState {
        &self.state
    }

    fn seed(&self) -> Seed {
        self.job.seed
    }

    fn advance(&mut self, generations: u64) {
        (0..generations.max(1).min(self.budget() - self.progress())).for_each(|_| self.generation());
    }

    fn is_done(&self) -> bool {
        self.progress() == self.budget()
    }

    fn progress(&self) -> u64 {
        self.history(0).len() as u64
    }

    /// It counts generation 0.
    fn budget(&self) -> u64 {
        u64::from(self.job.generations) + 1
    }

    fn points(&self) -> usize {
        self.history(0).len()
    }

    fn news_since(&self, points: usize) -> AnimatTrainerState {
        let AnimatTrainerState { steps, lineages, pretrained } = &self.state;
        AnimatTrainerState {
            steps: *steps,
            lineages: lineages.iter().map(|lineage| lineage.news_since(points)).collect(),
            pretrained: if points == 0 { pretrained.clone() } else { Vec::new() },
        }
    }

    fn follow(&mut self, points: usize, news: AnimatTrainerState) {
        if points == 0 {
            self.state = news;
        } else {
            self.state.steps = news.steps;
            self.state.lineages.iter_mut().zip(news.lineages).for_each(|(lineage, news)| lineage.follow(news));
        }
    }

    fn status(&self) -> String {
        self.history(0).last().map_or("nurseries".into(), |record| format!("mean lifetime {:.0}", record.mean))
    }
}
