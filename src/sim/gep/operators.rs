//! The seven ways in which chromosomes change. Each keeps every gene's length, and its tail free of functions.

use std::ops::Range;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::alphabet::{Codon, function};
use super::{Alphabet, Chromosome, Gene, Mode, SymbolType};
use crate::sim::animat::rules::MAX_TIMER;
use crate::sim::math::Random;

/// The most symbols that a transposition copies.
const ELEMENT: usize = 3;

/// A genetic operator of gene expression programming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// Changes a symbol or the timer of a gene, or draws the gene anew.
    Mutation,
    /// Copies a few symbols into a head, after its root.
    IsTransposition,
    /// Copies a few symbols, the first a function, to the root of their gene.
    RootTransposition,
    /// Moves a gene to the front.
    GeneTransposition,
    /// Takes everything after a random point from the mate.
    OnePointRecombination,
    /// Takes everything between two random points from the mate.
    TwoPointRecombination,
    /// Takes one whole gene from the mate.
    GeneRecombination,
}

/// The chance that each operator changes a chromosome. The defaults are the paper's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rates {
    /// The chance of [`Operator::Mutation`].
    pub mutation: f64,
    /// The chance of [`Operator::IsTransposition`], where IS stands for insertion sequence.
    pub is_transposition: f64,
    /// The chance of [`Operator::RootTransposition`].
    pub root_transposition: f64,
    /// The chance of [`Operator::GeneTransposition`].
    pub gene_transposition: f64,
    /// The chance of [`Operator::OnePointRecombination`].
    pub one_point: f64,
    /// The chance of [`Operator::TwoPointRecombination`].
    pub two_point: f64,
    /// The chance of [`Operator::GeneRecombination`].
    pub gene_recombination: f64,
}

impl Default for Rates {
    fn default() -> Self {
        Self {
            mutation: 0.45,
            is_transposition: 0.1,
            root_transposition: 0.1,
            gene_transposition: 0.1,
            one_point: 0.15,
            two_point: 0.15,
            gene_recombination: 0.15,
        }
    }
}

impl Rates {
    /// Each operator with the name of its field and its chance, in the order in which they apply.
    pub fn each(&self) -> [(Operator, &'static str, f64); 7] {
        [
            (Operator::OnePointRecombination, "one_point", self.one_point),
            (Operator::TwoPointRecombination, "two_point", self.two_point),
            (Operator::GeneRecombination, "gene_recombination", self.gene_recombination),
            (Operator::Mutation, "mutation", self.mutation),
            (Operator::IsTransposition, "is_transposition", self.is_transposition),
            (Operator::RootTransposition, "root_transposition", self.root_transposition),
            (Operator::GeneTransposition, "gene_transposition", self.gene_transposition),
        ]
    }
}

impl Chromosome {
    /// A copy, changed by each operator at its rate.
    pub fn offspring(&self, mate: &Self, rates: &Rates, alphabet: &Alphabet, random: &mut Random) -> Self {
        let mut child = self.clone();
        for (operator, _, rate) in rates.each() {
            if random.random_bool(rate) {
                child.apply(operator, mate, alphabet, random);
            }
        }
        child
    }

    /// Applies one operator. A change that would break a valid gene is undone, or else a quarter of untyped chromosomes
    /// would stay invalid.
    pub fn apply(&mut self, operator: Operator, mate: &Self, alphabet: &Alphabet, random: &mut Random) {
        if self.genes.is_empty() {
            return;
        }
        let (before, span) = (self.genes.clone(), alphabet.gene_length() + 1);
        let (gene, end) = (random.random_range(0..before.len()), before.len() * span);
        match operator {
            Operator::Mutation => self.mutate(gene, alphabet, random),
            Operator::IsTransposition => {
                let donor = &before[random.random_range(0..before.len())].codons;
                let element = &donor[random.random_range(0..donor.len())..];
                self.genes[gene].insert(element, random.random_range(1..alphabet.head), alphabet, random);
            }
            Operator::RootTransposition => {
                let codons = &before[gene].codons[random.random_range(0..alphabet.head)..];
                if let Some(start) = codons.iter().position(|&codon| function(codon).is_some()) {
                    self.genes[gene].insert(&codons[start..], 0, alphabet, random);
                }
            }
            Operator::GeneTransposition => return self.genes[..=gene].rotate_right(1),
            Operator::OnePointRecombination => self.take(mate, random.random_range(0..end)..end, span),
            Operator::TwoPointRecombination => {
                let (a, b) = (random.random_range(0..end), random.random_range(0..end));
                self.take(mate, a.min(b)..a.max(b), span);
            }
            Operator::GeneRecombination => self.take(mate, gene * span..(gene + 1) * span, span),
        }
        for (gene, old) in self.genes.iter_mut().zip(before) {
            if !gene.is_valid(alphabet) && old.is_valid(alphabet) {
                *gene = old;
            }
        }
    }

    /// Changes one gene, and every gene that is no rule yet.
    fn mutate(&mut self, chosen: usize, alphabet: &Alphabet, random: &mut Random) {
        for (index, gene) in self.genes.iter_mut().enumerate() {
            // A new rule is seldom one symbol away from an idle one, and nothing rewards the steps between.
            if index == chosen && alphabet.mode == Mode::Typed && random.random() {
                gene.redraw(alphabet, random);
            } else if index == chosen || !gene.is_valid(alphabet) {
                gene.mutate(alphabet, random);
            }
        }
    }

    /// Takes a stretch of the mate, in which each gene's timer follows its symbols.
    fn take(&mut self, mate: &Self, stretch: Range<usize>, span: usize) {
        for place in stretch {
            let (mine, theirs) = (&mut self.genes[place / span], &mate.genes[place / span]);
            match mine.codons.get_mut(place % span) {
                Some(codon) => *codon = theirs.codons[place % span],
                None => mine.timer = theirs.timer,
            }
        }
    }
}

impl Gene {
    /// Redraws its first misfit, or else its timer or any expressed symbol. Most of a gene is silent, and a change
    /// there would waste the lives that test it.
    fn mutate(&mut self, alphabet: &Alphabet, random: &mut Random) {
        let nodes = self.express(alphabet);
        let can_be_mended = |&place: &usize| place < alphabet.head || nodes[place].role != SymbolType::Consequent;
        let misfit = nodes.iter().position(|node| !node.fits).filter(can_be_mended);
        let place = misfit.unwrap_or_else(|| random.random_range(0..=nodes.len()));
        match (nodes.get(place), alphabet.mode) {
            (None, _) => self.timer = random.random_range(1..=MAX_TIMER),
            (Some(node), Mode::Typed) => self.codons[place] = alphabet.draw_fitting(node.role, place, random),
            (Some(_), Mode::Untyped) => self.codons[place] = alphabet.draw(place, random),
        }
    }

    fn redraw(&mut self, alphabet: &Alphabet, random: &mut Random) {
        for place in 0..self.codons.len() {
            let Some(role) = self.express(alphabet).get(place).map(|node| node.role) else { break };
            self.codons[place] = alphabet.draw_fitting(role, place, random);
        }
        self.timer = random.random_range(1..=MAX_TIMER);
    }

    /// Inserts the first few of these symbols into the head, whose end falls off.
    fn insert(&mut self, symbols: &[Codon], place: usize, alphabet: &Alphabet, random: &mut Random) {
        let head = &mut self.codons[place..alphabet.head];
        let length = random.random_range(1..=ELEMENT).min(symbols.len()).min(head.len());
        head.rotate_right(length);
        head[..length].copy_from_slice(&symbols[..length]);
    }
}
