//! A tank game that is being watched. Every lane plays it, which costs nothing and lets a survey use them all.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{BuiltLayer, TankHistory, Watched};
use crate::sim::math::Seed;
use crate::sim::replay::{Agents, WhatIf};
use crate::sim::subsumption::{Decision, YOU};
use crate::sim::tank::arena::{AGENT, Arena, Outcome};
use crate::sim::tank::{Actuator, Evaluator, Obstacle, Proposal, TankLayer, TankSenses};

const LANE: usize = 0;

/// One tank game, with the what-if that has been made in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct WatchedTanks {
    /// The simulator, for a caller that runs the stages itself.
    pub arena: Arena,
    built: Arc<Evaluator>,
    what_if: WhatIf,
    /// As they are with the what-if.
    layers: Arc<[TankLayer]>,
    /// What there is to see of it.
    pub history: TankHistory,
    decision: Decision,
    winners: [Option<u8>; Actuator::ALL.len()],
}

impl WatchedTanks {
    /// The start of one of a seed's games.
    pub fn new(evaluator: &Evaluator, seed: Seed, game: u32) -> Self {
        let mut arena = Arena::new(evaluator.task.clone(), &evaluator.layers, evaluator.vectors);
        arena.idle().iter().for_each(|lane| arena.start(lane, seed, game));
        Self {
            history: TankHistory::new(arena.snapshot(LANE), evaluator.task.rules.radius),
            decision: arena.preview(&evaluator.layers, LANE),
            arena,
            built: evaluator.clone().into(),
            what_if: WhatIf::default(),
            layers: evaluator.layers.as_slice().into(),
            winners: Default::default(),
        }
    }

    /// The agent's layers without the what-if.
    pub fn built(&self) -> &[TankLayer] {
        &self.built.layers
    }

    /// The agent's layers with the what-if.
    pub fn layers(&self) -> &[TankLayer] {
        &self.layers
    }

    /// How the game went, once it is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.arena.outcome(LANE))
    }

    /// Gives the agent another brain in mid-game.
    pub fn replace_brain(&mut self, layers: &[TankLayer]) {
        Arc::make_mut(&mut self.built).layers = layers.into();
        self.alter(&self.what_if.clone());
    }

    /// Replaces the obstacles in mid-game.
    pub fn set_obstacles(&mut self, obstacles: &[Obstacle]) {
        Arc::make_mut(&mut self.built).task = self.built.task.with_obstacles(obstacles).into();
        self.arena.set_obstacles(obstacles);
        self.think();
    }

    /// Records the agent's decision, for a caller that runs the stages itself. A finished game keeps its last.
    pub fn decide(&mut self, senses: &TankSenses, proposals: &[Proposal]) {
        if !self.is_over() {
            self.keep(self.arena.decision(&self.layers, senses, proposals, LANE));
        }
    }

    /// Records the step that the arena has just judged.
    pub fn record(&mut self) {
        let in_control =
            self.decision.in_control().map(|layer| self.built_layer(&self.decision.layers[layer].name) as u8);
        self.history.push(self.arena.snapshot(LANE), in_control);
        self.winners = Actuator::ALL.map(|actuator| {
            let index = self.decision.index_of(actuator)?;
            Some(self.built_layer(&self.decision.layers[self.decision.winner(index)?.0].name) as u8)
        });
    }

    fn built_layer(&self, name: &str) -> usize {
        self.built().iter().position(|layer| layer.name == name).unwrap_or(self.built().len())
    }

    fn think(&mut self) {
        let decision = self.arena.preview(&self.layers, LANE);
        self.keep(decision);
    }

    fn keep(&mut self, mut decision: Decision) {
        for layer in &mut decision.layers {
            layer.level = self.built().len().saturating_sub(self.built_layer(&layer.name) + 1);
            layer.muted = self.what_if.muted.contains(&layer.name);
            layer.forced = self.what_if.actions(&layer.name).is_some() && layer.name != YOU && !layer.muted;
            layer.untrained &= layer.name != YOU;
        }
        self.decision = decision;
    }
}

impl Watched for WatchedTanks {
    fn step(&mut self) {
        if !self.is_over() {
            self.arena.step(&mut Default::default());
            self.record();
        }
        if !self.is_over() {
            self.think();
        }
    }

    fn steps(&self) -> u32 {
        self.history.now.step
    }

    fn length(&self) -> u32 {
        self.built.task.rules.steps
    }

    fn is_over(&self) -> bool {
        !self.arena.playing().has(LANE)
    }

    fn is_success(&self) -> bool {
        self.outcome().is_some_and(|outcome| outcome.ending.is_success())
    }

    fn steps_a_second(&self) -> f32 {
        60.0
    }

    fn state_hash(&self) -> u64 {
        self.arena.state_hash(LANE)
    }

    fn agents(&self) -> Agents {
        Agents::Tanks(Evaluator::clone(&self.built))
    }

    fn what_if(&self) -> &WhatIf {
        &self.what_if
    }

    fn alter(&mut self, what_if: &WhatIf) {
        (self.layers, self.what_if) = (what_if.tank_layers(self.built()).into(), what_if.clone());
        self.arena.set_layers(&self.layers);
        self.arena.set_arbitration(what_if.arbitration.unwrap_or(self.built.task.arbitration));
        self.think();
    }

    fn decision(&self) -> Decision {
        self.decision.clone()
    }

    fn built_layers(&self) -> Vec<BuiltLayer> {
        let built_layer = |(index, layer): (usize, &TankLayer)| BuiltLayer {
            name: layer.name.clone(),
            level: self.built().len() - 1 - index,
            behaviour: None,
        };
        self.built().iter().enumerate().map(built_layer).chain([BuiltLayer::you()]).collect()
    }

    fn channels(&self) -> Vec<(&'static str, usize)> {
        let wired = Actuator::ALL.into_iter().filter(|&actuator| self.decision.index_of(actuator).is_some());
        wired.map(|actuator| (actuator.label(), actuator as usize)).collect()
    }

    fn winners(&self) -> Vec<Option<u8>> {
        self.winners.into()
    }

    fn standing(&self) -> String {
        match self.outcome() {
            Some(Outcome { ending, fitness, .. }) => format!("{}, {fitness:.2}", ending.label()),
            None => format!("health {}", self.history.now.tanks[AGENT].health),
        }
    }

    fn result(&self) -> Option<String> {
        let Outcome { ending, steps, fitness, .. } = self.outcome()?;
        Some(format!("{} after {steps} steps: fitness {fitness:.2}", ending.label()))
    }

    fn approximate_size(&self) -> usize {
        self.arena.approximate_size() + (64 << 10)
    }
}
