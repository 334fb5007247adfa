//! Arbitration by a vote or by the strongest output. Both ignore the order of the layers, and inhibit wires.

use fearless_simd::{Simd, dispatch};

use super::propose::Proposer;
use super::{AGENT, Arena};
use crate::sim::math::{LaneSet, Lanes, Mask, Operand};
use crate::sim::network::Activations;
use crate::sim::subsumption::Arbitration;
use crate::sim::tank::proposal::Push;
use crate::sim::tank::{Actuator, Proposal, TankSenses};

impl Arena {
    #[inline(always)]
    pub(super) fn ignores_priority(&self, tank: usize) -> bool {
        tank == AGENT && !self.task.arbitration.is_priority()
    }

    /// Removes the requests that lose a vote, or lose to a stronger output. Those that are left agree, so
    /// [`arbitrate`](crate::sim::tank::arbitrate) may then pick among them. Under priority it changes nothing.
    #[inline(never)]
    pub fn drop_losers(
        &self,
        tank: usize,
        senses: &TankSenses,
        mut proposals: Vec<Proposal>,
        activations: &mut Activations,
    ) -> Vec<Proposal> {
        if self.ignores_priority(tank) {
            proposals.iter_mut().for_each(|proposal| proposal.inhibition = Default::default());
            dispatch!(self.vectors.0, simd => match self.task.arbitration {
                Arbitration::Vote => keep_majority(simd, &mut proposals),
                _ => self.keep_strongest(simd, senses, &mut proposals, activations),
            });
        }
        proposals
    }

    #[inline(always)]
    fn keep_strongest<S: Simd>(
        &self,
        simd: S,
        senses: &TankSenses,
        proposals: &mut [Proposal],
        activations: &mut Activations,
    ) {
        let (agent, mut best) = (&self.tanks[AGENT], [0.0.wide(simd); Actuator::ALL.len()]);
        for (layer, proposer) in agent.layers.iter().enumerate() {
            let strengths = match proposer {
                Proposer::Network(network) => network.strengths(simd, &agent.weights, senses, activations),
                Proposer::Reflexes(_) => [Lanes::all(1.0); Actuator::ALL.len()],
            };
            for actuator in Actuator::ALL {
                let (best, strength) = (&mut best[actuator as usize], (&strengths[actuator as usize]).wide(simd));
                let leads = Mask::of(simd, proposals[layer][actuator].either()) & strength.above(*best);
                *best = leads.pick(strength, *best);
                for (index, proposal) in proposals[..=layer].iter_mut().enumerate() {
                    let kept: LaneSet = if index == layer { leads.lanes() } else { !leads.lanes() };
                    proposal[actuator] = proposal[actuator].within(kept);
                }
            }
        }
    }
}

#[inline(always)]
fn keep_majority<S: Simd>(simd: S, proposals: &mut [Proposal]) {
    for actuator in Actuator::ALL {
        let mut lead = 0.0.wide(simd);
        for proposal in &*proposals {
            let Push { positive, negative } = proposal[actuator];
            lead = lead + Mask::of(simd, positive).pick(1.0, 0.0) - Mask::of(simd, negative).pick(1.0, 0.0);
        }
        for proposal in &mut *proposals {
            proposal[actuator].positive &= lead.above(0.0).lanes();
            proposal[actuator].negative &= lead.below(0.0).lanes();
        }
    }
}
