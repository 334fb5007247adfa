//! What a layer knows, in words: "food to the left, not adjacent → turn left; expects 0.8, accurate".

use super::{Action, AnimatLayer, Behaviour, InputCode, Percept};
use crate::sim::learners::{RuleSummary, TernaryCondition};
use crate::sim::subsumption::list;

impl Behaviour {
    /// The name of each bit that its learner is told.
    pub fn senses(&self) -> Vec<String> {
        let name = |&sense: &&str| match sense {
            "adjacent" if self.keep > 2 => format!("within {} cells", self.keep - 1),
            _ => sense.into(),
        };
        self.reads.senses().iter().map(name).collect()
    }

    /// The situations that a condition matches.
    pub fn describe(&self, when: TernaryCondition) -> String {
        let senses = self.senses();
        let which = |wanted, bits: std::ops::Range<usize>| -> Vec<&str> {
            bits.filter(|&bit| when.requires(bit) == Some(wanted)).map(|bit| senses[bit].as_str()).collect()
        };
        let [on, off] = [true, false].map(|wanted| which(wanted, 0..senses.len()));
        match self.reads {
            InputCode::Bearing => {
                let centred = which(false, 0..2).len() == 2 && !on.contains(&"underfoot");
                // Leave out what the other words imply.
                let implied = |sense: &str| match sense {
                    _ if on.contains(&"underfoot") => true,
                    "to the left" | "to the right" => centred || !which(true, 0..2).is_empty(),
                    "off course" => centred,
                    "behind" => centred || off.contains(&"off course"),
                    "underfoot" => centred || !on.is_empty(),
                    _ => false,
                };
                let denied = off.iter().filter(|sense| !implied(sense)).map(|sense| format!("not {sense}"));
                let stated = centred.then_some("ahead").into_iter().chain(on.iter().copied()).map(String::from);
                let clauses: Vec<_> = stated.chain(denied).collect();
                let place = if clauses.is_empty() { "anywhere".into() } else { clauses.join(", ") };
                format!("{} {place}", self.attends.words())
            }
            InputCode::Neighbours(_) if on.len() + off.len() > 0 => {
                let side = |state, wanted| {
                    Some(which(wanted, 0..6)).filter(|it| !it.is_empty()).map(|it| format!("{state} {}", list(&it)))
                };
                let trap = when.requires(6).map(|trap| if trap { "trap ahead" } else { "no trap ahead" }.into());
                [side("blocked", true), side("clear", false), trap].into_iter().flatten().collect::<Vec<_>>().join("; ")
            }
            _ => "always".into(),
        }
    }

    fn sentence(&self, summary: RuleSummary) -> String {
        let (when, action) = (self.describe(summary.when), Action::ALL[summary.action].name());
        format!("{when} → {action}; {}", summary.prediction_in_words())
    }
}

impl AnimatLayer {
    /// The payoff that it expects of each action for this percept, from 0 to 1, where it has an estimate.
    pub fn values(&self, percept: Percept) -> [(Action, Option<f32>); 6] {
        let values = self.learner().map(|learner| learner.values(percept.input.into()));
        Action::ALL.map(|action| (action, values.and_then(|values| values.get(action as usize))))
    }

    /// The classifiers behind its choice for this percept, as sentences, the weightiest first. A network has none.
    pub fn reasons(&self, percept: Percept) -> Vec<String> {
        let Some(learner) = self.learner() else { return Vec::new() };
        let (input, best) = (percept.input.into(), learner.best(percept.input.into()));
        let rule_summaries =
            learner.rule_summaries().into_iter().filter(|it| it.when.matches(input) && Some(it.action) == best);
        rule_summaries.map(|summary| self.behaviour.sentence(summary)).collect()
    }

    /// A sentence on what it does in each situation that can occur, from its strongest classifier there or else from
    /// the action's value.
    pub fn knowledge(&self) -> Vec<String> {
        let Some(learner) = self.learner() else { return Vec::new() };
        let (rule_summaries, code) = (learner.rule_summaries(), self.behaviour.reads);
        let mut sentences = Vec::new();
        for input in code.situations().map(u64::from) {
            let Some((action, prediction)) = learner.values(input).best() else { continue };
            let rule = rule_summaries.iter().find(|it| it.action == action && it.when.matches(input)).copied();
            let when = TernaryCondition::exactly(input, code.senses().len());
            let by_value = RuleSummary { when, action, prediction, accurate: None, weight: 0.0 };
            let sentence = self.behaviour.sentence(rule.unwrap_or(by_value));
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
        sentences
    }
}
