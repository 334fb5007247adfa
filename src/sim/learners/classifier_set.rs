//! A set of classifiers, with an index that matches 64 of them at a time.

use serde::{Deserialize, Serialize};

use super::{ActionIndex, Dimensions, Input, TernaryCondition};

/// Inputs are looked up this many at a time. More makes matching faster and changes slower.
const GROUP: usize = 3;
const PATTERNS: usize = 1 << GROUP;
const BLOCK: usize = u64::BITS as usize;

/// A rule that says "in this situation, take that action", and the learner's statistics on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rule", deny_unknown_fields)]
pub struct Classifier<R> {
    pub when: TernaryCondition,
    pub action: ActionIndex,
    pub record: R,
}

impl<R> Classifier<R> {
    /// Says why a loaded rule cannot be used, given whether its record is sound.
    pub fn check(&self, task: Dimensions, sound: bool) -> Result<(), String> {
        let problem = if self.when.width() != task.inputs {
            format!("should have {} symbols", task.inputs)
        } else if self.action >= task.actions {
            format!("should have an action below {}", task.actions)
        } else if !sound {
            "has a number out of range".into()
        } else {
            return Ok(());
        };
        Err(format!("the rule for {:?} {problem}", String::from(self.when)))
    }
}

#[derive(Clone, Debug)]
pub struct ClassifierSet<R> {
    rules: Vec<Classifier<R>>,
    /// For each block of 64 rules: a row that marks each action's rules, and then, for each group of inputs, a row
    /// that marks the rules which accept each pattern.
    index: Vec<[u64; PATTERNS]>,
    rows: usize,
}

impl<R> ClassifierSet<R> {
    pub fn new(task: Dimensions) -> Self {
        Self { rules: Vec::new(), index: Vec::new(), rows: 1 + task.inputs.div_ceil(GROUP) }
    }

    pub fn record_mut(&mut self, place: usize) -> &mut R {
        &mut self.rules[place].record
    }

    pub fn push(&mut self, rule: Classifier<R>) {
        if self.len().is_multiple_of(BLOCK) {
            self.index.resize(self.index.len() + self.rows, [0; PATTERNS]);
        }
        self.rules.push(rule);
        self.mark(self.len() - 1);
    }

    /// Removes a rule, and moves the last into its place.
    pub fn swap_remove(&mut self, place: usize) -> Classifier<R> {
        let rule = self.rules.swap_remove(place);
        let end = self.len();
        if place < end {
            self.mark(place);
        }
        // One row that accepts nothing is enough to keep the vacant place from matching.
        for row in &mut self.index[end / BLOCK * self.rows..][..2] {
            row.iter_mut().for_each(|marks| *marks &= !(1 << (end % BLOCK)));
        }
        self.index.truncate(end.div_ceil(BLOCK) * self.rows);
        rule
    }

    /// Exchanges all the rules for one action.
    pub fn swap(&mut self, other: &mut Self, action: ActionIndex) {
        let (mine, theirs) = (self.take(action), other.take(action));
        theirs.into_iter().for_each(|rule| self.push(rule));
        mine.into_iter().for_each(|rule| other.push(rule));
    }

    fn take(&mut self, action: ActionIndex) -> Vec<Classifier<R>> {
        let places: Vec<_> = (0..self.len()).rev().filter(|&place| self[place].action == action).collect();
        places.into_iter().map(|place| self.swap_remove(place)).collect()
    }

    fn mark(&mut self, place: usize) {
        let Classifier { when, action, .. } = self.rules[place];
        let bit = 1 << (place % BLOCK);
        let write = |row: &mut [u64; PATTERNS], care: Input, bits: Input| {
            let accepts = &ACCEPTS[care as usize % PATTERNS][bits as usize % PATTERNS];
            row.iter_mut().zip(accepts).for_each(|(marks, accepts)| *marks = *marks & !bit | accepts & bit);
        };
        let block = &mut self.index[place / BLOCK * self.rows..][..self.rows];
        write(&mut block[0], Input::MAX, action as Input);
        for (group, row) in block[1..].iter_mut().enumerate() {
            write(row, when.care >> (group * GROUP), when.bits >> (group * GROUP));
        }
    }

    /// For each block: its first place, its rules that match, and its rules for each action.
    fn blocks(&self, input: Input) -> impl Iterator<Item = (usize, u64, &[u64; PATTERNS])> {
        (0..self.len().div_ceil(BLOCK)).map(move |number| {
            let block = &self.index[number * self.rows..][..self.rows];
            let accept = |(matching, input): (u64, Input), row: &[u64; PATTERNS]| {
                (matching & row[input as usize % PATTERNS], input >> GROUP)
            };
            (number * BLOCK, block[1..].iter().fold((u64::MAX, input), accept).0, &block[0])
        })
    }

    /// The match set: the places of the rules that match.
    pub fn matching(&self, input: Input) -> impl Iterator<Item = usize> {
        self.blocks(input).flat_map(|(first, matching, _)| places(first, matching))
    }

    /// The places of the rules that match and have this action.
    pub fn advocates(&self, input: Input, action: ActionIndex) -> impl Iterator<Item = usize> {
        self.blocks(input).flat_map(move |(first, matching, actions)| places(first, matching & actions[action]))
    }

    /// Fills `set` with the advocates of an action, and says of every action whether it has any.
    pub fn gather(&self, input: Input, action: ActionIndex, set: &mut Vec<usize>) -> [bool; PATTERNS] {
        set.clear();
        let mut advocated = [0; PATTERNS];
        for (first, matching, actions) in self.blocks(input) {
            advocated.iter_mut().zip(actions).for_each(|(any, marks)| *any |= matching & marks);
            places(first, matching & actions[action]).for_each(|place| set.push(place));
        }
        advocated.map(|any| any != 0)
    }
}

impl<R> std::ops::Deref for ClassifierSet<R> {
    type Target = [Classifier<R>];

    fn deref(&self) -> &[Classifier<R>] {
        &self.rules
    }
}

fn places(first: usize, mut marks: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (marks != 0).then(|| first + marks.trailing_zeros() as usize);
        marks &= marks.wrapping_sub(1);
        place
    })
}

/// By a group's tested inputs, their bits, and a pattern: all ones if the pattern is accepted.
static ACCEPTS: [[[u64; PATTERNS]; PATTERNS]; PATTERNS] = {
    assert!(super::MAX_ACTIONS <= PATTERNS, "actions are indexed as one more group");
    let mut table = [[[0; PATTERNS]; PATTERNS]; PATTERNS];
    let mut entry = 0;
    while entry < PATTERNS * PATTERNS {
        let (care, pattern) = (entry / PATTERNS, entry % PATTERNS);
        table[care][pattern & care][pattern] = u64::MAX;
        entry += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sim::math::Seed;

    #[test]
    fn the_index_agrees_with_testing_each_rule_as_rules_come_and_go() {
        let random = &mut Seed(1).stream();
        let mut rules = ClassifierSet::new(Dimensions::single_step(11, 5));
        for step in 0..2000 {
            if rules.is_empty() || random.random_bool(if step < 1000 { 0.6 } else { 0.35 }) {
                let when = TernaryCondition::covering(random.random(), 11, 0.8, random);
                rules.push(Classifier { when, action: random.random_range(0..5), record: () });
            } else {
                rules.swap_remove(random.random_range(0..rules.len()));
            }
            let input = random.random_range(0..1 << 11);
            let matching = (0..rules.len()).filter(|&place| rules[place].when.matches(input));
            assert!(rules.matching(input).eq(matching.clone()));
            assert!(rules.advocates(input, 3).eq(matching.filter(|&place| rules[place].action == 3)));
        }
    }
}
