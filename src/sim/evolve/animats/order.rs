//! The baseline for an evolved hierarchy: the same layers in their best fixed order.

use std::sync::Arc;

use super::evaluator::SpeciesEvaluator;
use super::race::play_off;
use crate::sim::animat::{AnimatLayer, Mind, World};
use crate::sim::math::Seed;

/// Games for each order in the first round of a play-off.
const GAMES: u32 = 12;
/// Orders that are nearly as good could take turns at winning for ever.
const MOST_MOVES: u64 = 3;

/// Finds a good fixed order by hill climbing, from the order of a species' mind in `minds`. Each move is the best of
/// all the ways to move, add or drop one of `layers`. The lowest layer stays where it is.
pub fn best_order(world: &Arc<World>, minds: &[Mind], species: usize, layers: &[AnimatLayer], seed: Seed) -> Mind {
    let evaluator = SpeciesEvaluator::new(world, minds, species);
    let place = |own: &AnimatLayer| layers.iter().position(|layer| layer.behaviour.name == own.behaviour.name);
    let mind = |order: &Vec<usize>| Mind::new(order.iter().map(|&layer| layers[layer].clone()).collect());
    let mut best: Vec<_> = minds[species].layers().iter().filter_map(place).collect();
    for round in 0..MOST_MOVES {
        let mut orders = neighbours(&best, layers.len());
        let winner = play_off(&evaluator, &orders.iter().map(mind).collect::<Vec<_>>(), GAMES, seed.nth(round));
        if orders[winner] == best {
            break;
        }
        best = orders.swap_remove(winner);
    }
    mind(&best)
}

/// The order itself, and every order that is one move away.
fn neighbours(order: &[usize], layers: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![order.to_vec()];
    for layer in (0..layers).filter(|layer| order.last() != Some(layer)) {
        let rest: Vec<_> = order.iter().copied().filter(|&other| other != layer).collect();
        orders.extend((0..rest.len()).map(|place| [&rest[..place], &[layer], &rest[place..]].concat()));
        orders.push(rest);
    }
    orders.sort();
    orders.dedup();
    orders
}
