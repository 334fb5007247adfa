//! The learning curve of a tank's run.

use serde::{Deserialize, Serialize};

use crate::sim::tank::TankLayer;

/// How a run stood after some number of games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Moment")]
pub struct CurvePoint {
    /// How many games had been played.
    pub games: u64,
    /// The number of the stage that was under way.
    pub stage: usize,
    /// The champion's training fitness.
    pub best: f32,
    /// The mean fitness of the candidates since the point before.
    pub mean: f32,
    /// The standard deviation of those candidates' fitness.
    pub deviation: f32,
    /// The champion's fitness on the stage's task in games that training never saw, once it has been probed.
    pub fresh: Option<f32>,
    /// The champion's weights, layer by layer.
    pub weights: Vec<Vec<f32>>,
}

impl CurvePoint {
    /// Rebuilds the champion of this point, by putting its weights into the run's layers.
    pub fn champion(&self, layers: &[TankLayer]) -> Vec<TankLayer> {
        let with_weights =
            |(layer, weights): (&TankLayer, &Vec<f32>)| TankLayer { weights: weights.clone(), ..layer.clone() };
        layers.iter().zip(&self.weights).map(with_weights).collect()
    }
}
