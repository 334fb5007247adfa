//! One game, played in five stages: sense, propose, arbitrate, act and judge.
//!
//! Species take turns, and a step is a turn of each. In a turn all the [`actors`](Game::actors) sense the same state,
//! and then act in order. The first three stages change nothing, so a viewer may call them for every layer, while
//! [`Game::step`] asks only the winner for its proposal.

mod act;
mod animal;
mod decide;
mod explain;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

pub use act::ActionOutcome;
pub use animal::{Animal, Death, Tally};
pub use decide::{AnimatSenses, Verdict};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::terrain::pick;
use super::{Grid, Heading, Map, Mind, Object, Place, Terrain, World};
use crate::sim::math::Seed;

/// Whether the layers learn during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Learning {
    /// Layers sometimes explore with a random action, and learn from their rewards.
    On,
    /// Layers take the best action that they know, and do not change.
    Off,
}

/// One game on the grid, which can be played a step or a stage at a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    world: Arc<World>,
    learning: Learning,
    grid: Grid,
    /// Species by species. The dead keep their places.
    animals: Vec<Animal>,
    /// The animals that it scores. It ends when the last of them dies.
    subjects: Range<usize>,
    /// Eaten food, and the step at which it is back.
    regrowing: VecDeque<(u32, Place)>,
    steps: u32,
    turn: usize,
    /// Kept to spare an allocation.
    plans: Vec<(usize, AnimatSenses, Verdict)>,
}

impl Game {
    /// Draws a map and places the animals. `mind_of` is given the species of each animal in turn. A scattered map is
    /// drawn until the animals can live in it, so it must be [liveable](super::Scatter::is_liveable).
    ///
    /// # Panics
    /// If there are more animals than the terrain has [`room`](super::Terrain::room) for.
    pub fn new(world: Arc<World>, seed: Seed, learning: Learning, mut mind_of: impl FnMut(usize) -> Mind) -> Self {
        let random = &mut seed.named("map").stream();
        let (Map { mut grid, starts }, mut vacancies) =
            world.terrain.draw(world.species.iter().map(|species| species.count).sum(), random);
        let mut reserved = starts.iter().peekable();
        vacancies.retain(|vacancy| reserved.next_if(|(start, _)| start == vacancy).is_none());
        let mut animals = Vec::new();
        for (index, species) in world.species.iter().enumerate() {
            for _ in 0..species.count {
                let anywhere = || (pick(&mut vacancies, random), Heading::NORTH.turned(random.random_range(0..8)));
                let start = starts.get(animals.len()).copied().unwrap_or_else(anywhere);
                grid.put(species.diet.body(), start.0);
                let own_random = seed.nth(animals.len() as u64).stream();
                animals.push(Animal::new(index, start, &world.life, mind_of(index), own_random));
            }
        }
        let (subjects, regrowing) = (0..world.species[0].count, VecDeque::new());
        Self { world, learning, grid, animals, subjects, regrowing, steps: 0, turn: 0, plans: Vec::new() }
    }

    /// The same game, scoring another species than the first. It goes on for as long as any of that one is left.
    pub fn about(self, species: usize) -> Self {
        let first = self.animals.partition_point(|animal| animal.species < species);
        Self { subjects: first..first + self.world.species[species].count, ..self }
    }

    /// A game in which every animal starts with the mind of its species.
    pub fn of(world: &Arc<World>, minds: &[Mind], seed: Seed, learning: Learning) -> Self {
        Self::new(world.clone(), seed, learning, |species| minds[species].clone())
    }

    /// Whether its layers explore and learn.
    pub fn learning(&self) -> Learning {
        self.learning
    }

    /// The world that it is played in.
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// What is on each cell now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every animal, species by species. The dead stay in the list, so an animal's number never changes.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    /// The animals whose lifetimes it scores, living or dead. They are the first species, unless [`about`](Self::about)
    /// chose another.
    pub fn subjects(&self) -> &[Animal] {
        &self.animals[self.subjects.clone()]
    }

    /// How many steps have been finished.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The species whose turn it is.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// The living animals whose turn it is, in the order in which they must act.
    pub fn actors(&self) -> impl Iterator<Item = usize> {
        (0..self.animals.len())
            .filter(|&index| self.animals[index].species == self.turn && self.animals[index].is_alive())
    }

    /// Whether its steps have run out, or all its subjects are dead.
    pub fn is_over(&self) -> bool {
        self.turn == 0 && (self.steps >= self.world.steps || !self.subjects().iter().any(Animal::is_alive))
    }

    /// Gives an animal another mind in mid-life. A layer that was running still is, wherever it now stands.
    pub fn set_mind(&mut self, animal: usize, mind: Mind) {
        let animal = &mut self.animals[animal];
        let running = animal.running.map(|layer| &animal.mind.layers[layer].behaviour.name);
        animal.running = mind.layers.iter().position(|layer| Some(&layer.behaviour.name) == running);
        animal.mind = mind;
    }

    /// Moves the game to another world's typed map, and says whether it could. It can if the map differs only in what
    /// is on its cells, and puts nothing solid on an animal.
    pub fn set_terrain(&mut self, world: &Arc<World>) -> bool {
        let Terrain::Typed(Map { grid, starts }) = &world.terrain else { return false };
        let old_starts = if let Terrain::Typed(map) = &self.world.terrain { &map.starts[..] } else { &[] };
        let is_buried = |it: &Animal| it.is_alive() && grid.at(it.place).meets(world.species[it.species].diet.blocks());
        let fits = grid.size() == self.grid.size() && starts == old_starts && !self.animals.iter().any(is_buried);
        if fits {
            (self.world, self.grid) = (world.clone(), grid.clone());
            self.regrowing.clear();
            for animal in self.animals.iter().filter(|animal| animal.is_alive()) {
                self.grid.put(world.species[animal.species].diet.body(), animal.place);
            }
        }
        fits
    }

    /// Passes the turn to the next species. After the last, the step is over and food grows back.
    pub fn end_turn(&mut self) {
        self.turn += 1;
        if self.turn == self.world.species.len() {
            (self.turn, self.steps) = (0, self.steps + 1);
            while let Some((_, place)) = self.regrowing.pop_front_if(|(due, _)| *due <= self.steps) {
                self.grid.put(Object::Food, place);
            }
        }
    }

    /// Plays a turn of each species.
    pub fn step(&mut self) {
        self.step_watching(|_, _, _| {});
    }

    /// As [`step`](Self::step), showing each animal's decision before it acts. Only the winner has a percept.
    pub fn step_watching(&mut self, mut watch: impl FnMut(&Animal, &AnimatSenses, &Verdict)) {
        let mut plans = std::mem::take(&mut self.plans);
        for _ in self.turn..self.world.species.len() {
            // Plans are made in place, since copying one that has just been written stalls the processor.
            plans.extend(self.actors().map(|animal| (animal, AnimatSenses::default(), Verdict::default())));
            plans.iter_mut().for_each(|(animal, senses, verdict)| self.plan(*animal, senses, verdict));
            for (animal, senses, verdict) in &plans {
                watch(&self.animals[*animal], senses, verdict);
                let outcome = self.act(*animal, verdict.action);
                self.judge(*animal, senses, verdict, &outcome);
            }
            plans.clear();
            self.end_turn();
        }
        self.plans = plans;
    }

    /// Plays to the end.
    pub fn finish(mut self) -> Self {
        while !self.is_over() {
            self.step();
        }
        self
    }

    /// Each animal's mind, with what it has learned.
    pub(super) fn into_minds(self) -> impl Iterator<Item = Mind> {
        self.animals.into_iter().map(|animal| animal.mind)
    }

    /// A hash of every animal's place, heading, energy, water and tally.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for Animal { place, heading, energy, water, tally, .. } in &self.animals {
            let pose = [place.x as u32, place.y as u32, heading.eighths() as u32, (*energy).into(), (*water).into()];
            let counts = [tally.steps, tally.moves, tally.collisions, tally.meals];
            pose.iter().chain(&counts).for_each(|number| hasher.update(&number.to_le_bytes()));
        }
        hasher.digest()
    }
}
