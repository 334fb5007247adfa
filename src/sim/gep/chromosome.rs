//! A whole hierarchy: which layers an animat has, in which order, and the rules between them.

use serde::{Deserialize, Serialize};

use super::alphabet::function;
use super::gene::ExpressedCodon;
use super::{Alphabet, Gene};
use crate::sim::animat::rules::Function;
use crate::sim::animat::{AnimatLayer, Mind, Policy};
use crate::sim::math::Random;

/// The genotype of a hierarchy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Chromosome {
    /// Its genes, in the order in which their rules apply.
    pub genes: Vec<Gene>,
}

impl Chromosome {
    /// Draws this many genes at random.
    pub fn random(genes: usize, alphabet: &Alphabet, random: &mut Random) -> Self {
        Self { genes: (0..genes).map(|_| Gene::random(alphabet, random)).collect() }
    }

    /// How many of its genes spell a rule.
    pub fn valid_genes(&self, alphabet: &Alphabet) -> usize {
        self.genes.iter().filter(|gene| gene.is_valid(alphabet)).count()
    }

    /// The mean over its genes of the share of expressed symbols that fit their places.
    pub fn soundness(&self, alphabet: &Alphabet) -> f32 {
        let share =
            |nodes: Vec<ExpressedCodon>| nodes.iter().filter(|node| node.fits).count() as f32 / nodes.len() as f32;
        self.genes.iter().map(|gene| share(gene.express(alphabet))).sum::<f32>() / self.genes.len().max(1) as f32
    }

    /// Builds the mind that it describes. Its valid genes are the rules, in order. The layers are the behaviours that
    /// they name, the first highest, over the alphabet's floor. `policy_of` is given a behaviour's number in the
    /// alphabet.
    pub fn mind(&self, alphabet: &Alphabet, policy_of: impl Fn(usize) -> Policy) -> Mind {
        let (mut rules, mut order) = (Vec::new(), Vec::new());
        for gene in &self.genes {
            let nodes = gene.express(alphabet);
            if nodes.iter().all(|node| node.fits) {
                mention(&nodes, 0, alphabet, &mut order);
                rules.push(gene.rule(&nodes, alphabet));
            }
        }
        order.push(alphabet.floor);
        let layers =
            order.into_iter().map(|index| AnimatLayer::new(alphabet.behaviours[index].clone(), policy_of(index)));
        Mind::new(layers.collect()).with_rules(rules).expect("a valid gene is a rule")
    }
}

/// Adds the behaviours that are new under a node, in the order in which its rule is written.
fn mention(nodes: &[ExpressedCodon], place: usize, alphabet: &Alphabet, order: &mut Vec<usize>) {
    let arity = |node: &ExpressedCodon| function(node.codon).map_or(0, Function::arity);
    let named = alphabet.behaviour(nodes[place].codon);
    order.extend(named.filter(|behaviour| *behaviour != alphabet.floor && !order.contains(behaviour)));
    let first = 1 + nodes[..place].iter().map(arity).sum::<usize>();
    (first..first + arity(&nodes[place])).for_each(|argument| mention(nodes, argument, alphabet, order));
}
