//! One tank's state in every lane.

use serde::{Deserialize, Serialize};

use super::propose::{NetworkLayer, Proposer};
use super::reflexes::Reflexes;
use super::script::ScriptState;
use super::shells::{IN_FLIGHT, Shell};
use crate::sim::math::{LaneSet, Lanes, Point, PointLanes};
use crate::sim::tank::{Pose, Sense, TankLayer};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tank {
    pub place: PointLanes,
    pub heading: PointLanes,
    pub health: Lanes<u32>,
    pub alive: LaneSet,
    /// The step from which a collision costs health again.
    pub vulnerable_at: Lanes,
    /// The lanes in which its last move was blocked.
    pub blocked: LaneSet,
    pub reload: f32,
    /// The step from which it can fire again.
    pub loaded_at: Lanes,
    pub shells: [Shell; IN_FLIGHT],

    pub waypoint: PointLanes,
    pub has_waypoint: LaneSet,
    pub reached: Lanes<u32>,
    /// The square of its distance from its waypoint: when it set out for it, and the least since.
    pub first_gap: Lanes,
    pub least_gap: Lanes,

    pub scripted: bool,
    pub script: ScriptState,
    pub layers: Vec<Proposer>,
    pub weights: Vec<Lanes>,
    /// How many weights the learning layers above each layer have, and last how many they all have.
    pub learning_above: Vec<usize>,
    pub reads: [bool; Sense::COUNT],
    /// The state of the generator behind [`Sense::Chance`].
    pub random_state: Lanes<u32>,
}

impl Tank {
    /// A tank with no `layers` at all follows a script.
    pub fn new(layers: Option<&[TankLayer]>, reload: u32) -> Self {
        let mut tank = Self { reload: reload as f32, scripted: layers.is_none(), ..Self::default() };
        let layers = layers.unwrap_or_default();
        // Frozen weights come last, so that those which training loads lie together.
        let learning = layers.iter().filter(|layer| layer.learns()).map(|layer| layer.shape().weights()).sum();
        let mut next = [0, learning];
        tank.weights = vec![Lanes::default(); layers.iter().map(|layer| layer.shape().weights()).sum()];
        for (index, layer) in layers.iter().enumerate() {
            tank.learning_above.push(next[0]);
            let first = &mut next[usize::from(layer.frozen)];
            tank.layers.push(if layer.is_hand_written() {
                layer.senses.iter().filter_map(|sense| sense.presence()).for_each(|it| tank.reads[it as usize] = true);
                Proposer::Reflexes(Reflexes::new(layers, index))
            } else {
                Proposer::Network(NetworkLayer::new(layer, *first))
            });
            for (lanes, &weight) in tank.weights[*first..].iter_mut().zip(&layer.weights) {
                *lanes = Lanes::all(weight);
            }
            *first += layer.shape().weights();
            layer.senses.iter().for_each(|&sense| tank.reads[sense as usize] = true);
        }
        tank.learning_above.push(learning);
        tank
    }

    pub fn rewire(&mut self, layers: &[TankLayer]) {
        let Self { layers: mut proposers, weights, learning_above, reads, .. } = Self::new(Some(layers), 0);
        for new in proposers.iter_mut().filter_map(Proposer::reflexes) {
            self.layers.iter_mut().filter_map(Proposer::reflexes).for_each(|old| new.carry_on_from(old));
        }
        (self.layers, self.weights, self.learning_above, self.reads) = (proposers, weights, learning_above, reads);
    }

    pub fn reset(&mut self, lane: usize, pose: Pose, waypoint: Option<Point>, health: u32) {
        self.place.set(lane, pose.place);
        self.heading.set(lane, pose.heading);
        self.health[lane] = health;
        self.alive.set(lane, true);
        (self.vulnerable_at[lane], self.loaded_at[lane], self.reached[lane]) = (0.0, 0.0, 0);
        self.blocked.set(lane, false);
        self.head_for(lane, waypoint);
        self.layers.iter_mut().filter_map(Proposer::reflexes).for_each(|reflexes| reflexes.reset(lane));
        for shell in &mut self.shells {
            shell.flying.set(lane, false);
        }
    }

    pub fn head_for(&mut self, lane: usize, waypoint: Option<Point>) {
        self.waypoint.set(lane, waypoint.unwrap_or_default());
        self.has_waypoint.set(lane, waypoint.is_some());
        self.first_gap[lane] = (self.waypoint.get(lane) - self.place.get(lane)).squared();
        self.least_gap[lane] = self.first_gap[lane];
    }

    /// Takes a point of health in each of `lanes`, and returns those in which none is left.
    #[inline(always)]
    pub fn hurt(&mut self, lanes: LaneSet) -> LaneSet {
        let mut destroyed = LaneSet::NONE;
        for lane in lanes.iter() {
            self.health[lane] = self.health[lane].saturating_sub(1);
            destroyed.set(lane, self.health[lane] == 0);
        }
        destroyed
    }

    #[inline(always)]
    pub fn reads(&self, sense: Sense) -> bool {
        self.reads[sense as usize]
    }

    #[inline(always)]
    pub fn reads_any(&self, [a, b, c]: [Sense; 3]) -> bool {
        self.reads(a) | self.reads(b) | self.reads(c)
    }
}
