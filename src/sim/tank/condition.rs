//! The conditions under which a hand-written rule fires, and a check of whether they could ever hold.

use serde::{Deserialize, Serialize};

use super::{Rules, Sense};

/// A test on a tank's senses. Amounts are in a sense's [own unit](Sense::gauge). A sense whose object is absent is
/// neither above nor below any amount.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// It holds in every step.
    #[default]
    Always,
    /// The sense's object is there, such as a wall within the reach of a ray.
    Senses(Sense),
    /// The sense's object is there, and measures more than this.
    Above(Sense, f32),
    /// The sense's object is there, and measures less than this.
    Below(Sense, f32),
    /// All of these hold.
    And(Vec<Self>),
    /// At least one of these holds.
    Or(Vec<Self>),
    /// This does not hold.
    Not(Box<Self>),
}

impl Condition {
    /// It and all the conditions inside it, in reading order.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::And(parts) | Self::Or(parts) => parts.as_slice(),
            Self::Not(part) => std::slice::from_ref(&**part),
            _ => &[],
        };
        std::iter::once(self).chain(inner.iter().flat_map(Self::parts)).collect()
    }

    /// The sense that it tests, unless it only combines other conditions.
    pub fn sense(&self) -> Option<Sense> {
        match *self {
            Self::Senses(sense) | Self::Above(sense, _) | Self::Below(sense, _) => Some(sense),
            _ => None,
        }
    }

    /// Whether some readings would give each of these conditions the truth that is paired with it.
    pub fn is_possible(wanted: &[(&Self, bool)], rules: &Rules) -> bool {
        let anything = |sense: Sense| {
            let (low, high) = sense.gauge(rules).range.into_inner();
            Readings { may_be_absent: sense.presence().is_some(), low, high }
        };
        search(wanted.to_vec(), Sense::ALL.map(anything))
    }
}

/// The range of values that one sense may still have, given the tests so far.
#[derive(Clone, Copy)]
struct Readings {
    may_be_absent: bool,
    low: f32,
    high: f32,
}

impl Readings {
    /// Keeps those that give a test this truth, and says whether any is left.
    fn narrow(&mut self, test: &Condition, truth: bool) -> bool {
        self.may_be_absent &= !truth;
        match (test, truth) {
            (&Condition::Above(_, amount), true) => self.low = self.low.max(amount.next_up()),
            (&Condition::Above(_, amount), false) => self.high = self.high.min(amount),
            (&Condition::Below(_, amount), true) => self.high = self.high.min(amount.next_down()),
            (&Condition::Below(_, amount), false) => self.low = self.low.max(amount),
            (_, true) => {}
            (_, false) => self.low = f32::INFINITY,
        }
        let is_whole = matches!(test.sense(), Some(Sense::Health | Sense::Clock));
        self.may_be_absent || (if is_whole { self.low.ceil() } else { self.low }) <= self.high
    }
}

fn search(mut wanted: Vec<(&Condition, bool)>, mut readings: [Readings; Sense::COUNT]) -> bool {
    use Condition::*;
    while let Some((condition, truth)) = wanted.pop() {
        match (condition, truth) {
            (Always, true) => {}
            (Always, false) => return false,
            (Not(part), _) => wanted.push((part, !truth)),
            (And(parts), true) | (Or(parts), false) => wanted.extend(parts.iter().map(|part| (part, truth))),
            (And(parts), false) | (Or(parts), true) => {
                return parts.iter().any(|part| search([&wanted[..], &[(part, truth)]].concat(), readings));
            }
            (Senses(sense) | Above(sense, _) | Below(sense, _), _) => {
                if !readings[*sense as usize].narrow(condition, truth) {
                    return false;
                }
            }
        }
    }
    true
}
