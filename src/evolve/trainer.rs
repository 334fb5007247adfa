//! Runs a job's stages in turn, and keeps the curve.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::search::{Context, Famous, Generation, Search};
use super::stage::{self, Stage};
use super::{FRESH_GAMES, Job, Moment, fresh_seed};
use crate::math::summary::Summary;
use crate::math::vectors::Vectors;
use crate::tank::trials::{Ground, Score};
use crate::tank::{Layer, Task};

/// About how many points a curve has.
const MOMENTS: u64 = 200;
/// Games behind each point of the fresh curve.
const PROBE_GAMES: u32 = 192;
/// Probing every point would take a sixth as many games as a run.
const PROBE_INTERVAL: usize = 4;

#[derive(Clone)]
pub struct Trainer {
    job: Job,
    stages: Vec<Stage>,
    vectors: Vectors,
    state: State,
}

/// All that changes during a run. A trainer made from it carries on exactly as the first would have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The champion.
    pub layers: Vec<Layer>,
    pub training_fitness: f32,
    pub games: u64,
    /// Steps of the games whose results were used.
    pub steps: u64,
    pub curve: Vec<Moment>,
    /// Filled when co-evolution ends.
    pub hall_of_fame: Vec<Famous>,
    pub stage: usize,
    stage_games: u64,
    search: Option<Search>,
    /// Candidates' fitness since the curve's last point.
    recent: Vec<f32>,
    /// The champion that the stage began with, and its fitness.
    memory: (Vec<Layer>, f32),
}

impl Trainer {
    pub fn new(job: Job, vectors: Vectors) -> Self {
        let state = State { layers: job.layers.clone(), ..State::default() };
        Self::resume(job, state, vectors)
    }

    pub fn resume(job: Job, state: State, vectors: Vectors) -> Self {
        Self { stages: stage::plan(&job), job, vectors, state }
    }

    pub fn job(&self) -> &Job {
        &self.job
    }

    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn is_done(&self) -> bool {
        self.state.stage == self.stages.len()
    }

    pub fn finish(&mut self) {
        while !self.is_done() {
            self.advance(self.job.settings.games);
        }
    }

    /// Plays about `games` more games, and at least one generation. How a run is cut up changes nothing in it.
    pub fn advance(&mut self, games: u64) {
        // From inside the pool, a generation wakes the other threads and never has to be woken itself.
        rayon::scope(|_| self.advance_to(self.state.games + games.max(1)));
    }

    fn advance_to(&mut self, until: u64) {
        while self.state.games < until && !self.is_done() {
            let context = self.context();
            let mut search = self.state.search.take().unwrap_or_else(|| self.begin_stage(&context));
            let generations = search.advance(&context, until - self.state.games);
            if generations.is_empty() {
                self.state.hall_of_fame = search.into_hall_of_fame();
                self.end_stage();
            } else {
                self.state.search = Some(search);
                generations.into_iter().for_each(|generation| self.record(generation));
            }
        }
    }

    /// The champion's games on the whole task, which training never saw.
    pub fn fresh(&self) -> Score {
        self.ground(&self.job.task, &self.state.layers).play(fresh_seed(self.job.seed), FRESH_GAMES)
    }

    /// Fills in the fresh fitness of some of the curve's new points, and of its end. Training never reads it.
    pub fn probe(&mut self) {
        let (points, is_done) = (self.state.curve.len(), self.is_done());
        for index in (0..points).filter(|index| index % PROBE_INTERVAL == 0 || is_done && index + 1 == points) {
            let moment = &self.state.curve[index];
            self.state.curve[index].fresh = moment.fresh.or_else(|| {
                let ground = self.ground(&self.stages[moment.stage].task, &moment.champion(&self.job.layers));
                Some(ground.play(fresh_seed(self.job.seed), PROBE_GAMES).fitness())
            });
        }
    }

    /// Untrained layers propose nothing, so they are left out.
    fn ground(&self, task: &Arc<Task>, layers: &[Layer]) -> Ground {
        Ground::new(task.clone(), layers.iter().filter(|layer| layer.is_trained()).cloned().collect(), self.vectors)
    }

    fn context(&self) -> Context {
        let (stage, layers) = (&self.stages[self.state.stage], &self.state.layers);
        let present = |(index, layer): &(usize, &Layer)| layer.is_trained() || stage.trains.contains(index);
        let present = layers.iter().enumerate().filter(present).map(|(_, layer)| layer.clone()).collect();
        let first_weight =
            layers[..stage.trains.start].iter().filter(|it| it.learns()).map(|it| it.weights.len()).sum();
        Context {
            ground: Ground { first_weight, ..Ground::new(stage.task.clone(), present, self.vectors) },
            learners: layers[stage.learners()].iter().filter(|layer| layer.learns()).cloned().collect(),
            settings: self.job.settings,
            seed: self.job.seed.named("training").nth(self.state.stage as u64),
            budget: stage.games,
            played: self.state.stage_games,
        }
    }

    fn begin_stage(&mut self, context: &Context) -> Search {
        self.state.memory = (self.state.layers.clone(), self.state.training_fitness);
        Search::new(context)
    }

    fn record(&mut self, generation: Generation) {
        let state = &mut self.state;
        if let Some(champion) = generation.champion {
            let mut weights = champion.into_iter();
            for layer in state.layers[self.stages[state.stage].learners()].iter_mut().filter(|it| it.learns()) {
                layer.weights = weights.by_ref().take(layer.shape().weights()).collect();
            }
        }
        let interval = self.job.settings.games.div_ceil(MOMENTS);
        let is_due = state.stage_games == 0 || (state.games + generation.games) / interval > state.games / interval;
        state.training_fitness = generation.best;
        state.games += generation.games;
        state.stage_games += generation.games;
        state.steps += generation.steps;
        state.recent.extend(generation.scores);
        if is_due {
            self.plot();
        }
    }

    fn end_stage(&mut self) {
        let (layers, fitness) = std::mem::take(&mut self.state.memory);
        let forgets = self.stages[self.state.stage].remembers && self.state.training_fitness < fitness;
        if forgets {
            (self.state.layers, self.state.training_fitness) = (layers, fitness);
        }
        if forgets || !self.state.recent.is_empty() {
            self.plot();
        }
        self.state.stage += 1;
        self.state.stage_games = 0;
    }

    fn plot(&mut self) {
        let state = &mut self.state;
        let (mean, deviation) = match (Summary::of(std::mem::take(&mut state.recent)), state.curve.last()) {
            (Summary { count: 0, .. }, Some(last)) => (last.mean, last.deviation),
            (candidates, _) => (candidates.mean as f32, candidates.deviation as f32),
        };
        state.curve.push(Moment {
            games: state.games,
            stage: state.stage,
            best: state.training_fitness,
            mean,
            deviation,
            fresh: None,
            weights: state.layers.iter().map(|layer| layer.weights.clone()).collect(),
        });
    }
}
