//! Situations are drawn as maps. The first arrow is the first rabbit, and the last arrows are the foxes.

mod body;
mod learning;
mod rules;
mod senses;

use std::sync::Arc;

use super::rules::Rule;
use super::*;
use crate::sim::math::Seed;

fn behaviour(name: &str) -> Arc<Behaviour> {
    Behaviour::named(name).unwrap().clone().into()
}

/// Scripted layers with no whims, that do not wait for a need.
fn mind(layers: &[&str], rules: &[&str]) -> Mind {
    let steady = |&name: &&str| Behaviour { whim: 0.0, need: None, ..Behaviour::named(name).unwrap().clone() };
    let layers = layers.iter().map(|name| AnimatLayer::new(steady(name).into(), Policy::Script)).collect();
    Mind::new(layers)
        .with_rules(rules.iter().map(|rule| Rule { tree: rule.parse().unwrap(), timer: 1 }).collect())
        .unwrap()
}

fn game_of(rabbit: Mind, foxes: usize, rows: &[&str]) -> Game {
    let map = Map::parse(rows).unwrap();
    let species = |diet, count| Species { name: String::new(), diet, count, needs: true };
    let species = vec![species(Diet::Food, map.starts.len() - foxes), species(Diet::Prey, foxes)];
    let world = World { terrain: Terrain::Typed(map), life: Life::default(), steps: 1000, species };
    Game::of(&world.into(), &[rabbit, mind(&["hunt"], &[])], Seed(1), Learning::Off)
}

/// Its rabbits have no layers, and so stop.
fn game(foxes: usize, rows: &[&str]) -> Game {
    game_of(mind(&[], &[]), foxes, rows)
}

fn wait(game: &mut Game, steps: u32) {
    (0..steps).for_each(|_| game.step());
}

fn verdict(game: &Game) -> Verdict {
    let senses = game.sense(0);
    game.arbitrate(0, &senses, |layer| game.propose(0, layer, &senses))
}
