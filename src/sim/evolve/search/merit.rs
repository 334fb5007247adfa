//! Fitness shaping for the default method. The shaped score, by which it selects, is called merit.
//!
//! A goal's own fitness gives every tank that fails much the same score, and the one that stands still the best. So
//! failures are ranked by how far they got. A fitness that a scene states is taken as it is.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::sim::math::Point;
use crate::sim::tank::arena::Outcome;
use crate::sim::tank::{Goal, TankScore, Task};

/// The mean merit of each score's games.
pub fn merits(task: &Task, scores: &[TankScore]) -> Vec<f32> {
    if task.fitness.is_some() || task.goal == Goal::Roam {
        return scores.iter().map(TankScore::fitness).collect();
    }
    // Candidates share their games, so a few waypoints serve them all.
    let key = |place: Point| [place.x, place.y].map(f32::to_bits);
    let mut missed = BTreeMap::<_, (Point, Vec<_>)>::new();
    let mut totals = vec![0.0; scores.len()];
    for (candidate, game) in
        scores.iter().enumerate().flat_map(|(candidate, it)| it.0.iter().map(move |it| (candidate, it)))
    {
        if game.ending.is_success() {
            totals[candidate] += 1.0 + game.fitness;
            continue;
        }
        totals[candidate] += progress(task, game);
        if let Some(waypoint) = game.waypoint {
            missed.entry(key(waypoint)).or_insert((waypoint, Vec::new())).1.push((candidate, game.place));
        }
    }
    let (grid, legs) = (task.occupancy(), task.goal.course().0 as f32);
    let last_legs = missed.into_par_iter().flat_map_iter(|(_, (waypoint, ends))| {
        let wavefront = grid.spread(waypoint);
        ends.into_iter().map(move |(candidate, place)| (candidate, wavefront.nearness(place) / legs))
    });
    for (candidate, last_leg) in last_legs.collect::<Vec<_>>() {
        totals[candidate] += last_leg;
    }
    totals.iter().zip(scores).map(|(total, score)| total / score.0.len() as f32).collect()
}

/// The share of the damage that was done, or of the waypoints that were reached.
fn progress(task: &Task, game: &Outcome) -> f32 {
    if task.goal == Goal::Combat { game.terms.damage } else { game.terms.arrival }
}

/// The archive's cell for a game, from where the tank ended and, in a fight or a race, from its progress too.
pub fn niche(task: &Task, game: &Outcome) -> u16 {
    let part = |share: f32, parts: u16| ((share * f32::from(parts)) as u16).min(parts - 1);
    let (side, level) = match task.goal {
        Goal::Waypoint(_) | Goal::Roam => (12, 0),
        Goal::Combat | Goal::Race(_) => (4, part(progress(task, game), 8)),
    };
    let [column, row] = [game.place.x, game.place.y].map(|along| part(along / task.rules.size, side));
    (level * side + row) * side + column
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tank::arena::Ending;
    use crate::sim::tank::{Obstacle, Terms};

    #[test]
    fn failures_are_ranked_by_the_drive_that_is_left_unless_the_scene_states_a_fitness() {
        let task = Task::default().with_obstacles(&[Obstacle::Box { x: 300.0, y: 0.0, width: 5.0, height: 500.0 }]);
        let game = |ending, fitness, x, y| {
            let waypoint = Some(Point::new(350.0, 50.0));
            TankScore(vec![Outcome { ending, fitness, place: Point::new(x, y), waypoint, ..Outcome::default() }])
        };
        let scores = [
            game(Ending::OutOfTime, 0.2, 280.0, 50.0),
            game(Ending::Destroyed, 0.0, 280.0, 550.0),
            game(Ending::OutOfTime, 0.1, 350.0, 80.0),
            game(Ending::Arrived, 0.05, 350.0, 60.0),
        ];
        assert!(merits(&task, &scores).is_sorted_by(|a, b| a < b));
        let stated = Task { fitness: Some(Terms { nearness: 1.0, ..Terms::default() }), ..task };
        assert_eq!(merits(&stated, &scores), [0.2, 0.0, 0.1, 0.05]);
    }
}
