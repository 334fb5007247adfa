//! A rule that parses reads back the same from both notations, and is wired or refused.
#![no_main]

use overrule::sim::animat::rules::{Rule, Tree};
use overrule::sim::animat::{AnimatLayer, Behaviour, Mind, Policy};
use overrule::sim::gep::sentence;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tree) = text.parse::<Tree>() else { return };
    assert_eq!(tree.to_string().parse().as_ref(), Ok(&tree));
    assert_eq!(Tree::decode(&tree.encode()).as_ref(), Some(&tree));
    let layers =
        Behaviour::standard().iter().map(|behaviour| AnimatLayer::new(behaviour.clone().into(), Policy::Random));
    let rule = Rule { tree, timer: 1 };
    if Mind::new(layers.collect()).with_rules(vec![rule.clone()]).is_ok() {
        assert!(!sentence(&rule).is_empty());
    }
});
