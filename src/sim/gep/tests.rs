use proptest::prelude::*;

use super::alphabet::function;
use super::*;
use crate::sim::animat::rules::{Function, MAX_TIMER, Rule, Symbol, Tree};
use crate::sim::animat::{AnimatLayer, Behaviour, Mind, Policy};
use crate::sim::math::Seed;

fn alphabet(mode: Mode, head: usize) -> Alphabet {
    let behaviours = Behaviour::standard().iter().map(|behaviour| behaviour.clone().into()).collect();
    Alphabet { behaviours, floor: 1, head, mode }
}

fn rule(text: &str, timer: u8) -> Rule {
    Rule { tree: text.parse().unwrap(), timer }
}

fn chromosome(rules: &[&str]) -> Chromosome {
    Chromosome { genes: rules.iter().map(|it| Gene::spell(&rule(it, 1), &alphabet(Mode::Typed, 7)).unwrap()).collect() }
}

fn names(mind: &Mind) -> Vec<&str> {
    mind.layers().iter().map(|layer| layer.behaviour.name.as_str()).collect()
}

#[test]
fn ferreiras_examples_decode_as_published() {
    // Ours stand in for her functions, with the same numbers of arguments.
    let ours = [
        ('Q', Function::Not),
        ('*', Function::And),
        ('+', Function::Or),
        ('-', Function::Inhibit),
        ('/', Function::Suppress),
    ];
    let symbol =
        |letter| ours.iter().find(|it| it.0 == letter).map_or(Symbol::Word(letter.into()), |it| Symbol::Function(it.1));
    let decode = |gene: &str| Tree::decode(&gene.chars().map(symbol).collect::<Vec<_>>()).unwrap();
    assert_eq!(decode("Q*+-abcd").to_string(), "NOT(AND(OR(a, b), INHIBIT(c, d)))");
    assert_eq!(decode("+Q-/b*aaQbaabaabbaaab").encode().len() - 1, 10);
}

#[test]
fn the_papers_gene_is_spelt_read_and_put_in_words() {
    let text = "[{IFMATCH}, {wall}, {looking-for-food}, {sensor1}, {INHIBIT}, {avoiding-obstacle}, {AND}, {wandering}, {looking-for-food}]";
    let alphabet = alphabet(Mode::Untyped, 7);
    let reading = Gene::spell(&rule(text, 3), &alphabet).unwrap().read(&alphabet);
    assert_eq!(reading.rule, rule("IFMATCH(wall, sensor1, food, INHIBIT(avoid, AND(wander, food)))", 3));
    assert_eq!((reading.head, reading.symbols.len(), reading.expressed), (7, 7 + 7 * 3 + 1, 9));
    assert_eq!(
        reading.sentence(),
        "When it senses a wall straight ahead while food is running, avoid silences wander and food, for 3 steps."
    );
}

#[test]
fn sentences_say_what_sets_come_to() {
    for (text, words) in [
        ("IFOBJECT(thirst, SUPPRESS(water, any))", "When it feels thirst, water takes the place of every other layer."),
        (
            "IFOBJECT(AND(NOT(trap), wall), INHIBIT(avoid, food))",
            "When it senses anything but a trap or feels hunger or thirst, avoid silences food.",
        ),
        (
            "IFMATCH(hunter, hide, sensor7, INHIBIT(escape, hide))",
            "When it senses a hunter at 6 o'clock while hide is running, escape silences hide.",
        ),
        ("IFOBJECT(OR(any, tree), INHIBIT(avoid, food))", "Always, avoid silences food."),
        ("IFOBJECT(NOT(any), INHIBIT(avoid, food))", "This never matches."),
        ("IFOBJECT(tree, INHIBIT(avoid, avoid))", "This overrules nothing."),
    ] {
        assert_eq!(sentence(&rule(text, 1)), words);
    }
}

#[test]
fn layers_come_in_order_of_first_mention_over_wandering() {
    let genes = chromosome(&[
        "IFOBJECT(food, INHIBIT(OR(water, wander), avoid))",
        "IFMATCH(any, any, hide, INHIBIT(avoid, food))",
    ]);
    let mind = genes.mind(&alphabet(Mode::Typed, 7), |_| Policy::Script);
    assert_eq!(names(&mind), ["water", "avoid", "hide", "food", "wander"]);
}

#[test]
fn a_misfit_spoils_an_untyped_gene_and_not_a_typed_one() {
    let mut genes = chromosome(&["IFOBJECT(tree, INHIBIT(avoid, food))"]);
    genes.genes[0].codons[3] = genes.genes[0].codons[1];
    let (typed, untyped) = (alphabet(Mode::Typed, 7), alphabet(Mode::Untyped, 7));
    assert_eq!(genes.genes[0].read(&untyped).sentence(), "This is no rule: tree stands where a behaviour should be.");
    assert_eq!((genes.soundness(&untyped), genes.soundness(&typed)), (4.0 / 5.0, 1.0));
    assert_eq!(names(&genes.mind(&untyped, |_| Policy::Script)), ["wander"]);
}

#[test]
fn a_written_hierarchy_is_spelt_with_its_order_or_refused() {
    let alphabet = alphabet(Mode::Typed, 7);
    let layer = |name| AnimatLayer::new(Behaviour::named(name).unwrap().clone().into(), Policy::Script);
    let mind = Mind::new(["avoid", "food", "water", "wander"].map(layer).into());
    let mind = mind.with_rules(vec![rule("IFOBJECT(thirst, SUPPRESS(water, food))", 2)]).unwrap();
    let again = Chromosome::spell(&mind, 10, &alphabet).unwrap().mind(&alphabet, |_| Policy::Script);
    let live: Vec<_> = again.wiring().rules().iter().filter(|it| sentence(it) != "This never matches.").collect();
    assert_eq!((names(&again), live), (names(&mind), vec![&mind.wiring().rules()[0]]));

    assert!(Chromosome::spell(&mind, 2, &alphabet).unwrap_err().contains("need 3 `genes`"));
    let long = rule("IFMATCH(OR(wall, tree), any, any, INHIBIT(avoid, NOT(food)))", 1);
    assert!(Gene::spell(&long, &alphabet).unwrap_err().contains("a longer `head` than 7"));
}

#[test]
fn recombination_takes_from_the_mate_and_gene_transposition_only_reorders() {
    let (alphabet, random) = (alphabet(Mode::Typed, 7), &mut Seed(1).stream());
    let [parent, mate] = [(); 2].map(|()| Chromosome::random(10, &alphabet, random));
    for _ in 0..50 {
        let [mut crossed, mut moved] = [parent.clone(), parent.clone()];
        crossed.apply(Operator::GeneRecombination, &mate, &alphabet, random);
        let from = |donor: &Chromosome| crossed.genes.iter().zip(&donor.genes).filter(|(a, b)| a == b).count();
        assert_eq!((from(&parent), from(&mate)), (9, 1));
        moved.apply(Operator::GeneTransposition, &mate, &alphabet, random);
        assert!(parent.genes.iter().filter(|&gene| *gene != moved.genes[0]).eq(&moved.genes[1..]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_operator_breaks_a_genes_structure(seed: u64, typed: bool, head in 5..=20usize, genes in 1..=12usize) {
        let (alphabet, random) = (alphabet(if typed { Mode::Typed } else { Mode::Untyped }, head), &mut Seed(seed).stream());
        let [mut child, mate] = [(); 2].map(|()| Chromosome::random(genes, &alphabet, random));
        for (operator, ..) in Rates::default().each().repeat(20) {
            let valid = child.valid_genes(&alphabet);
            child.apply(operator, &mate, &alphabet, random);
            prop_assert!(child.genes.len() == genes && child.valid_genes(&alphabet) >= valid);
            for gene in &child.genes {
                prop_assert!(gene.codons.len() == 4 * head + 1 && (1..=MAX_TIMER).contains(&gene.timer));
                prop_assert!(gene.codons[head..].iter().all(|&codon| function(codon).is_none()));
            }
        }
        let rules = child.mind(&alphabet, |_| Policy::Script).wiring().rules().len();
        prop_assert_eq!(rules, if typed { genes } else { child.valid_genes(&alphabet) });
    }

    #[test]
    fn a_typed_gene_prints_as_its_rule_and_is_spelt_back(seed: u64, head in 5..=20usize) {
        let alphabet = alphabet(Mode::Typed, head);
        let reading = Gene::random(&alphabet, &mut Seed(seed).stream()).read(&alphabet);
        prop_assert!(reading.is_valid());
        prop_assert_eq!(&reading.to_string().parse::<Tree>().unwrap(), &reading.rule.tree);
        prop_assert_eq!(&Gene::spell(&reading.rule, &alphabet).unwrap().read(&alphabet).rule, &reading.rule);
    }
}
