//! XCS's settings, with defaults from the size of the task.

use super::ClassifierStatistics;
use crate::sim::learners::{Dimensions, LearnerSettings};

/// α: how far accuracy drops as soon as error passes the tolerance.
const FALL_OFF: f32 = 0.1;
/// θsub: the experience that a rule needs before it absorbs others.
const SUBSUMING_EXPERIENCE: u32 = 20;

/// The values in force. Each is described in [`LearnerSettings`].
#[derive(Clone, Copy, Debug)]
pub struct Parameters {
    pub rules: u32,
    pub learning_rate: f32,
    pub discount: f32,
    pub dont_care: f32,
    pub tolerance: f32,
    pub breeding_period: u32,
    pub crossover: f32,
    pub mutation: f32,
    pub tournament: f32,
    pub parent_subsumption: bool,
    pub set_subsumption: bool,
    pub gradient: bool,
}

impl Parameters {
    pub fn new(task: Dimensions, settings: &mut LearnerSettings) -> Self {
        let (inputs, chained) = (task.inputs as u32, task.is_multi_step());
        let discount = settings.discount.take().unwrap_or(task.discount());
        // The payoffs of the farthest situations must still be told apart.
        let least_payoff = libm::powf(discount, task.depth as f32 - 1.0);
        // An over-general rule spoils every prediction upstream of it, so chains get room for specific rules.
        let rules = match chained {
            true => (20 * task.niches()).max(800),
            false => (task.actions as u32 * inputs * (30 + inputs)).min(40 + 6 * task.niches()),
        };
        let dont_care = if chained { 0.2 } else { (1.0 - 12.0 / inputs as f32).max(0.5) };
        Self {
            rules: settings.rules.take().unwrap_or(rules),
            learning_rate: settings.learning_rate.take().unwrap_or(0.2),
            discount,
            dont_care: settings.dont_care.take().unwrap_or(dont_care),
            tolerance: settings.tolerance.take().unwrap_or((least_payoff / 50.0).clamp(1e-6, 0.01)),
            breeding_period: settings.breeding_period.take().unwrap_or(if chained { 200 } else { 25 }),
            crossover: settings.crossover.take().unwrap_or(0.8),
            mutation: settings.mutation.take().unwrap_or(if chained { 0.01 } else { 0.04 }),
            tournament: settings.tournament.take().unwrap_or(0.4),
            parent_subsumption: settings.parent_subsumption.take().unwrap_or(true),
            set_subsumption: settings.set_subsumption.take().unwrap_or(false),
            gradient: settings.gradient.take().unwrap_or(chained),
        }
    }

    /// κ with ν = 5, summed over the rule's copies.
    pub fn accuracy(&self, record: &ClassifierStatistics) -> f32 {
        let ratio = self.tolerance / record.error.max(self.tolerance);
        let fall_off = if record.error < self.tolerance { 1.0 } else { FALL_OFF };
        fall_off * (ratio * ratio) * (ratio * ratio) * ratio * record.numerosity as f32
    }

    pub fn can_subsume(&self, record: &ClassifierStatistics) -> bool {
        record.experience > SUBSUMING_EXPERIENCE && record.error < self.tolerance
    }
}
