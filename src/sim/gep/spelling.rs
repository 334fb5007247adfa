//! From rules back to genes, so that a hierarchy which a person wrote or edited can evolve further.

use std::collections::VecDeque;

use super::alphabet::{Codon, DONT_CARES};
use super::{Alphabet, Chromosome, Gene, SymbolType};
use crate::sim::animat::rules::{Function, Rule, Symbol, Tree};
use crate::sim::animat::{Mind, Policy};

impl Gene {
    /// A gene that reads as this rule.
    pub fn spell(rule: &Rule, alphabet: &Alphabet) -> Result<Self, String> {
        // The paper gives IFMATCH's sensor and behaviour in both orders, and a gene has the sensor first.
        let spelt = codons(&rule.tree, false, alphabet);
        let mut codons = spelt.or_else(|problem| codons(&rule.tree, true, alphabet).or(Err(problem)))?;
        codons.resize(alphabet.gene_length(), alphabet.words(SymbolType::Behaviour).start);
        Ok(Self { codons, timer: rule.timer })
    }
}

fn codons(tree: &Tree, swapped: bool, alphabet: &Alphabet) -> Result<Vec<Codon>, String> {
    let (mut codons, mut waiting) = (Vec::new(), VecDeque::from([(tree, SymbolType::Rule)]));
    while let Some((part, role)) = waiting.pop_front() {
        let codon = match part.symbol() {
            Symbol::Function(_) if codons.len() >= alphabet.head => {
                return Err(format!("{tree} needs a longer `head` than {}", alphabet.head));
            }
            &Symbol::Function(function) => {
                let mut arguments: Vec<_> = part.arguments().iter().collect();
                if swapped && function == Function::IfMatch {
                    arguments.swap(1, 2);
                }
                waiting.extend(arguments.into_iter().zip((0..).map(|it| role.of_argument(function, it))));
                Some(function as Codon)
            }
            Symbol::Word(word) if DONT_CARES.contains(&word.as_str()) => alphabet.words(role).next(),
            Symbol::Word(word) => alphabet.words(role).find(|&codon| match alphabet.behaviour(codon) {
                Some(behaviour) => alphabet.behaviours[behaviour].answers_to(word),
                None => alphabet.symbol(codon).name() == word,
            }),
        };
        let fitting = codon.filter(|&codon| alphabet.fits(codon, role));
        codons.push(fitting.ok_or_else(|| format!("`{}` does not fit its place in {tree}", part.symbol().name()))?);
    }
    Ok(codons)
}

impl Chromosome {
    /// A chromosome whose mind decides as this one does. Genes that never match give the layers their order, if the
    /// rules do not, and fill the places that are left.
    pub fn spell(mind: &Mind, genes: usize, alphabet: &Alphabet) -> Result<Self, String> {
        if let Some(mistake) = mind.wiring().mistakes().first() {
            return Err(format!("in rule {}, {mistake}", mistake.rule + 1));
        }
        let names = |mind: &Mind| mind.layers().iter().map(|it| it.behaviour.name.clone()).collect::<Vec<_>>();
        let idle = |layers: &[String]| {
            let [a, b] = [0, 1].map(|place| layers.get(place).map_or("any", String::as_str));
            let tree = format!("IFOBJECT(NOT(any), INHIBIT({a}, {b}))").parse()?;
            Gene::spell(&Rule { tree, timer: 1 }, alphabet)
        };
        let rules = mind.wiring().rules().iter().map(|rule| Gene::spell(rule, alphabet));
        let (mut spelt, order) = (Self { genes: rules.collect::<Result<_, _>>()? }, names(mind));
        if names(&spelt.mind(alphabet, |_| Policy::Random)) != order {
            let ordering: Vec<_> = order[..order.len() - 1].chunks(2).map(idle).collect::<Result<_, _>>()?;
            spelt.genes.splice(..0, ordering);
        }
        if spelt.genes.len() > genes {
            return Err(format!(
                "its rules and the order of its layers need {} `genes`, not {genes}",
                spelt.genes.len()
            ));
        }
        spelt.genes.resize(genes, idle(&[])?);
        Ok(spelt)
    }
}
