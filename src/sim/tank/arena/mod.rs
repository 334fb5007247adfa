//! The tank simulator, which plays a game in each SIMD lane.
//!
//! Training calls [`Arena::step`] in a loop and refills lanes as their games end. The window calls the same five stages
//! one at a time, and watches one lane. No stage lets one lane's game affect another's.

mod act;
mod inspect;
mod judge;
mod obstacles;
mod propose;
mod reflexes;
mod score;
mod script;
mod sense;
mod shells;
mod snapshot;
mod tank;
#[cfg(test)]
mod tests;
mod trail;
mod voting;

use std::ops::Range;
use std::sync::Arc;

use rand::Rng;
use serde::{Deserialize, Serialize};

pub use self::propose::THRESHOLD;
pub use self::score::{Ending, Outcome};
pub use self::snapshot::{Snapshot, TankView};
use self::tank::Tank;
pub use self::trail::SIDE as GROUND_SIDE;
use self::trail::Trail;
use super::layout::Layout;
use super::{Controller, Proposal, Sense, TankLayer, TankSenses, Task, arbitrate};
use crate::sim::math::{LaneSet, Lanes, Point, Seed, Vectors};
use crate::sim::network::Activations;
use crate::sim::subsumption::Arbitration;

/// The number of the tank whose games are scored. Its enemies are numbered from 1.
pub const AGENT: usize = 0;

/// Up to 64 games of one task, which advance together.
#[derive(Clone, Serialize, Deserialize)]
pub struct Arena {
    task: Arc<Task>,
    vectors: Vectors,
    /// One step's turn to the right, and the rays' angles, as unit vectors.
    turn: Point,
    rays: [Point; 3],
    tanks: Vec<Tank>,
    layouts: Vec<Layout>,
    /// Steps played in each lane.
    clock: Lanes,
    playing: LaneSet,
    /// The lanes in which a tank was destroyed in this step.
    destroyed: LaneSet,
    outcomes: Vec<Outcome>,
    /// The ground that the agent has covered in each lane. It is empty unless the task counts ground.
    trails: Vec<Trail>,
    counts_nearness: bool,
}

/// Weights that do not fit the layers into which they were to be [loaded](Arena::load).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the layers need {needed} weights, not {given}")]
pub struct WrongLength {
    /// How many weights the layers have.
    pub needed: usize,
    /// How many were offered.
    pub given: usize,
}

/// What passes between the stages of a step, kept so that stepping allocates nothing.
#[derive(Clone, Default)]
pub struct Workspace {
    senses: TankSenses,
    activations: Activations,
    commands: Vec<Proposal>,
}

impl Arena {
    /// An arena with no games under way, in which the agent has `layers`, from the top down.
    pub fn new(task: Arc<Task>, layers: &[TankLayer], vectors: Vectors) -> Self {
        let enemies = task.enemies.iter().map(|enemy| match &enemy.controller {
            Controller::Brain(layers) => Tank::new(Some(layers), enemy.reload),
            Controller::Scripts(_) => Tank::new(None, enemy.reload),
        });
        let counted = [task.weights(), task.success.unwrap_or_default()];
        let counts_ground = counted.iter().any(|terms| terms.ground > 0.0);
        Self {
            trails: vec![Trail::default(); if counts_ground { vectors.lanes() } else { 0 }],
            counts_nearness: counted.iter().any(|terms| terms.nearness > 0.0),
            vectors,
            turn: Point::at_degrees(task.rules.turn),
            rays: task.rules.ray_angles().map(Point::at_degrees),
            tanks: [Tank::new(Some(layers), task.rules.reload)].into_iter().chain(enemies).collect(),
            layouts: vec![Layout::default(); vectors.lanes()],
            clock: Lanes::default(),
            playing: LaneSet::NONE,
            destroyed: LaneSet::NONE,
            outcomes: vec![Outcome::default(); vectors.lanes()],
            task,
        }
    }

    /// The task that all its games pose.
    pub fn task(&self) -> &Arc<Task> {
        &self.task
    }

    /// Changes the world under the games that are being played.
    pub fn set_obstacles(&mut self, obstacles: &[super::Obstacle]) {
        self.task = self.task.with_obstacles(obstacles).into();
        self.update_shell_ranges();
    }

    /// Changes how the agent's proposals are arbitrated, from the next step on.
    pub fn set_arbitration(&mut self, arbitration: Arbitration) {
        Arc::make_mut(&mut self.task).arbitration = arbitration;
    }

    /// Gives the agent other layers in mid-game. A hand-written rule that it already had keeps its timer.
    pub fn set_layers(&mut self, layers: &[TankLayer]) {
        self.tanks[AGENT].rewire(layers);
    }

    /// The lanes in which a game is under way.
    pub fn playing(&self) -> LaneSet {
        self.playing
    }

    /// The lanes in which a game can be started.
    pub fn idle(&self) -> LaneSet {
        LaneSet::first(self.layouts.len()) & !self.playing
    }

    /// Begins game number `game` of a seed in one lane. That game is the same in any lane.
    pub fn start(&mut self, lane: usize, seed: Seed, game: u32) {
        let mut random = seed.nth(game.into()).stream();
        self.layouts[lane].draw(&self.task, &mut random);
        self.start_as_laid_out(lane, game, random.next_u32());
    }

    fn start_as_laid_out(&mut self, lane: usize, game: u32, random_state: u32) {
        let layout = &self.layouts[lane];
        for (number, tank) in self.tanks.iter_mut().enumerate() {
            tank.reset(lane, layout.tanks[number], layout.waypoints.first().copied(), self.task.rules.health);
            if tank.reads(Sense::Chance) {
                tank.random_state[lane] = (Seed(random_state.into()).nth(number as u64).0 as u32).max(1);
            }
        }
        for (index, (tank, enemy)) in self.tanks[1..].iter_mut().zip(&self.task.enemies).enumerate() {
            if let Controller::Scripts(scripts) = &enemy.controller {
                let random_state = random_state.wrapping_mul(2 * index as u32 + 1);
                tank.script.reset(lane, scripts[game as usize % scripts.len()], random_state);
            }
        }
        if let Some(trail) = self.trails.get_mut(lane) {
            *trail = Trail::default();
        }
        self.clock[lane] = 0.0;
        self.playing.set(lane, true);
    }

    /// Drops a game whose result is no longer wanted.
    pub(super) fn abandon(&mut self, lane: usize) {
        self.playing.set(lane, false);
    }

    /// Gives some of a tank's `layers` other weights in one lane. The weights are those of the layers that learn,
    /// from the top down.
    ///
    /// # Errors
    /// If those layers have another number of weights. Nothing is loaded then.
    ///
    /// # Panics
    /// If the tank has no such layers.
    pub fn load(&mut self, lane: usize, tank: usize, layers: Range<usize>, weights: &[f32]) -> Result<(), WrongLength> {
        let tank = &mut self.tanks[tank];
        let slots = &mut tank.weights[tank.learning_above[layers.start]..tank.learning_above[layers.end]];
        (slots.len() == weights.len()).ok_or(WrongLength { needed: slots.len(), given: weights.len() })?;
        for (lanes, &weight) in slots.iter_mut().zip(weights) {
            lanes[lane] = weight;
        }
        Ok(())
    }

    /// Plays one step of every game, and returns the lanes whose games ended.
    pub fn step(&mut self, workspace: &mut Workspace) -> LaneSet {
        let Workspace { senses, activations, commands } = workspace;
        commands.resize(self.tanks.len(), Proposal::default());
        // Commands are made in place, since copying one that has just been written stalls the processor.
        for (tank, command) in commands.iter_mut().enumerate() {
            *command = Proposal::default();
            if self.is_scripted(tank) {
                self.follow_script(tank, command);
                continue;
            }
            self.sense(tank, senses);
            if self.ignores_priority(tank) {
                let layers = 0..self.tanks[tank].layers.len();
                let proposals = layers.map(|layer| self.propose(tank, layer, senses, activations)).collect();
                *command = arbitrate(self.drop_losers(tank, senses, proposals, activations));
            } else {
                self.arbitrate_layers(tank, senses, activations, command);
            }
        }
        self.act(commands);
        self.judge()
    }

    /// Whether a tank follows a [`script`](Self::script), and so has no layers.
    pub fn is_scripted(&self, tank: usize) -> bool {
        self.tanks[tank].scripted
    }

    /// The tanks of the other team.
    #[inline(always)]
    fn opponents(&self, tank: usize) -> Range<usize> {
        if tank == AGENT { 1..self.tanks.len() } else { 0..1 }
    }
}
