//! The measures of a game, from which fitness and success are stated.

use serde::{Deserialize, Serialize};

/// A number for each measure: what a game scored, from 0 to 1, or its weight in fitness, or the least for success.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terms {
    /// 1 if the goal was met.
    pub goal: f32,
    /// The share of the waypoints that were reached, or 1 if the goal was met.
    pub arrival: f32,
    /// The share of the steps that were left when the goal was met.
    pub time: f32,
    /// The share of the steps that a destroyed tank lasted, and otherwise 1.
    pub survival: f32,
    /// The share of its health that the tank had left.
    pub health: f32,
    /// The share of their health that the enemies lost.
    pub damage: f32,
    /// The share of the arena's squares that the tank entered.
    pub ground: f32,
    /// The share of the straight line to its flag that the tank had closed when it was nearest. In a race, each flag
    /// counts equally.
    #[serde(skip_serializing_if = "is_zero")]
    pub nearness: f32,
}

/// Leaving a later term out keeps the fingerprints of tasks that do not use it.
fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

impl Terms {
    /// The names of the fields, as scenes and tables spell them.
    pub const NAMES: [&str; 8] = ["goal", "arrival", "time", "survival", "health", "damage", "ground", "nearness"];

    /// The fields, in the order of [`NAMES`](Self::NAMES).
    pub fn values(&self) -> [f32; 8] {
        [self.goal, self.arrival, self.time, self.survival, self.health, self.damage, self.ground, self.nearness]
    }

    /// The weighted mean of these scores, which is a game's fitness.
    pub fn mean(&self, weights: &Self) -> f32 {
        let weighted = self.values().into_iter().zip(weights.values()).map(|(score, weight)| score * weight);
        weighted.sum::<f32>() / weights.values().iter().sum::<f32>()
    }

    /// Whether every score is at least the one in `least`.
    pub fn reach(&self, least: &Self) -> bool {
        self.values().into_iter().zip(least.values()).all(|(score, least)| score >= least)
    }
}
