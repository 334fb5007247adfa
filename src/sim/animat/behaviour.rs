//! The definition of a behaviour, which is plain data so that a scene can state new ones.

use std::sync::LazyLock;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::sight::Surroundings;
use super::{Action, ActionOutcome, Animal, Grid, Heading, InputCode, Objects, Offset, Percept, RANGE};

/// The job of one layer: what it attends to, when it wakes, what its learner is told, and what that is rewarded for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    /// The name by which scenes and rules refer to it.
    pub name: String,
    /// Other names that rules may call it by.
    pub also: Vec<String>,
    /// The nearest of these in range is its target.
    pub attends: Objects,
    /// When it is awake, and so proposes an action.
    pub wakes: Wakes,
    /// If it has a need, it sleeps until energy or water is that low.
    pub need: Option<Need>,
    /// How its surroundings are turned into its learner's input.
    pub reads: InputCode,
    /// The distance from its target that it aims for, in cells.
    pub keep: u8,
    /// What it is rewarded and punished for.
    pub reward: Reward,
    /// The share of its steps that are a random turn.
    pub whim: f32,
}

/// The condition on which a layer is awake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wakes {
    /// In every step, as suits the lowest layer.
    Always,
    /// When its target is within this many cells.
    Within(u8),
    /// When the cell ahead or behind holds one of the neighbours that it reads.
    Touching,
}

impl Default for Wakes {
    fn default() -> Self {
        Self::Within(RANGE)
    }
}

/// A level at or below which a behaviour can wake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    /// It waits until the animal has no more energy than this.
    Energy(u16),
    /// It waits until the animal has no more water than this.
    Water(u16),
}

/// What each event adds to a step's reward, which is then held within ±1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    /// For each cell nearer to the distance that it aims for.
    pub approach: f32,
    /// For each 45° turned towards the target.
    pub facing: f32,
    /// For ending the step at the distance that it aims for.
    pub arrival: f32,
    /// For moving ahead.
    pub progress: f32,
    /// For each 45° turned towards the nearest free neighbour.
    pub clearing: f32,
    /// For a wall, a tree or a trap. It replaces the rest.
    pub collision: f32,
    /// For choosing to go backward.
    pub backward: f32,
    /// For choosing to jump.
    pub jump: f32,
    /// For choosing to stop.
    pub stop: f32,
}

impl Default for Reward {
    fn default() -> Self {
        // Backing and jumping cover ground too, and must not pay better than turning round and walking.
        let (collision, backward, jump, stop) = (-1.0, -0.6, -0.9, -0.1);
        Self { approach: 0.0, facing: 0.0, arrival: 0.0, progress: 0.0, clearing: 0.0, collision, backward, jump, stop }
    }
}

impl Behaviour {
    /// The nine behaviours of the paper, which any scene may use by name.
    pub fn standard() -> &'static [Self] {
        static STANDARD: LazyLock<Vec<Behaviour>> = LazyLock::new(|| {
            let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
            options.from_str(include_str!("behaviours.ron")).expect("the built-in behaviours are valid")
        });
        &STANDARD
    }

    /// One of the paper's nine, by any of its names.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::standard().iter().find(|behaviour| behaviour.answers_to(name))
    }

    /// Whether this is its name, or one of its other names.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.also.iter().any(|other| other == name)
    }

    /// Whether it wakes. It avoids branches: every animal has its own order of layers, so they would be mispredicted.
    #[inline(always)]
    pub(super) fn is_awake(&self, animal: &Animal, needs: bool, surroundings: Surroundings, grid: &Grid) -> bool {
        let sated = match self.need {
            Some(Need::Energy(level)) => animal.energy > level,
            Some(Need::Water(level)) => animal.water > level,
            None => false,
        };
        let reach = if let Wakes::Within(cells) = self.wakes { cells } else { RANGE };
        let mut near = (surroundings.seen | surroundings.underfoot).meets(self.attends);
        if near & (reach < RANGE) {
            near = self.target(animal, grid).is_some_and(|target| target.is_within(reach));
        }
        let woken = (self.wakes == Wakes::Always)
            | matches!(self.wakes, Wakes::Within(_)) & near
            | (self.wakes == Wakes::Touching) & surroundings.touching.meets(self.reads.felt());
        woken & !(needs & sated)
    }

    /// What it makes of an animal's surroundings while it is awake.
    #[inline(always)]
    pub(super) fn perceive(&self, animal: &Animal, grid: &Grid) -> Percept {
        self.reads.encode(self.target(animal, grid), self.keep, animal, grid)
    }

    fn target(&self, animal: &Animal, grid: &Grid) -> Option<Offset> {
        (self.attends != Objects::NONE).then(|| grid.sight(self.attends, animal.place).nearest()).flatten()
    }

    /// Whether a step ended at the distance that it aims for.
    pub(super) fn arrived(&self, percept: Percept, outcome: &ActionOutcome) -> bool {
        percept.target.is_some_and(|target| self.gap(target - outcome.moved) == 0.0)
    }

    /// How many whole steps a target is from the distance that it aims for. As the crow flies, one action in one
    /// situation would earn a different reward every time, and stepping past adjacent food would earn nearly as much as
    /// turning to it.
    fn gap(&self, target: Offset) -> f32 {
        target.steps().abs_diff(self.keep).into()
    }

    /// Judges a step by where the target was when it was sensed, so that the target's own moves earn nothing.
    pub(super) fn reward(&self, percept: Percept, heading: Heading, action: Action, outcome: &ActionOutcome) -> f32 {
        let reward = &self.reward;
        if outcome.collided || outcome.trapped {
            return reward.collision;
        }
        let progress = if outcome.moved == Offset::HERE { 0.0 } else { reward.progress };
        let mut sum = match action {
            Action::Forward => progress,
            Action::Jump => progress + reward.jump,
            Action::Backward => reward.backward,
            Action::Stop => reward.stop,
            Action::Left | Action::Right => {
                reward.clearing * f32::from(percept.turns_to_clear(0) - percept.turns_to_clear(action.turn()))
            }
        };
        if let Some(target) = percept.target {
            let turned = target.bearing(heading.turned(-action.turn())).abs() - target.bearing(heading).abs();
            sum += reward.approach * (self.gap(target) - self.gap(target - outcome.moved));
            sum += reward.facing * f32::from(turned) / 45.0;
            sum += reward.arrival * f32::from(self.arrived(percept, outcome));
        }
        sum.clamp(-1.0, 1.0)
    }
}
