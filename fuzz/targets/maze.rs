//! A maze is refused with its place, or can be practised in.
#![no_main]

use overrule::format::text::Source;
use overrule::sim::learners::problems::{Environment, Practice};
use overrule::sim::learners::{LearnerKind, LearnerSettings};
use overrule::sim::math::Seed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(maze) = overrule::format::read_maze(&Source::built_in("fuzzed.map", text)) else { return };
    assert!(maze.optimum().is_none_or(|steps| steps >= maze.shortest_way()));
    let kind = LearnerKind::ALL[text.len() % LearnerKind::ALL.len()];
    let mut practice = Practice::new(maze, kind, LearnerSettings::default(), Seed(1)).unwrap();
    (0..10).for_each(|_| _ = practice.step());
});
