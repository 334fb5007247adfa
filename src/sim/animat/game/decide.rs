//! The stages in which an animat's mind takes part: sense, propose and arbitrate before it acts, and judge afterwards.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{ActionOutcome, Game, Learning};
use crate::sim::animat::object::members;
use crate::sim::animat::rules::Ruling;
use crate::sim::animat::sight::Surroundings;
use crate::sim::animat::{Action, MAX_LAYERS, Percept};

/// What one animal's layers and rules have noticed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnimatSenses {
    percepts: [Percept; MAX_LAYERS],
    /// A bit for each layer.
    awake: u16,
    /// A bit for each rule.
    matched: u32,
}

impl AnimatSenses {
    /// The layers that are awake.
    pub fn awake(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.awake.into())
    }

    /// What a layer has noticed, unless it sleeps.
    pub fn percept(&self, layer: usize) -> Option<Percept> {
        (self.awake >> layer & 1 == 1).then(|| self.percepts[layer])
    }
}

/// The result of arbitration for one animal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The winning layer's proposal, or to stop if no layer won.
    pub action: Action,
    /// Which layer won, and what the rules did.
    pub ruling: Ruling,
}

impl Game {
    /// The first stage: finds which layers are awake, what each of them perceives, and which rules match. A resting
    /// hunter senses nothing.
    pub fn sense(&self, animal: usize) -> AnimatSenses {
        let mut senses = AnimatSenses::default();
        self.notice(animal, &mut senses);
        senses.awake().for_each(|layer| self.perceive(animal, layer, &mut senses));
        senses
    }

    /// Senses all that arbitration needs: which layers are awake, and which rules match.
    #[inline(always)]
    fn notice(&self, animal: usize, senses: &mut AnimatSenses) {
        let animal = &self.animals[animal];
        (senses.awake, senses.matched) = (0, 0);
        if animal.resting > 0 {
            return;
        }
        let (needs, surroundings) = (self.world.species[animal.species].needs, Surroundings::of(animal, &self.grid));
        for (index, layer) in animal.mind.layers.iter().enumerate() {
            senses.awake |=
                u16::from(layer.behaviour.is_awake(animal, needs, surroundings, &self.grid) & !layer.muted) << index;
        }
        senses.matched =
            animal.mind.wiring.matches(animal, animal.felt(&self.world.life), surroundings.seen, &self.grid);
    }

    #[inline(always)]
    fn perceive(&self, animal: usize, layer: usize, senses: &mut AnimatSenses) {
        let animal = &self.animals[animal];
        senses.percepts[layer] = animal.mind.layers[layer].behaviour.perceive(animal, &self.grid);
    }

    /// The first three stages, in which only the winner takes a close look and proposes.
    #[inline(always)]
    pub(super) fn plan(&self, animal: usize, senses: &mut AnimatSenses, verdict: &mut Verdict) {
        self.notice(animal, senses);
        self.rule(animal, senses, &mut verdict.ruling);
        verdict.action = verdict.ruling.action(|winner| {
            self.perceive(animal, winner, senses);
            self.propose(animal, winner, senses)
        });
    }

    /// The second stage: what one layer would do, unless it sleeps.
    pub fn propose(&self, animal: usize, layer: usize, senses: &AnimatSenses) -> Option<Action> {
        let animal = &self.animals[animal];
        Some(animal.mind.layers[layer].propose(senses.percept(layer)?, self.learning, animal.random_bits))
    }

    /// The third stage: finds the layer in control, and takes its proposal from `proposal_of`.
    pub fn arbitrate(
        &self,
        animal: usize,
        senses: &AnimatSenses,
        proposal_of: impl FnOnce(usize) -> Option<Action>,
    ) -> Verdict {
        let mut ruling = Ruling::default();
        self.rule(animal, senses, &mut ruling);
        Verdict { action: ruling.action(proposal_of), ruling }
    }

    #[inline(always)]
    fn rule(&self, animal: usize, senses: &AnimatSenses, ruling: &mut Ruling) {
        let animal = &self.animals[animal];
        animal.mind.wiring.rule(senses.matched | animal.timers.holding(), senses.awake, ruling);
    }

    /// The fifth stage: rewards the layer in control, and returns the reward. If learning is on, that layer learns from
    /// it, and no other layer does. No other animal is touched.
    pub fn judge(
        &mut self,
        animal: usize,
        senses: &AnimatSenses,
        verdict: &Verdict,
        outcome: &ActionOutcome,
    ) -> Option<f32> {
        let animal = &mut self.animals[animal];
        animal.timers.advance(senses.matched, &animal.mind.wiring);
        animal.tally.contradictions += u32::from(verdict.ruling.contradictions != 0);
        animal.running = verdict.ruling.winner;
        animal.random_bits = animal.random.next_u64();

        let winner = verdict.ruling.winner?;
        let (layer, percept) = (&mut animal.mind.layers[winner], senses.percept(winner)?);
        let reward = layer.behaviour.reward(percept, animal.heading, verdict.action, outcome);
        layer.rewards.steps += 1;
        layer.rewards.reward += reward;
        layer.rewards.arrivals += u32::from(layer.behaviour.arrived(percept, outcome));
        if self.learning == Learning::On {
            layer.learn(percept, verdict.action, reward, &mut animal.random);
        }
        Some(reward)
    }
}
