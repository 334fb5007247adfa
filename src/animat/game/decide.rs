//! The stages of the mind: sense, propose and arbitrate before the deed, and judge after it.

use rand::Rng;

use super::{Game, Learning, Outcome};
use crate::animat::object::members;
use crate::animat::rules::Ruling;
use crate::animat::{Action, MAX_LAYERS, Percept};

/// What one animal's layers and rules have noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses {
    percepts: [Percept; MAX_LAYERS],
    /// A bit for each layer.
    awake: u16,
    /// A bit for each rule.
    matched: u32,
}

impl Senses {
    /// The layers that are awake.
    pub fn awake(&self) -> impl Iterator<Item = usize> {
        members(self.awake.into())
    }

    /// What a layer has noticed, unless it sleeps.
    pub fn percept(&self, layer: usize) -> Option<Percept> {
        (self.awake >> layer & 1 == 1).then(|| self.percepts[layer])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub action: Action,
    pub ruling: Ruling,
}

impl Game {
    /// A resting hunter senses nothing.
    pub fn sense(&self, animal: usize) -> Senses {
        let (animal, mut senses) = (&self.animals[animal], Senses::default());
        if animal.resting > 0 {
            return senses;
        }
        let needs = self.world.species[animal.species].needs;
        for (index, layer) in animal.mind.layers.iter().enumerate().filter(|(_, layer)| !layer.muted) {
            if let Some(percept) = layer.behaviour.perceive(animal, needs, &self.grid) {
                senses.percepts[index] = percept;
                senses.awake |= 1 << index;
            }
        }
        senses.matched = animal.mind.wiring.matches(animal, animal.felt(&self.world.life), &self.grid);
        senses
    }

    /// What one layer would do, unless it sleeps.
    pub fn propose(&self, animal: usize, layer: usize, senses: &Senses) -> Option<Action> {
        let animal = &self.animals[animal];
        Some(animal.mind.layers[layer].propose(senses.percept(layer)?, self.learning, animal.dice))
    }

    /// Finds the layer in control, and takes its proposal. With none, the animal stops.
    pub fn arbitrate(
        &self,
        animal: usize,
        senses: &Senses,
        proposal_of: impl FnOnce(usize) -> Option<Action>,
    ) -> Verdict {
        let animal = &self.animals[animal];
        let ruling = animal.mind.wiring.rule(senses.matched | animal.timers.holding(), senses.awake);
        Verdict { action: ruling.winner.and_then(proposal_of).unwrap_or(Action::Stop), ruling }
    }

    /// Rewards the layer in control, which learns, and returns its reward. No other animal is touched.
    pub fn judge(&mut self, animal: usize, senses: &Senses, verdict: &Verdict, outcome: &Outcome) -> Option<f32> {
        let animal = &mut self.animals[animal];
        animal.timers.advance(senses.matched, &animal.mind.wiring);
        animal.tally.contradictions += u32::from(verdict.ruling.contradictions != 0);
        animal.running = verdict.ruling.winner;
        animal.dice = animal.random.next_u64();

        let winner = verdict.ruling.winner?;
        let (layer, percept) = (&mut animal.mind.layers[winner], senses.percept(winner)?);
        let reward = layer.behaviour.reward(percept, animal.heading, verdict.action, outcome);
        layer.earnings.steps += 1;
        layer.earnings.reward += reward;
        layer.earnings.arrivals += u32::from(layer.behaviour.arrived(percept, outcome));
        if self.learning == Learning::On {
            layer.learn(percept, verdict.action, reward, &mut animal.random);
        }
        Some(reward)
    }
}
