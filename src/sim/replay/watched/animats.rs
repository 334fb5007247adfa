//! An animat game that is being watched, and one animal in it above all.

use std::sync::Arc;

use super::{BuiltLayer, Watched};
use crate::draw::meadow::{self, Tracks};
use crate::draw::palette::{self, INK};
use crate::draw::{Banner, Figure, Picture, land, wash};
use crate::sim::animat::{Animal, AnimatLayer, Game, Learning, Mind};
use crate::sim::math::plane::Point;
use crate::sim::replay::{Agents, WhatIf};
use crate::sim::subsumption::{Decision, YOU};

#[derive(Clone)]
pub struct WatchedAnimats {
    pub game: Game,
    pub tracks: Tracks,
    chosen: usize,
    /// Each animal's mind without the what-if. It holds what a forced layer knows.
    built: Arc<Vec<Mind>>,
    /// Each species' mind when the game began.
    born: Arc<[Mind]>,
    what_if: WhatIf,
}

impl WatchedAnimats {
    pub const STEPS_A_SECOND: f32 = 6.0;

    pub fn new(game: Game) -> Self {
        let (animals, mut tracks) = (game.animals(), Tracks::default());
        tracks.push(&game);
        let built = Arc::new(animals.iter().map(|animal| animal.mind.clone()).collect());
        let born = animals.chunk_by(|a, b| a.species == b.species).map(|kin| kin[0].mind.clone()).collect();
        Self { game, tracks, chosen: 0, built, born, what_if: WhatIf::default() }
    }

    pub fn animal(&self) -> &Animal {
        &self.game.animals()[self.chosen]
    }

    /// Records the step that the game has just finished.
    pub fn record(&mut self) {
        self.tracks.push(&self.game);
    }

    /// The first living animal after the chosen one, among those that `suits`.
    pub fn next_living(&self, suits: impl Fn(&Animal) -> bool) -> Option<usize> {
        let animals = self.game.animals();
        let mut order = (1..=animals.len()).map(|offset| (self.chosen + offset) % animals.len());
        order.find(|&index| animals[index].is_alive() && suits(&animals[index]))
    }

    /// Another of its kind, once the chosen animal has been dead for a while.
    pub fn successor(&self) -> Option<usize> {
        const MOURNING: u32 = 10;
        let animal = self.animal();
        (self.game.steps() > animal.tally.steps + MOURNING)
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

    fn roles(&self) -> Vec<BuiltLayer> {
        let role = |layer: &AnimatLayer| BuiltLayer {
            name: self.game.world().layer_name(self.animal().species, layer),
            colour: palette::behaviour(&layer.behaviour.name),
        };
        self.built[self.chosen].layers().iter().map(role).chain([BuiltLayer::you()]).collect()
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

    fn picture_over(&self, progress: f32, wash: &[Figure]) -> Picture {
        meadow::draw(&self.game, &self.tracks, progress, self.chosen, &self.game.preview(self.chosen), wash)
    }

    fn control_map(&self) -> Vec<Figure> {
        wash::draw(&self.game.control_map(self.chosen), self.game.grid().size().0, land::CELL, &self.decision())
    }

    fn ghost(&self, picture: &mut Picture, progress: f32, name: &str) {
        meadow::ghost(picture, &self.game, &self.tracks, progress, self.chosen, name);
    }

    fn focus(&self, progress: f32) -> Point {
        self.tracks.pose(self.chosen, progress).0
    }

    fn standing(&self) -> String {
        let fates = self.game.outcome();
        if self.is_over() { format!("mean life {:.0}", fates.lifetime) } else { format!("{} alive", fates.survivors) }
    }

    fn banner(&self) -> Option<Banner> {
        let kind = &self.game.world().species[0].name;
        let words =
            self.is_over().then(|| format!("the mean {kind} lived {:.0} steps", self.game.outcome().lifetime))?;
        Some(Banner { words, colour: INK, agent: self.focus(1.0), clearance: 1.2 * land::CELL })
    }

    fn bulk(&self) -> usize {
        // An animal that learns soon has rules of its own.
        let animal = if self.game.learning() == Learning::On { 128 << 10 } else { 2 << 10 };
        let (width, height) = self.game.grid().size();
        4 * width * height + animal * self.built.len()
    }
}
