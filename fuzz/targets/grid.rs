//! A typed map is refused at one of its rows, or can be lived in.
#![no_main]

use overrule::sim::animat::{
    AnimatLayer, Behaviour, Diet, Game, Learning, Life, Map, Mind, Policy, Species, Terrain, World,
};
use overrule::sim::math::Seed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rows: Vec<_> = text.lines().collect();
    let terrain = match Map::parse(&rows) {
        Ok(map) => Terrain::Typed(map),
        Err(error) => return assert!(error.row < rows.len().max(1)),
    };
    let kinds = [Diet::Food, Diet::Prey].into_iter().take(terrain.room());
    let species: Vec<_> = kinds.map(|diet| Species { name: String::new(), diet, count: 1, needs: true }).collect();
    if !species.is_empty() {
        let layers =
            Behaviour::standard().iter().map(|behaviour| AnimatLayer::new(behaviour.clone().into(), Policy::Random));
        let minds = vec![Mind::new(layers.collect()); species.len()];
        let world = World { terrain, life: Life::default(), steps: 20, species };
        Game::of(&world.into(), &minds, Seed(1), Learning::Off).finish();
    }
});
