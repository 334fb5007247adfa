//! Racing, which tells good minds from lucky ones. A life's length varies far more than two good minds do, so further
//! lives go only to those that are still in the running.

use super::evaluator::{LifeRecord, SpeciesEvaluator};
use crate::sim::animat::Mind;
use crate::sim::math::Seed;
use crate::sim::peers;

/// Ranks minds, best first, given the lives that they have had. In each heat, or selection round, the best third live
/// twice as often as in the last. The first mind is the champion, and is in every heat.
pub(super) fn rank(
    evaluator: &SpeciesEvaluator,
    minds: &[Mind],
    mut lives: Vec<LifeRecord>,
    heats: u32,
    seed: Seed,
) -> Vec<usize> {
    let (mut order, mut totals) = (Vec::from_iter(0..minds.len()), vec![0u64; minds.len()]);
    let (mut running, mut each) = (minds.len(), lives.len() / minds.len());
    for heat in 0..=heats {
        if heat > 0 {
            (running, each) = (running.div_ceil(3), 2 * each);
            if let Some(place) = order.iter().position(|&mind| mind == 0).filter(|&place| place >= running) {
                order[running - 1..=place].rotate_right(1);
            }
            let born = |candidate: usize, _| minds[candidate].clone();
            lives = evaluator.play_mixed(&order[..running], each, seed.nth(heat.into()), born, |_, _| {});
        }
        lives.iter().for_each(|life| totals[life.candidate] += u64::from(life.lifetime));
        order[..running].sort_by_key(|&mind| std::cmp::Reverse(totals[mind]));
    }
    order
}

/// Finds the mind that does best when a whole species has it. All play the same games, and then the better half play
/// twice as many more.
pub(super) fn play_off(evaluator: &SpeciesEvaluator, minds: &[Mind], mut games: u32, seed: Seed) -> usize {
    let mut running: Vec<_> = (0..minds.len()).map(|mind| (mind, 0.0_f32)).collect();
    while running.len() > 1 {
        let seed = seed.nth(running.len() as u64);
        running = peers::map(running.len(), |place| {
            let (mind, sum) = running[place];
            (mind, sum + evaluator.play_alone(&minds[mind], games, seed).iter().sum::<f32>())
        });
        running.sort_by(|a, b| b.1.total_cmp(&a.1));
        running.truncate(running.len().div_ceil(2));
        games *= 2;
    }
    running[0].0
}
