//! A behaviour's pool: a population of learners that animats borrow for a life, and that are selected by their rewards.
//! Each learner in a pool is called an instance.

use std::sync::{Arc, Mutex};

use rand::seq::{IndexedRandom, SliceRandom, index};
use serde::{Deserialize, Serialize};

use crate::sim::animat::{Action, AnimatLayer, InputCode, Policy, RewardTotals};
use crate::sim::learners::{Learner, LearnerKind};
use crate::sim::math::{Random, Summary};
use crate::sim::peers;

/// The most random rules that an instance is given in an epoch.
const REFILL: usize = 10;
/// An instance's old fitness counts as this many steps, so that a few lucky steps cannot make it the fittest.
const PRIOR_STEPS: f64 = 20.0;
/// Rewards are summed as whole numbers, which gives one sum in any order. This many make one.
const REWARD_SCALE: f64 = 1024.0;

/// The `pools` section of an animat scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Pooling", default, deny_unknown_fields)]
pub struct PoolSettings {
    /// How many learners each behaviour's pool holds.
    pub size: usize,
    /// The kinds of learner that a pool starts with, in equal shares.
    pub learners: Vec<LearnerKind>,
    /// Whether fitter learners leave more copies. Without it, each leaves exactly one.
    pub selection: bool,
    /// Whether different kinds of learner compete with each other.
    pub mix: Mix,
}

impl Default for PoolSettings {
    fn default() -> Self {
        Self { size: 40, learners: LearnerKind::ALL.into(), selection: true, mix: Mix::Free }
    }
}

/// Whether selection may change the shares of the kinds of learner in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mix {
    /// One kind of learner may take over.
    Free,
    /// Each competes only with its own kind.
    Fixed,
}

/// How one pool did in one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoolRecord {
    /// The mean reward for a step in control, from −1 to 1. None if the behaviour was never in control.
    pub fitness: Option<f32>,
    /// The chance that two instances choose differently in a situation.
    pub diversity: f32,
    /// How many there are of each of [`LearnerKind::ALL`].
    pub mix: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Pool(Vec<Instance>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Instance {
    learner: Arc<Learner>,
    fitness: f32,
}

/// What the copies of each instance bring back from their lives, in any order and from any thread.
pub(super) struct PoolResults(Vec<Mutex<InstanceResult>>);

#[derive(Default)]
pub(super) struct InstanceResult {
    earned: Earnings,
    /// What the best copy knows.
    learner: Option<Arc<Learner>>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Earnings {
    steps: u64,
    reward: i64,
    /// The best copy's merit and life.
    best: Option<(i64, usize)>,
}

impl Earnings {
    fn plus(self, other: Self) -> Self {
        Self { steps: self.steps + other.steps, reward: self.reward + other.reward, best: self.best.max(other.best) }
    }
}

impl PoolResults {
    pub fn add(&self, instance: usize, life: usize, layer: &AnimatLayer) {
        let (Policy::Learner(learner), RewardTotals { steps: steps @ 1.., reward, .. }) =
            (&layer.policy, layer.rewards)
        else {
            return;
        };
        let reward = (f64::from(reward) * REWARD_SCALE) as i64;
        // Counted from the worst reward, or the best copy of a beginner would be the one that tried least.
        let merit = (reward + i64::from(steps) * REWARD_SCALE as i64, life);
        let mut sum = self.0[instance].lock().expect("no holder panics");
        sum.earned = sum.earned.plus(Earnings { steps: steps.into(), reward, best: Some(merit) });
        if sum.earned.best == Some(merit) {
            sum.learner = Some(learner.clone());
        }
    }

    /// Each pool's results, over the lives that all peers have played. Learners are large, so the peers first find
    /// out which of them has each instance's best copy, and only that one is sent.
    pub fn gather(pools: Vec<Self>) -> Vec<Vec<InstanceResult>> {
        let unlock = |pool: Self| pool.0.into_iter().map(|it| it.into_inner().expect("no holder panics")).collect();
        let mut pools: Vec<Vec<_>> = pools.into_iter().map(unlock).collect();
        let mut results: Vec<&mut InstanceResult> = pools.iter_mut().flatten().collect();
        let earnings = peers::gather(|_| Vec::from_iter(results.iter().map(|it| it.earned)));
        let mut own_best = Vec::new();
        for (index, result) in results.iter_mut().enumerate() {
            let earned = earnings.iter().map(|peer| peer[index]).fold(Earnings::default(), Earnings::plus);
            own_best.extend(result.learner.take().filter(|_| result.earned.best == earned.best).map(|it| (index, it)));
            result.earned = earned;
        }
        for (index, learner) in peers::gather(|_| own_best).into_iter().flatten() {
            results[index].learner = Some(learner);
        }
        pools
    }
}

impl Pool {
    pub fn new(founders: &[Arc<Learner>], size: usize) -> Self {
        Self(founders.iter().cycle().take(size).map(|it| Instance { learner: it.clone(), fitness: 0.0 }).collect())
    }

    /// Shares an instance with a layer, which copies it when it first learns.
    pub fn lend(&self, instance: usize) -> Policy {
        Policy::Learner(self.0[instance].learner.clone())
    }

    pub fn results(&self) -> PoolResults {
        PoolResults(self.0.iter().map(|_| Mutex::default()).collect())
    }

    pub fn fittest(&self) -> Arc<Learner> {
        self.0.iter().rev().max_by(|a, b| a.fitness.total_cmp(&b.fitness)).expect("no pool is empty").learner.clone()
    }

    /// Each instance takes its copies' mean reward, and its best copy's knowledge.
    pub fn take_back(&mut self, results: Vec<InstanceResult>, code: InputCode) -> PoolRecord {
        let (mut all_steps, mut all_reward) = (0.0, 0.0);
        for (instance, InstanceResult { earned, learner }) in self.0.iter_mut().zip(results) {
            let Some(learner) = learner else { continue };
            let (steps, reward) = (earned.steps as f64, earned.reward as f64 / REWARD_SCALE);
            let fitness = (reward + PRIOR_STEPS * f64::from(instance.fitness)) / (steps + PRIOR_STEPS);
            *instance = Instance { learner, fitness: fitness as f32 };
            (all_steps, all_reward) = (all_steps + steps, all_reward + reward);
        }
        let count =
            |&kind: &LearnerKind| self.0.iter().filter(|instance| instance.learner.kind() == kind).count() as u32;
        PoolRecord {
            fitness: (all_steps > 0.0).then(|| (all_reward / all_steps) as f32),
            diversity: self.diversity(code),
            mix: LearnerKind::ALL.iter().map(count).collect(),
        }
    }

    /// Selects, lets pairs of one kind swap what they know about a third of the actions, and refills.
    pub fn breed(&mut self, pooling: &PoolSettings, random: &mut Random) {
        if pooling.selection {
            self.0 = self.select(pooling.mix, random);
        }
        self.0.shuffle(random);
        self.0.sort_by_key(|instance| instance.learner.kind());
        for kin in self.0.chunk_by_mut(|a, b| a.learner.kind() == b.learner.kind()) {
            for [a, b] in kin.as_chunks_mut().0 {
                let actions = index::sample(random, Action::ALL.len(), Action::ALL.len() / 3).into_vec();
                Arc::make_mut(&mut a.learner).swap(Arc::make_mut(&mut b.learner), &actions);
            }
        }
        self.0.iter_mut().for_each(|instance| Arc::make_mut(&mut instance.learner).refill(REFILL, random));
    }

    /// Selects by roulette with sigma scaling, so that the pressure lasts as instances grow alike.
    fn select(&self, mix: Mix, random: &mut Random) -> Vec<Instance> {
        let Summary { mean, deviation, .. } = Summary::of(self.0.iter().map(|instance| instance.fitness));
        let weight = |it: &Instance| (1.0 + (f64::from(it.fitness) - mean) / (2.0 * deviation + 1e-9)).max(0.1);
        let successor = |old: &Instance| {
            let may_follow = |it: &Instance| mix == Mix::Free || it.learner.kind() == old.learner.kind();
            let chosen = self.0.choose_weighted(random, |it| if may_follow(it) { weight(it) } else { 0.0 });
            chosen.unwrap_or(old).clone()
        };
        self.0.iter().map(successor).collect()
    }

    fn diversity(&self, code: InputCode) -> f32 {
        let size = self.0.len();
        let disagreement = |input: u8| {
            let mut votes = [0; Action::ALL.len() + 1];
            self.0.iter().for_each(|it| votes[it.learner.best(input.into()).unwrap_or(Action::ALL.len())] += 1);
            votes.iter().map(|votes| votes * (size - votes)).sum::<usize>()
        };
        let pairs = code.situations().count() * size * (size - 1);
        code.situations().map(disagreement).sum::<usize>() as f32 / pairs.max(1) as f32
    }
}
