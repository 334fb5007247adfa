//! Tasks that state their own fitness and success.

use super::*;
use crate::format::text::Source;
use crate::sim::tank::{Rules, Terms};

fn terms(text: &str) -> Option<Terms> {
    Source::built_in("terms", text).parse().unwrap()
}

#[test]
fn fitness_is_the_weighted_mean_of_the_terms() {
    // In 200 steps it drives from x = 20 to 420, through 12 squares of 37.5 px, and hits a duck once in four.
    for (fitness, expected) in [("(ground: 1)", 12.0 / 256.0), ("(damage: 3, health: 1, survival: 4)", 5.75 / 8.0)] {
        let rules = Rules { steps: 200, ..Rules::default() };
        let task = Task { goal: Goal::Roam, rules, fitness: terms(fitness), ..Task::default() };
        let mut game = TestGame::new(task, (20.0, 310.0, 0.0), &[(Script::SittingDuck, (500.0, 310.0, 0.0))], &[]);
        game.hold(&[(Move, 1), (Fire, 1)], 1);
        let outcome = game.hold(&[(Move, 1)], 1000).unwrap();
        assert_eq!((outcome.ending, outcome.steps), (Ending::Succeeded, 200));
        near(outcome.fitness, expected);
    }
}

#[test]
fn success_needs_every_term_that_it_names_and_a_living_tank() {
    // Facing the flag it arrives in 100 steps of 1000, and facing away it wrecks itself on the wall.
    for (success, heading, moves, ending) in [
        ("(time: 0.85, health: 1)", 0.0, 1, Ending::Arrived),
        ("(time: 0.95, health: 1)", 0.0, 1, Ending::FellShort),
        ("(health: 1)", 0.0, 0, Ending::Succeeded),
        ("(ground: 0.5)", 0.0, 0, Ending::OutOfTime),
        ("(ground: 0.001)", 180.0, 1, Ending::Destroyed),
    ] {
        let task = Task { success: terms(success), ..Task::default() };
        let mut game = TestGame::new(task, (100.0, 300.0, heading), &[], &[(319.0, 300.0)]);
        assert_eq!(game.hold(&[(Move, moves)], 1000).unwrap().ending, ending, "{success}");
    }
}

#[test]
fn nearness_is_the_share_of_the_straight_line_that_was_closed_at_the_nearest() {
    // The flag is 250 px away at first, and 150 px away as the tank passes it.
    for (moves, flag, expected) in [(1, (300.0, 450.0), 0.4), (0, (300.0, 450.0), 0.0), (1, (300.0, 310.0), 1.0)] {
        let task = Task { fitness: terms("(nearness: 1)"), ..Task::default() };
        let mut game = TestGame::new(task, (100.0, 300.0, 0.0), &[], &[flag]);
        near(game.hold(&[(Move, moves)], 1000).unwrap().fitness, expected);
    }
}
