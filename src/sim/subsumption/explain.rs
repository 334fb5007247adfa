//! A decision in plain words.

use super::{Arbitration, Decision, Fate, Output, YOU};

impl Decision {
    /// One sentence on why the agent acted: "avoid overrules seek on turn."
    pub fn explain(&self) -> String {
        let clauses: Vec<_> = match self.arbitration {
            Arbitration::Vote => (0..self.actuators.len()).filter_map(|actuator| self.tally(actuator)).collect(),
            _ => (0..self.layers.len()).filter_map(|layer| self.clause(layer)).collect(),
        };
        if clauses.is_empty() { "No layer proposes anything.".into() } else { clauses.join("; ") + "." }
    }

    fn tally(&self, actuator: usize) -> Option<String> {
        let voters = |has_won: bool| -> Vec<_> {
            let is_on_side = |output| matches!(output, Output::Proposes(_, fate) if (fate == Fate::Won) == has_won);
            self.layers.iter().filter(|layer| is_on_side(layer.outputs[actuator])).map(|layer| &layer.name).collect()
        };
        let (winners, losers, name) = (voters(true), voters(false), self.actuators[actuator].label());
        match (self.winner(actuator), losers.is_empty()) {
            (None, true) => None,
            (None, false) => Some(format!("{} cancel out on {name}", list(&losers))),
            (Some((_, action)), true) => Some(format!("every vote on {name} is for {action}")),
            (Some(_), false) => Some(format!("{} outvote {} on {name}", list(&winners), list(&losers))),
        }
    }

    fn clause(&self, layer: usize) -> Option<String> {
        let name = &self.layers[layer].name;
        let (mut losers, mut contested, mut uncontested) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &actuator) in self.actuators.iter().enumerate() {
            let overruled: Vec<_> = self.overruled_by(layer, index).collect();
            if !overruled.is_empty() {
                contested.push(actuator.label());
                losers.extend(overruled);
            } else if let Output::Proposes(action, Fate::Won) = self.layers[layer].outputs[index] {
                uncontested.push(action);
            }
        }
        losers.sort_unstable();
        losers.dedup();
        let losers: Vec<_> = losers.iter().map(|&loser| self.layers[loser].name.as_str()).collect();
        let [says, overrules, is_stronger] = if name == YOU {
            ["say", "overrule", "are stronger than"]
        } else {
            ["says", "overrules", "is stronger than"]
        };
        let beats = if self.arbitration.is_priority() { overrules } else { is_stronger };
        match (losers.is_empty(), uncontested.is_empty()) {
            (true, true) => None,
            (true, false) => Some(format!("{name} {says} {}, unopposed", list(&uncontested))),
            (false, _) if self.actuators.len() == 1 => Some(format!("{name} {beats} {}", list(&losers))),
            (false, _) => Some(format!("{name} {beats} {} on {}", list(&losers), list(&contested))),
        }
    }

    fn overruled_by(&self, layer: usize, actuator: usize) -> impl Iterator<Item = usize> {
        (0..self.layers.len()).filter(move |&other| {
            matches!(
                self.layers[other].outputs[actuator],
                Output::Proposes(_, Fate::Suppressed { by } | Fate::Inhibited { by }) if by == layer
            )
        })
    }
}

/// Joins words as prose does: "a", "a and b", "a, b and c".
pub fn list(words: &[impl AsRef<str>]) -> String {
    let words: Vec<_> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::subsumption::{AnyActuator, LayerRecord};
    use crate::sim::tank::Actuator;

    fn decision(layers: &[(&str, [Output; 2])]) -> Decision {
        let record = |(name, outputs): &(&str, [Output; 2])| LayerRecord {
            name: name.to_string(),
            outputs: outputs.to_vec(),
            ..Default::default()
        };
        let actuators = [Actuator::Move, Actuator::Turn].map(AnyActuator::Tank).into();
        Decision { actuators, layers: layers.iter().map(record).collect(), ..Default::default() }
    }

    #[test]
    fn two_layers_can_share_control() {
        let decision = decision(&[
            ("avoid", [Output::Silent, Output::Proposes("left", Fate::Won)]),
            ("seek", [Output::Proposes("ahead", Fate::Won), Output::Proposes("right", Fate::Suppressed { by: 0 })]),
        ]);
        assert_eq!(decision.explain(), "avoid overrules seek on turn; seek says ahead, unopposed.");
        assert_eq!((decision.winner(0), decision.in_control()), (Some((1, "ahead")), Some(0)));
    }

    #[test]
    fn the_keyboard_is_spoken_to() {
        let decision = decision(&[(YOU, [Output::Proposes("ahead", Fate::Won), Output::Silent])]);
        assert_eq!(decision.explain(), "you say ahead, unopposed.");
    }

    #[test]
    fn silence_is_explained_too() {
        let decision = decision(&[("seek", [Output::Silent, Output::Unwired])]);
        assert_eq!((decision.explain().as_str(), decision.in_control()), ("No layer proposes anything.", None));
    }
}
