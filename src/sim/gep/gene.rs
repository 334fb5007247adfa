//! One gene, and how it is read.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::alphabet::{Codon, function};
use super::{Alphabet, Mode, SymbolType};
use crate::sim::animat::rules::{Function, MAX_TIMER, Rule, Symbol, Tree};
use crate::sim::math::Random;

/// The genotype of one rule: a head of any symbols, and then a tail of terminals. It is read breadth first until the
/// tree is complete, and the rest of it is not expressed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gene {
    pub(super) codons: Vec<Codon>,
    pub(super) timer: u8,
}

/// An expressed symbol, as it is read.
#[derive(Clone, Copy)]
pub(super) struct ExpressedCodon {
    pub codon: Codon,
    pub role: SymbolType,
    /// It suits its place, and so do all above it.
    pub fits: bool,
}

/// A gene as a person reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct ExpressedGene {
    /// The symbols of the head, and then those of the tail.
    pub symbols: Vec<Locus>,
    /// How many of the symbols are the head.
    pub head: usize,
    /// How many of the symbols make up the tree.
    pub expressed: usize,
    /// Its tree and timer. A mind has this rule only if the gene [is valid](Self::is_valid).
    pub rule: Rule,
}

/// One place in a gene.
#[derive(Clone, Debug, PartialEq)]
pub struct Locus {
    /// The symbol as it is read, which in a typed gene may differ from the one that is stored.
    pub symbol: Symbol,
    /// What its place needs, if it is expressed.
    pub role: Option<SymbolType>,
    /// Whether it is expressed, and it or a function above it is of the wrong type.
    pub misfit: bool,
}

impl ExpressedGene {
    /// Whether every expressed symbol fits its place, so that the gene spells a rule.
    pub fn is_valid(&self) -> bool {
        !self.symbols.iter().any(|locus| locus.misfit)
    }

    /// Says what its rule does, or why it is no rule.
    pub fn sentence(&self) -> String {
        match self.symbols.iter().find(|locus| locus.misfit) {
            Some(Locus { symbol, role: Some(role), .. }) => {
                let needed = match role {
                    SymbolType::Rule => "IFMATCH or IFOBJECT",
                    SymbolType::Consequent => "INHIBIT or SUPPRESS",
                    SymbolType::Object => "an object",
                    SymbolType::Sensor => "a sensor",
                    SymbolType::Behaviour => "a behaviour",
                };
                format!("This is no rule: {} stands where {needed} should be.", symbol.name())
            }
            _ => super::sentence(&self.rule),
        }
    }
}

/// The whole gene in the paper's notation, which parses as its tree.
impl std::fmt::Display for ExpressedGene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Symbol::listed(self.symbols.iter().map(|locus| &locus.symbol)))
    }
}

impl Gene {
    /// Draws every symbol and the timer at random.
    pub fn random(alphabet: &Alphabet, random: &mut Random) -> Self {
        let codons = (0..alphabet.gene_length()).map(|place| alphabet.draw(place, random)).collect();
        Self { codons, timer: random.random_range(1..=MAX_TIMER) }
    }

    /// Decodes it for a person to read.
    pub fn read(&self, alphabet: &Alphabet) -> ExpressedGene {
        let nodes = self.express(alphabet);
        let locus = |(place, &codon): (usize, &Codon)| match nodes.get(place) {
            Some(node) => Locus { symbol: alphabet.symbol(node.codon), role: Some(node.role), misfit: !node.fits },
            None => Locus { symbol: alphabet.symbol(codon), role: None, misfit: false },
        };
        let symbols = self.codons.iter().enumerate().map(locus).collect();
        ExpressedGene { symbols, head: alphabet.head, expressed: nodes.len(), rule: self.rule(&nodes, alphabet) }
    }

    /// Whether it spells a rule, as every typed gene does.
    pub fn is_valid(&self, alphabet: &Alphabet) -> bool {
        alphabet.mode == Mode::Typed || self.express(alphabet).iter().all(|node| node.fits)
    }

    pub(super) fn rule(&self, nodes: &[ExpressedCodon], alphabet: &Alphabet) -> Rule {
        let symbols: Vec<_> = nodes.iter().map(|node| alphabet.symbol(node.codon)).collect();
        Rule { tree: Tree::decode(&symbols).expect("the tail is long enough"), timer: self.timer }
    }

    /// Its tree, breadth first.
    pub(super) fn express(&self, alphabet: &Alphabet) -> Vec<ExpressedCodon> {
        let mut nodes = Vec::with_capacity(self.codons.len());
        nodes.push(ExpressedCodon { codon: 0, role: SymbolType::Rule, fits: true });
        for (place, &written) in self.codons.iter().enumerate() {
            let Some(&ExpressedCodon { role, fits, .. }) = nodes.get(place) else { break };
            let codon = match alphabet.mode {
                Mode::Typed => coerce(written, role, nodes.len() + 2 <= alphabet.head, alphabet),
                Mode::Untyped => written,
            };
            let fits = fits && alphabet.fits(codon, role);
            nodes[place] = ExpressedCodon { codon, role, fits };
            if let Some(function) = function(codon) {
                nodes.extend((0..function.arity()).map(|it| ExpressedCodon {
                    codon: 0,
                    role: role.of_argument(function, it),
                    fits,
                }));
            }
        }
        nodes
    }
}

/// Reads a symbol as one that fits. Consequents are functions, so two can be joined only while the head has room.
fn coerce(codon: Codon, role: SymbolType, head_has_room: bool, alphabet: &Alphabet) -> Codon {
    let joins = role == SymbolType::Consequent && matches!(function(codon), Some(Function::And | Function::Or));
    match alphabet.words(role) {
        _ if alphabet.fits(codon, role) && (head_has_room || !joins) => codon,
        words if words.is_empty() => role.functions()[usize::from(codon % 2)] as Codon,
        words => words.start + codon % words.len() as Codon,
    }
}
