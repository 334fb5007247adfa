//! The learning curve.

use serde::{Deserialize, Serialize};

use crate::sim::tank::TankLayer;

/// One point of the curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Moment")]
pub struct CurvePoint {
    /// Games played so far.
    pub games: u64,
    pub stage: usize,
    /// The champion's training fitness.
    pub best: f32,
    /// Of the candidates since the moment before.
    pub mean: f32,
    pub deviation: f32,
    /// The champion's fitness on the stage's task in games that training never saw, once it has been probed.
    pub fresh: Option<f32>,
    /// The champion's weights, layer by layer.
    pub weights: Vec<Vec<f32>>,
}

impl CurvePoint {
    /// The champion of this moment, given the run's layers.
    pub fn champion(&self, layers: &[TankLayer]) -> Vec<TankLayer> {
        let with_weights =
            |(layer, weights): (&TankLayer, &Vec<f32>)| TankLayer { weights: weights.clone(), ..layer.clone() };
        layers.iter().zip(&self.weights).map(with_weights).collect()
    }
}
