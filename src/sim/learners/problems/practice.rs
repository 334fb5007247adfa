//! One learner at one problem, a step at a time.

use super::{Environment, ProblemState};
use crate::sim::learners::{BadSetting, Experience, Learner, LearnerKind, LearnerSettings};
use crate::sim::math::{Random, Seed};

/// A finished trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// Whether the learner always took its best action, and did not explore.
    pub greedy: bool,
    /// The steps to food in a maze, or 1 or 0 for a right or wrong answer.
    pub score: f32,
}

/// A learner that is being trained on a problem.
///
/// In a multi-step problem, exploring and greedy trials alternate, as in the literature. A greedy trial would teach a
/// single-step learner nothing new, so there all trials explore.
#[derive(Clone, Debug)]
pub struct Practice<P> {
    problem: P,
    learner: Learner,
    seed: Seed,
    random: Random,
    state: ProblemState,
    steps: u32,
    greedy: bool,
    trials: u64,
}

impl<P: Environment> Practice<P> {
    /// Puts a new learner at the start of its first trial, unless it refuses the settings.
    pub fn new(problem: P, kind: LearnerKind, settings: LearnerSettings, seed: Seed) -> Result<Self, BadSetting> {
        let mut random = seed.named("practice").stream();
        let learner = Learner::new(kind, problem.task(), settings, &mut random)?;
        let state = problem.start(&mut random);
        Ok(Self { problem, learner, seed, random, state, steps: 0, greedy: false, trials: 0 })
    }

    /// The problem that is being learned.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The learner, with all that it has learned so far.
    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// Where the agent is.
    pub fn state(&self) -> ProblemState {
        self.state
    }

    /// Whether the trial under way is greedy.
    pub fn is_greedy(&self) -> bool {
        self.greedy
    }

    /// How many exploring trials have been finished.
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// Takes one action and learns from it. If that ends a trial, returns it and starts the next.
    pub fn step(&mut self) -> Option<Trial> {
        let Self { problem, learner, random, greedy, .. } = self;
        let input = problem.input(self.state);
        let action = if *greedy { learner.exploit(input, random) } else { learner.explore(input, random) };
        let (reward, next) = problem.act(self.state, action);
        let multi_step = learner.task().is_multi_step();
        if multi_step || !*greedy {
            let next = next.map(|state| problem.input(state));
            learner.learn(&Experience { input, action, reward, next, test: *greedy }, random);
        }
        self.steps += 1;
        if let Some(next) = next.filter(|_| self.steps < problem.max_steps()) {
            self.state = next;
            return None;
        }
        let trial = Trial { greedy: *greedy, score: problem.trial_score(self.steps, reward) };
        self.trials += u64::from(!*greedy);
        *greedy = multi_step && !*greedy;
        (self.state, self.steps) = (problem.start(random), 0);
        Some(trial)
    }

    /// Plays until this many more exploring trials are over.
    pub fn run(&mut self, trials: u64) {
        let end = self.trials.saturating_add(trials);
        while self.trials < end {
            self.step();
        }
    }

    /// The mean score of a greedy trial from each of the problem's test starts. A copy is tested, so this changes
    /// nothing.
    ///
    /// Within a multi-step trial the copy goes on correcting its predictions, as in the published results.
    pub fn score(&self) -> f32 {
        let mut random = self.seed.named("exam").stream();
        let starts = self.problem.test_starts(&mut random);
        let mut candidate = Self { random, steps: 0, ..self.clone() };
        let test = |&start: &ProblemState| {
            (candidate.state, candidate.greedy) = (start, true);
            loop {
                if let Some(trial) = candidate.step() {
                    break trial.score;
                }
            }
        };
        starts.iter().map(test).sum::<f32>() / starts.len() as f32
    }
}
