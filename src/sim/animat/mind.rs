//! The brain of one animat.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::AnimatLayer;
use super::rules::{Rule, RuleError, Wiring};

/// An animat has at most this many layers.
pub const MAX_LAYERS: usize = 12;

/// How one animat decides: its layers with what they have learned, and the rules by which they overrule each other. A
/// brain file holds one for each species.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Unwired", into = "Unwired")]
pub struct Mind {
    pub(super) layers: Vec<AnimatLayer>,
    pub(super) wiring: Arc<Wiring>,
}

/// A mind as it is sent: its layers, and its rules before they are compiled.
#[derive(Serialize, Deserialize)]
struct Unwired(Vec<AnimatLayer>, Vec<Rule>);

impl From<Mind> for Unwired {
    fn from(mind: Mind) -> Self {
        Self(mind.layers, mind.wiring.rules().into())
    }
}

impl From<Unwired> for Mind {
    fn from(Unwired(layers, rules): Unwired) -> Self {
        Self::new(layers).wired(rules)
    }
}

impl Mind {
    /// Layers in a fixed order, with no rules.
    ///
    /// # Panics
    /// With more than [`MAX_LAYERS`].
    pub fn new(layers: Vec<AnimatLayer>) -> Self {
        assert!(layers.len() <= MAX_LAYERS);
        Self { layers, wiring: Arc::default() }
    }

    /// Replaces its rules, or says what is wrong with the first that cannot be used.
    pub fn with_rules(self, rules: Vec<Rule>) -> Result<Self, RuleError> {
        let mind = self.wired(rules);
        mind.wiring.mistakes().first().cloned().map_or(Ok(mind), Err)
    }

    /// As [`with_rules`](Self::with_rules), but a rule that cannot be used is kept, and never holds.
    pub fn wired(self, rules: Vec<Rule>) -> Self {
        let behaviours: Vec<_> = self.layers.iter().map(|layer| &*layer.behaviour).collect();
        Self { wiring: Wiring::new(rules, &behaviours).into(), ..self }
    }

    /// A mind that decides as this one does with learning off, and faster.
    pub fn frozen(&self) -> Self {
        let layers = self.layers.iter().map(|layer| AnimatLayer { policy: layer.policy.frozen(), ..layer.clone() });
        Self { layers: layers.collect(), wiring: self.wiring.clone() }
    }

    /// Its layers, from the top down.
    pub fn layers(&self) -> &[AnimatLayer] {
        &self.layers
    }

    /// Its layers, to be trained or muted. Rules know them by number, so their order must stay.
    pub fn layers_mut(&mut self) -> &mut [AnimatLayer] {
        &mut self.layers
    }

    /// Its rules, and the connections that they make.
    pub fn wiring(&self) -> &Wiring {
        &self.wiring
    }
}
