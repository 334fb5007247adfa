//! A maze is refused with its place, or can be practised in.
#![no_main]

use overrule::files::Source;
use overrule::learners::problems::{Practice, Problem};
use overrule::learners::{Kind, Settings};
use overrule::math::random::Seed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(maze) = overrule::scene::read_maze(&Source::built_in("fuzzed.map", text)) else { return };
    assert!(maze.optimum().is_none_or(|steps| steps >= maze.shortest_way()));
    let kind = Kind::ALL[text.len() % Kind::ALL.len()];
    let mut practice = Practice::new(maze, kind, Settings::default(), Seed(1)).unwrap();
    (0..10).for_each(|_| _ = practice.step());
});
