//! What the agent decides, and what it would decide elsewhere. Asking changes no game.

use super::propose::Proposer;
use super::{AGENT, Arena, Workspace};
use crate::sim::math::Point;
use crate::sim::subsumption::{Decision, Fate, Output};
use crate::sim::tank::{Actuator, Proposal, TankLayer, TankSenses, arbitrate, decision};

impl Arena {
    /// What the agent will decide in the next step of one lane. `layers` must be the layers that it has.
    pub fn preview(&mut self, layers: &[TankLayer], lane: usize) -> Decision {
        let mut workspace = Workspace::default();
        let proposals = self.consider(&mut workspace);
        self.decision(layers, &workspace.senses, &proposals, lane)
    }

    fn consider(&mut self, Workspace { senses, activations, .. }: &mut Workspace) -> Vec<Proposal> {
        self.sense(AGENT, senses);
        (0..self.tanks[AGENT].layers.len()).map(|layer| self.propose(AGENT, layer, senses, activations)).collect()
    }

    /// The record of the agent's arbitration in one lane.
    pub fn decision(&self, layers: &[TankLayer], senses: &TankSenses, proposals: &[Proposal], lane: usize) -> Decision {
        let mut record = decision(layers, senses, proposals, lane);
        if !self.ignores_priority(AGENT) {
            return record;
        }
        let kept =
            decision(layers, senses, &self.drop_losers(AGENT, senses, proposals.into(), &mut Default::default()), lane);
        for (layer, left) in record.layers.iter_mut().zip(&kept.layers) {
            for (actuator, output) in layer.outputs.iter_mut().enumerate() {
                if let Output::Proposes(_, fate) = output {
                    let lost = kept.winner(actuator).map_or(Fate::Tied, |(by, _)| Fate::Suppressed { by });
                    *fate = if left.outputs[actuator] == Output::Silent { lost } else { Fate::Won };
                }
            }
        }
        Decision { wires: Vec::new(), arbitration: self.task.arbitration, ..record }
    }

    /// Roughly how many bytes a copy of it takes.
    pub fn approximate_size(&self) -> usize {
        let tanks = self.tanks.iter().map(|tank| size_of_val(tank) + size_of_val(&*tank.weights));
        tanks.sum::<usize>() + size_of_val(&*self.trails) + 128 * self.tanks.len() * self.layouts.len()
    }

    /// For each place, the layer that would steer if the agent stood there as it now faces, with no rule under way.
    /// Where none would turn it, that is the layer that would move it. Every lane must hold the same game.
    pub fn control_map(&self, places: &[Point]) -> Vec<Option<usize>> {
        let (mut arena, mut workspace) = (self.clone(), Workspace::default());
        let mut steerers = vec![None; places.len()];
        for (places, steerers) in places.chunks(self.layouts.len()).zip(steerers.chunks_mut(self.layouts.len())) {
            let agent = &mut arena.tanks[AGENT];
            for (lane, &place) in places.iter().enumerate() {
                agent.place.set(lane, place);
                agent.blocked.set(lane, false);
                agent.layers.iter_mut().filter_map(Proposer::reflexes).for_each(|reflexes| reflexes.reset(lane));
                arena.playing.set(lane, true);
            }
            let proposals = arena.consider(&mut workspace);
            let proposals = arena.drop_losers(AGENT, &workspace.senses, proposals, &mut workspace.activations);
            for actuator in [Actuator::Turn, Actuator::Move] {
                for layer in 0..proposals.len() {
                    let pushed = arbitrate(proposals[..=layer].iter().copied())[actuator].either();
                    for lane in pushed.iter().take_while(|&lane| lane < places.len()) {
                        steerers[lane].get_or_insert(layer);
                    }
                }
            }
        }
        steerers
    }
}
