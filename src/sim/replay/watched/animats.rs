//! An animat game that is being watched, and one animal in it above all.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tank_history::push_within;
use super::{BuiltLayer, Watched};
use crate::sim::animat::{Animal, AnimatLayer, Game, Heading, Learning, Mind, Place};
use crate::sim::replay::{Agents, WhatIf};
use crate::sim::subsumption::{Decision, YOU};

/// Where an animal stood after a step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Footprint {
    /// The cell that it stood in.
    pub place: Place,
    /// The way that it faced.
    pub heading: Heading,
    /// The [built layer](BuiltLayer) that brought it here.
    pub layer: Option<u8>,
}

/// One animat game, with the what-if that has been made in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct WatchedAnimats {
    /// The simulator, for a caller that runs the stages itself.
    pub game: Game,
    /// Each animal's latest footprints, oldest first. The last is where it stands.
    pub tracks: Vec<VecDeque<Footprint>>,
    chosen: usize,
    /// Each animal's mind without the what-if. It holds what a forced layer knows.
    built: Arc<Vec<Mind>>,
    /// Each species' mind when the game began.
    born: Arc<[Mind]>,
    what_if: WhatIf,
}

impl WatchedAnimats {
    /// How many steps a second of watching plays, at normal speed.
    pub const STEPS_A_SECOND: f32 = 6.0;
    /// The most footprints that are kept of each animal.
    pub const TRACK_STEPS: usize = 40;

    /// Starts to watch the first animal of a game.
    pub fn new(game: Game) -> Self {
        let animals = game.animals();
        let built = Arc::new(animals.iter().map(|animal| animal.mind.clone()).collect());
        let born = animals.chunk_by(|a, b| a.species == b.species).map(|species| species[0].mind.clone()).collect();
        let tracks = vec![VecDeque::new(); animals.len()];
        let mut watched = Self { game, tracks, chosen: 0, built, born, what_if: WhatIf::default() };
        watched.record();
        watched
    }

    /// The animal that is being watched.
    pub fn animal(&self) -> &Animal {
        &self.game.animals()[self.chosen]
    }

    /// Records the step that the game has just finished.
    pub fn record(&mut self) {
        let winners = self.winners();
        for ((track, animal), layer) in self.tracks.iter_mut().zip(self.game.animals()).zip(winners) {
            push_within(track, Footprint { place: animal.place, heading: animal.heading, layer }, Self::TRACK_STEPS);
        }
    }

    /// The first living animal after the chosen one, among those that `suits`.
    pub fn next_living(&self, suits: impl Fn(&Animal) -> bool) -> Option<usize> {
        let animals = self.game.animals();
        let mut order = (1..=animals.len()).map(|offset| (self.chosen + offset) % animals.len());
        order.find(|&index| animals[index].is_alive() && suits(&animals[index]))
    }

    /// Another of its kind, once the chosen animal has been dead for a while.
    pub fn successor(&self) -> Option<usize> {
        const STEPS_AFTER_DEATH: u32 = 10;
        let animal = self.animal();
        (self.game.steps() > animal.tally.steps + STEPS_AFTER_DEATH)
            .then(|| self.next_living(|other| other.species == animal.species))?
    }
}

impl Watched for WatchedAnimats {
    fn step(&mut self) {
        if !self.is_over() {
            self.game.step();
            self.record();
        }
    }

    fn steps(&self) -> u32 {
        self.game.steps()
    }

    fn length(&self) -> u32 {
        self.game.world().steps
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn is_success(&self) -> bool {
        self.is_over() && self.game.subjects().iter().any(Animal::is_alive)
    }

    fn steps_a_second(&self) -> f32 {
        Self::STEPS_A_SECOND
    }

    fn state_hash(&self) -> u64 {
        self.game.state_hash()
    }

    fn agents(&self) -> Agents {
        Agents::Animats(self.game.world().clone(), self.born.to_vec())
    }

    fn what_if(&self) -> &WhatIf {
        &self.what_if
    }

    fn alter(&mut self, what_if: &WhatIf) {
        let world = self.game.world().clone();
        for (index, built) in Arc::make_mut(&mut self.built).iter_mut().enumerate() {
            let animal = &self.game.animals()[index];
            // What it has learned since the last change goes with it.
            for layer in built.layers_mut() {
                if let Some(now) = animal.mind.layers().iter().find(|now| Arc::ptr_eq(&now.behaviour, &layer.behaviour))
                {
                    *layer = AnimatLayer { muted: layer.muted, ..now.clone() };
                }
            }
            let mind = what_if.mind(built, |layer| world.layer_name(animal.species, layer), index == self.chosen);
            self.game.set_mind(index, mind);
        }
        self.what_if = what_if.clone();
    }

    fn agent(&self) -> usize {
        self.chosen
    }

    fn watch(&mut self, agent: usize) {
        self.chosen = agent.min(self.built.len() - 1);
    }

    fn decision(&self) -> Decision {
        let (animal, mut decision) = (self.animal(), self.game.preview(self.chosen));
        for (record, layer) in decision.layers.iter_mut().zip(animal.mind.layers()) {
            let name = self.game.world().layer_name(animal.species, layer);
            record.muted = self.what_if.muted.contains(&name);
            record.forced = self.what_if.actions(&name).is_some() && name != YOU && !record.muted;
            record.untrained &= name != YOU;
        }
        decision
    }

    fn built_layers(&self) -> Vec<BuiltLayer> {
        let layers = self.built[self.chosen].layers();
        let built = |(index, layer): (usize, &AnimatLayer)| BuiltLayer {
            name: self.game.world().layer_name(self.animal().species, layer),
            level: layers.len() - 1 - index,
            behaviour: Some(layer.behaviour.name.clone()),
        };
        layers.iter().enumerate().map(built).chain([BuiltLayer::you()]).collect()
    }

    fn channels(&self) -> Vec<(&'static str, usize)> {
        vec![("action", self.chosen)]
    }

    fn winners(&self) -> Vec<Option<u8>> {
        let winner = |(animal, built): (&Animal, &Mind)| {
            let running = animal.running.filter(|_| animal.tally.steps == self.game.steps())?;
            let (name, layers) = (&animal.mind.layers()[running].behaviour.name, built.layers());
            Some(layers.iter().position(|layer| layer.behaviour.name == *name).unwrap_or(layers.len()) as u8)
        };
        self.game.animals().iter().zip(&*self.built).map(winner).collect()
    }

    fn standing(&self) -> String {
        let fates = self.game.outcome();
        if self.is_over() { format!("mean life {:.0}", fates.lifetime) } else { format!("{} alive", fates.survivors) }
    }

    fn result(&self) -> Option<String> {
        let species = &self.game.world().species[0].name;
        self.is_over().then(|| format!("the mean {species} lived {:.0} steps", self.game.outcome().lifetime))
    }

    fn approximate_size(&self) -> usize {
        // An animal that learns soon has rules of its own.
        let animal = if self.game.learning() == Learning::On { 128 << 10 } else { 2 << 10 };
        let (width, height) = self.game.grid().size();
        4 * width * height + animal * self.built.len()
    }
}
