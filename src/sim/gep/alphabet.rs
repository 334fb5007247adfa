//! The symbols that genes are written in, and the places where each fits.

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::sim::animat::rules::{Function, Symbol};
use crate::sim::animat::{Behaviour, Mind, Object, SENSORS};
use crate::sim::math::Random;

/// A symbol's number: the functions, and then the objects, sensors and behaviours, each led by its don't-care.
pub(super) type Codon = u8;

pub(super) const DONT_CARES: [&str; 4] = ["any", "any-object", "any-sensor", "any-behaviour"];

const OBJECTS: Codon = Function::ALL.len() as Codon;
const FIRST_SENSOR: Codon = OBJECTS + 1 + Object::ALL.len() as Codon;
const BEHAVIOURS: Codon = FIRST_SENSOR + 1 + SENSORS as Codon;

/// How a gene is read when a symbol has the wrong type for its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// A symbol that does not fit its place is read as one that does, so every gene is a rule.
    #[default]
    Typed,
    /// As in the paper: a symbol is what it is, and a gene is no rule until all of them fit.
    Untyped,
}

/// What a place in a rule needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolType {
    /// A whole rule, which starts with IFMATCH or IFOBJECT.
    Rule,
    /// The "then" part of a rule: an INHIBIT or a SUPPRESS, or several joined.
    Consequent,
    /// Something to sense, such as `hunter`.
    Object,
    /// A sensor, from `sensor1` to `sensor14`.
    Sensor,
    /// The name of a layer.
    Behaviour,
}

impl SymbolType {
    pub(super) fn functions(self) -> &'static [Function] {
        match self {
            Self::Rule => &[Function::IfMatch, Function::IfObject],
            Self::Consequent => &[Function::Inhibit, Function::Suppress, Function::And, Function::Or],
            _ => &[Function::And, Function::Or, Function::Not],
        }
    }

    /// What a function that stands here needs of one of its arguments.
    pub(super) fn of_argument(self, function: Function, argument: usize) -> Self {
        match function {
            Function::IfMatch => [Self::Object, Self::Sensor, Self::Behaviour, Self::Consequent][argument],
            Function::IfObject => [Self::Object, Self::Consequent][argument],
            Function::Inhibit | Function::Suppress => Self::Behaviour,
            Function::And | Function::Or | Function::Not => self,
        }
    }
}

/// The functions and terminals of one species' genes, and how those genes are read.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// The behaviours that genes can name.
    pub behaviours: Vec<Arc<Behaviour>>,
    /// The number of the behaviour that every mind has as its lowest layer.
    pub floor: usize,
    /// How many symbols at the start of a gene may be functions. IFMATCH needs 5.
    pub head: usize,
    /// How a symbol of the wrong type is read.
    pub mode: Mode,
}

pub(super) fn function(codon: Codon) -> Option<Function> {
    Function::ALL.get(usize::from(codon)).copied()
}

impl Alphabet {
    /// How many symbols a gene has: the head, and a tail that is long enough for a head full of IFMATCH.
    pub fn gene_length(&self) -> usize {
        self.head * Function::IfMatch.arity() + 1
    }

    /// For each layer of a mind that was made from these behaviours, its place among them.
    pub fn places(&self, mind: &Mind) -> Vec<usize> {
        let place = |name: &String| self.behaviours.iter().position(|behaviour| behaviour.name == *name);
        mind.layers().iter().filter_map(|layer| place(&layer.behaviour.name)).collect()
    }

    /// The words that fit a place, the don't-care first.
    pub(super) fn words(&self, role: SymbolType) -> Range<Codon> {
        match role {
            SymbolType::Rule | SymbolType::Consequent => 0..0,
            SymbolType::Object => OBJECTS..FIRST_SENSOR,
            SymbolType::Sensor => FIRST_SENSOR..BEHAVIOURS,
            SymbolType::Behaviour => BEHAVIOURS..BEHAVIOURS + 1 + self.behaviours.len() as Codon,
        }
    }

    pub(super) fn fits(&self, codon: Codon, role: SymbolType) -> bool {
        function(codon).map_or(self.words(role).contains(&codon), |function| role.functions().contains(&function))
    }

    /// The place among the behaviours of the one that a codon names.
    pub(super) fn behaviour(&self, codon: Codon) -> Option<usize> {
        codon.checked_sub(BEHAVIOURS + 1).map(usize::from)
    }

    pub(super) fn symbol(&self, codon: Codon) -> Symbol {
        Symbol::Word(match codon {
            ..OBJECTS => return Symbol::Function(Function::ALL[usize::from(codon)]),
            OBJECTS | FIRST_SENSOR | BEHAVIOURS => "any".into(),
            _ if codon < FIRST_SENSOR => Object::ALL[usize::from(codon - OBJECTS - 1)].name().into(),
            _ if codon < BEHAVIOURS => format!("sensor{}", codon - FIRST_SENSOR),
            _ => self.behaviours[usize::from(codon - BEHAVIOURS - 1)].name.clone(),
        })
    }

    /// Any symbol that may stand at this place of a gene. Half of those in the head are functions.
    pub(super) fn draw(&self, place: usize, random: &mut Random) -> Codon {
        if place < self.head && random.random() {
            return random.random_range(0..OBJECTS);
        }
        let role = [SymbolType::Object, SymbolType::Sensor, SymbolType::Behaviour][random.random_range(0..3)];
        random.random_range(self.words(role))
    }

    /// A symbol that fits its place. Don't-cares come often, since a rule that seldom matches cannot show its worth.
    pub(super) fn draw_fitting(&self, role: SymbolType, place: usize, random: &mut Random) -> Codon {
        let (words, functions) = (self.words(role), role.functions());
        if words.is_empty() || place < self.head && random.random_ratio(1, 5) {
            functions[random.random_range(0..functions.len())] as Codon
        } else if random.random_ratio(1, 5) {
            words.start
        } else {
            random.random_range(words)
        }
    }
}
