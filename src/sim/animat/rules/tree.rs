//! Expression trees, and the breadth-first strings of symbols that spell them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// An inner node of a rule's tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// `IFMATCH(object, sensor, behaviour, effect)` holds when that sensor reads the object while the behaviour is
    /// running.
    IfMatch,
    /// `IFOBJECT(object, effect)` holds when the object is sensed at all.
    IfObject,
    /// `INHIBIT(a, b)` lets layer `a` block layer `b`.
    Inhibit,
    /// `SUPPRESS(a, b)` lets layer `a` take the place of layer `b`.
    Suppress,
    /// `AND(a, b)` groups two names, or applies two effects.
    And,
    /// `OR(a, b)` means the same as `AND`.
    Or,
    /// `NOT(a)` stands for every name of its kind but `a`.
    Not,
}

impl Function {
    /// Every function, in the order in which genes number them.
    pub const ALL: [Self; 7] =
        [Self::IfMatch, Self::IfObject, Self::Inhibit, Self::Suppress, Self::And, Self::Or, Self::Not];

    /// How a rule spells it, in capitals.
    pub fn name(self) -> &'static str {
        ["IFMATCH", "IFOBJECT", "INHIBIT", "SUPPRESS", "AND", "OR", "NOT"][self as usize]
    }

    /// How many arguments it takes.
    pub fn arity(self) -> usize {
        match self {
            Self::IfMatch => 4,
            Self::Not => 1,
            _ => 2,
        }
    }
}

/// One node of a rule's tree, or one place in a gene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// An inner node, which takes arguments.
    Function(Function),
    /// A terminal, which names an object, a sensor or a behaviour. Its place says which, since `food` names two things.
    Word(String),
}

impl Symbol {
    /// How many arguments it takes, which is none for a word.
    pub fn arity(&self) -> usize {
        if let Self::Function(function) = self { function.arity() } else { 0 }
    }

    /// How a rule spells it.
    pub fn name(&self) -> &str {
        match self {
            Self::Function(function) => function.name(),
            Self::Word(word) => word,
        }
    }
}

/// A symbol with as many arguments as it takes. A file holds it as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Tree {
    pub(super) symbol: Symbol,
    pub(super) arguments: Vec<Tree>,
}

impl Tree {
    /// Reads a gene breadth first, ignoring what is left over. None if the symbols run out.
    pub fn decode(symbols: &[Symbol]) -> Option<Self> {
        Self::decode_at(symbols, 0)
    }

    fn decode_at(symbols: &[Symbol], place: usize) -> Option<Self> {
        let symbol = symbols.get(place)?.clone();
        let first = 1 + symbols[..place].iter().map(Symbol::arity).sum::<usize>();
        let arguments = (first..first + symbol.arity()).map(|place| Self::decode_at(symbols, place));
        Some(Self { arguments: arguments.collect::<Option<_>>()?, symbol })
    }

    /// Its symbols, breadth first.
    pub fn encode(&self) -> Vec<Symbol> {
        let (mut symbols, mut waiting) = (Vec::new(), VecDeque::from([self]));
        while let Some(tree) = waiting.pop_front() {
            symbols.push(tree.symbol.clone());
            waiting.extend(&tree.arguments);
        }
        symbols
    }

    /// The symbol at its root.
    pub fn symbol(&self) -> &Symbol {
        &self.symbol
    }

    /// The subtrees under its root, from left to right.
    pub fn arguments(&self) -> &[Tree] {
        &self.arguments
    }

    /// Its function and arguments, unless it is a word.
    pub(super) fn call(&self) -> Option<(Function, &[Tree])> {
        if let Symbol::Function(function) = self.symbol { Some((function, &self.arguments)) } else { None }
    }
}
