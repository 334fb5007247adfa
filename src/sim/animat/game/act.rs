//! The fourth stage, in which an animat moves, eats, drinks, hunts and perhaps dies.

use super::{Death, Game};
use crate::sim::animat::{Action, Diet, Object, Objects, Offset, Place};

/// What came of one action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionOutcome {
    /// How far it moved, which is nowhere if it turned or was blocked.
    pub moved: Offset,
    /// Whether it ran into a wall or a tree.
    pub collided: bool,
    /// Whether it stepped on a trap.
    pub trapped: bool,
    /// Whether it ate food or prey.
    pub ate: bool,
    /// Whether it ended the step on water.
    pub drank: bool,
}

impl Game {
    /// The fourth stage: carries out an action, and charges the animal for it. A hunter that is told to jump stops.
    pub fn act(&mut self, animal: usize, action: Action) -> ActionOutcome {
        let diet = self.world.species[self.animals[animal].species].diet;
        let action = if (diet, action) == (Diet::Prey, Action::Jump) { Action::Stop } else { action };
        let actor = &mut self.animals[animal];
        actor.heading = actor.heading.turned(action.turn());
        actor.resting = actor.resting.saturating_sub(1);
        let from = actor.place;
        let mut outcome = self.travel(animal, diet, action);

        let place = from + outcome.moved;
        let ground = self.grid.at(place);
        outcome.trapped = ground.has(Object::Trap) && outcome.moved != Offset::HERE;
        outcome.drank = ground.has(Object::Water);
        if diet == Diet::Food && ground.has(Object::Food) {
            outcome.ate = true;
            self.grid.take(Object::Food, place);
            self.regrowing.push_back((self.steps + u32::from(self.world.life.regrowth), place));
        }
        self.live(animal, action, &outcome);
        outcome
    }

    fn travel(&mut self, animal: usize, diet: Diet, action: Action) -> ActionOutcome {
        let (from, heading) = (self.animals[animal].place, self.animals[animal].heading);
        let (step, cells) = match action {
            Action::Forward => (heading.step(), 1),
            Action::Backward => (heading.turned(4).step(), 1),
            Action::Jump => (heading.step(), 2),
            Action::Left | Action::Right | Action::Stop => return ActionOutcome::default(),
        };
        let (mut to, mut outcome) = (from, ActionOutcome::default());
        for _ in 0..cells {
            let there = self.grid.met(to, step);
            let is_barred = (there | self.grid.closing(to, step, diet.blocks())).meets(diet.blocks());
            if (diet, action) == (Diet::Prey, Action::Forward) && there.has(Object::Prey) && !is_barred {
                self.devour(animal, to + step);
                outcome.ate = true;
            } else if is_barred || there.meets(Objects::ANIMALS) {
                // A blocked jump falls short.
                outcome.collided = there.meets(Objects::SOLID);
                break;
            }
            to = to + step;
        }
        self.grid.take(diet.body(), from);
        self.grid.put(diet.body(), to);
        self.animals[animal].place = to;
        ActionOutcome { moved: to - from, ..outcome }
    }

    fn devour(&mut self, hunter: usize, place: Place) {
        if let Some(prey) = self.animals.iter().position(|prey| prey.is_alive() && prey.place == place) {
            self.die(prey, Death::Eaten);
        }
        self.animals[hunter].resting = self.world.life.rest;
    }

    /// Counts the step, and pays for it.
    fn live(&mut self, index: usize, action: Action, outcome: &ActionOutcome) {
        let (animal, life) = (&mut self.animals[index], &self.world.life);
        let (species, hurt) = (&self.world.species[animal.species], outcome.collided || outcome.trapped);
        animal.tally.steps += 1;
        animal.tally.moves += u32::from(outcome.moved != Offset::HERE);
        animal.tally.collisions += u32::from(hurt);
        animal.tally.meals += u32::from(outcome.ate);
        if !species.needs {
            return;
        }
        let effort = if action == Action::Jump { life.jump } else { life.energy_per_step };
        let harm = life.collision * u16::from(outcome.collided) + life.trap * u16::from(outcome.trapped);
        let meal = if species.diet == Diet::Food { life.meal } else { u16::MAX } * u16::from(outcome.ate);
        animal.energy = animal.energy.saturating_add(meal).saturating_sub(effort).saturating_sub(harm).min(life.full);
        animal.water = if outcome.drank { life.full } else { animal.water.saturating_sub(life.water_per_step) };
        match (animal.energy, animal.water) {
            (0, _) => self.die(index, if hurt { Death::Injury } else { Death::Hunger }),
            (_, 0) => self.die(index, Death::Thirst),
            _ => {}
        }
    }

    fn die(&mut self, animal: usize, death: Death) {
        let animal = &mut self.animals[animal];
        animal.death = Some(death);
        self.grid.take(self.world.species[animal.species].diet.body(), animal.place);
    }
}
