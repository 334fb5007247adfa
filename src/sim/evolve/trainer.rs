//! Runs a job's stages in turn, and keeps the curve.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::search::{Generation, HallOfFameEntry, Search, StageContext};
use super::stage::{self, Stage};
use super::train::Trainer;
use super::{CurvePoint, FRESH_GAMES, Method, Pedigree, TankJob, TrainingSettings, fresh_seed};
use crate::sim::math::{Seed, Summary, Vectors};
use crate::sim::tank::{Evaluator, TankLayer, TankScore, Task};

/// About how many points a curve has.
const CURVE_POINTS: u64 = 200;
/// Games behind each point of the fresh curve.
const PROBE_GAMES: u32 = 192;
/// Probing every point would take a sixth as many games as a run.
const PROBE_INTERVAL: usize = 4;

/// Trains a tank's networks, stage by stage. Most of its interface is the [`Trainer`] trait.
#[derive(Clone)]
pub struct TankTrainer {
    job: TankJob,
    stages: Vec<Stage>,
    vectors: Vectors,
    state: TankTrainerState,
}

/// All that changes during a run. A trainer made from it carries on exactly as the first would have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "State")]
pub struct TankTrainerState {
    /// The champion's layers, from the top down.
    pub layers: Vec<TankLayer>,
    /// The score for which the champion was chosen, which luck inflates.
    pub training_fitness: f32,
    /// How many games the run has played.
    pub games: u64,
    /// How many steps were played in the games whose results were used.
    pub steps: u64,
    /// The learning curve so far.
    pub curve: Vec<CurvePoint>,
    /// The past champions of a co-evolution, once it has ended.
    pub hall_of_fame: Vec<HallOfFameEntry>,
    /// The latest generation and its ancestors. Only the default method keeps one.
    #[serde(default)]
    pub pedigree: Pedigree,
    /// The number of the stage under way, or the number of stages once the run is done.
    pub stage: usize,
    stage_games: u64,
    search: Option<Search>,
    /// Candidates' fitness since the curve's last point.
    recent: Vec<f32>,
    /// The champion that the stage began with, and its fitness.
    memory: (Vec<TankLayer>, f32),
    /// The games of each stage that the default method played under edition 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier_stages: Vec<u64>,
}

impl TankTrainer {
    /// Sets up a run, and plays nothing yet. Check [`TankJob::refusal`] first.
    pub fn new(job: TankJob, vectors: Vectors) -> Self {
        let state = TankTrainerState { layers: job.layers.clone(), ..TankTrainerState::default() };
        Self::resume(job, state, vectors)
    }

    /// Resumes a run that was saved under edition 1 of the [`RULES`](super::RULES). Its default method was another
    /// search, so the stage under way ends here, and a last one carries on from its champion.
    pub fn migrate(mut job: TankJob, mut state: TankTrainerState, vectors: Vectors) -> Self {
        if job.settings.method != Method::Default {
            return Self::resume(job, state, vectors);
        }
        // It ignored the other settings, and was saved with those of the paper's method.
        job.settings = TrainingSettings { games: job.settings.games, ..TrainingSettings::default() };
        let is_under_way = state.search.take().is_some();
        if !state.recent.is_empty() {
            state.plot();
        }
        let ends = state.curve.chunk_by(|a, b| a.stage == b.stage).map(|stage| stage[stage.len() - 1].games);
        let mut ends: Vec<_> = [0].into_iter().chain(ends).collect();
        if let [_, .., last] = &mut ends[..] {
            *last = if is_under_way { state.games } else { job.settings.games };
        }
        state.earlier_stages = ends.array_windows().map(|&[start, end]| end.saturating_sub(start)).collect();
        (state.stage, state.stage_games) = (state.earlier_stages.len(), 0);
        Self::resume(job, state, vectors)
    }

    /// All the stages of the run, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    fn advance_to(&mut self, until: u64) {
        while self.state.games < until && !self.is_done() {
            let mut search = self.state.search.take().unwrap_or_else(|| self.begin_stage());
            let context = self.context();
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

    /// Scores the champion on the whole task, in games that training never saw.
    pub fn fresh(&self) -> TankScore {
        self.evaluator(&self.job.task, &self.state.layers).play(fresh_seed(self.job.seed), FRESH_GAMES)
    }

    /// Untrained layers propose nothing, so they are left out.
    fn evaluator(&self, task: &Arc<Task>, layers: &[TankLayer]) -> Evaluator {
        Evaluator::new(task.clone(), layers.iter().filter(|layer| layer.is_trained()).cloned().collect(), self.vectors)
    }

    fn context(&self) -> StageContext {
        let (stage, layers) = (&self.stages[self.state.stage], &self.state.layers);
        let is_present = |&index: &usize| layers[index].is_trained() || stage.trains.contains(&index);
        let present = (0..layers.len()).filter(is_present).map(|index| layers[index].clone()).collect();
        let [first, end] =
            [stage.learners().start, stage.learners().end].map(|end| (0..end).filter(is_present).count());
        StageContext {
            evaluator: Evaluator { trained: first..end, ..Evaluator::new(stage.task.clone(), present, self.vectors) },
            learners: self.state.memory.0[stage.learners()].iter().filter(|layer| layer.learns()).cloned().collect(),
            settings: self.job.settings,
            seed: self.job.seed.named("training").nth(self.state.stage as u64),
            budget: stage.games,
            played: self.state.stage_games,
            stage: self.state.stage,
            births: self.state.pedigree.births,
        }
    }

    fn begin_stage(&mut self) -> Search {
        self.state.memory = (self.state.layers.clone(), self.state.training_fitness);
        Search::new(self.job.settings.method, self.state.pedigree.champion)
    }

    fn record(&mut self, generation: Generation) {
        let state = &mut self.state;
        if let Some(champion) = generation.champion {
            let mut weights = champion.into_iter();
            for layer in state.layers[self.stages[state.stage].learners()].iter_mut().filter(|it| it.learns()) {
                layer.weights = weights.by_ref().take(layer.shape().weights()).collect();
            }
        }
        let interval = self.job.settings.games.div_ceil(CURVE_POINTS);
        let is_due = state.stage_games == 0 || (state.games + generation.games) / interval > state.games / interval;
        state.training_fitness = generation.best;
        state.games += generation.games;
        state.stage_games += generation.games;
        state.steps += generation.steps;
        state.pedigree.record(generation.cohort);
        state.recent.extend(generation.scores);
        if is_due {
            state.plot();
        }
    }

    fn end_stage(&mut self) {
        let (layers, fitness) = std::mem::take(&mut self.state.memory);
        let forgets = self.stages[self.state.stage].remembers && self.state.training_fitness < fitness;
        if forgets {
            (self.state.layers, self.state.training_fitness) = (layers, fitness);
        }
        if forgets || !self.state.recent.is_empty() {
            self.state.plot();
        }
        self.state.stage += 1;
        self.state.stage_games = 0;
    }
}

impl Trainer for TankTrainer {
    type Job = TankJob;
    type State = TankTrainerState;

    const UNIT: &str = "games";
    const SHORT_SLICE: u64 = 1000;

    fn start(job: TankJob, vectors: Vectors) -> Self {
        Self::new(job, vectors)
    }

    fn resume(job: TankJob, state: TankTrainerState, vectors: Vectors) -> Self {
        let stages = match &state.earlier_stages[..] {
            [] => stage::plan(&job),
            games => stage::plan_after_first_rules(&job, games),
        };
        Self { stages, job, vectors, state }
    }

    fn fingerprint(job: &TankJob) -> String {
        job.fingerprint()
    }

    fn job(&self) -> &TankJob {
        &self.job
    }

    fn state(&self) -> &TankTrainerState {
        &self.state
    }

    fn seed(&self) -> Seed {
        self.job.seed
    }

    fn advance(&mut self, games: u64) {
        // From inside the pool, a generation wakes the other threads and never has to be woken itself.
        rayon::scope(|_| self.advance_to(self.state.games + games.max(1)));
    }

    fn is_done(&self) -> bool {
        self.state.stage == self.stages.len()
    }

    fn progress(&self) -> u64 {
        self.state.games
    }

    fn budget(&self) -> u64 {
        self.job.settings.games
    }

    fn points(&self) -> usize {
        self.state.curve.len()
    }

    /// The last point that was seen is among the news, since it is probed if the run ends there.
    fn news_since(&self, points: usize) -> TankTrainerState {
        let state = &self.state;
        TankTrainerState {
            layers: state.layers.clone(),
            curve: state.curve[points.saturating_sub(1)..].into(),
            hall_of_fame: state.hall_of_fame.clone(),
            pedigree: Pedigree::default(),
            search: None,
            recent: Vec::new(),
            memory: Default::default(),
            earlier_stages: Vec::new(),
            ..*state
        }
    }

    fn follow(&mut self, points: usize, news: TankTrainerState) {
        let mut curve = std::mem::take(&mut self.state.curve);
        curve.splice(points.saturating_sub(1).., news.curve);
        self.state = TankTrainerState { curve, ..news };
    }

    fn status(&self) -> String {
        let stage = self.stages.get(self.state.stage).map_or("done", |stage| &stage.label);
        format!("{stage}: {:.3}", self.state.training_fitness)
    }

    /// Fills in the fresh fitness of some of the curve's new points, and of its end. Training never reads it.
    fn probe(&mut self) {
        let (points, is_done) = (self.state.curve.len(), self.is_done());
        for index in (0..points).filter(|index| index % PROBE_INTERVAL == 0 || is_done && index + 1 == points) {
            let point = &self.state.curve[index];
            self.state.curve[index].fresh = point.fresh.or_else(|| {
                let evaluator = self.evaluator(&self.stages[point.stage].task, &point.champion(&self.job.layers));
                Some(evaluator.play(fresh_seed(self.job.seed), PROBE_GAMES).fitness())
            });
        }
    }
}

impl TankTrainerState {
    fn plot(&mut self) {
        let (mean, deviation) = match (Summary::of(std::mem::take(&mut self.recent)), self.curve.last()) {
            (Summary { count: 0, .. }, Some(last)) => (last.mean, last.deviation),
            (candidates, _) => (candidates.mean as f32, candidates.deviation as f32),
        };
        self.curve.push(CurvePoint {
            games: self.games,
            stage: self.stage,
            best: self.training_fitness,
            mean,
            deviation,
            fresh: None,
            weights: self.layers.iter().map(|layer| layer.weights.clone()).collect(),
        });
    }
}
