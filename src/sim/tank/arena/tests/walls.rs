//! Walls at any angle, and what stops a shell.

use super::*;
use crate::sim::tank::Rules;

/// At 45°, through (300, 300).
const SLANT: Obstacle = Obstacle::Wall { from: (200.0, 400.0), to: (400.0, 200.0), thickness: 6.0 };

#[test]
fn a_wall_stops_a_tank_at_its_side_and_at_its_round_end() {
    // The tank's centre keeps 12 + 3 px from the middle line, and moves 2 px at a time.
    for (start, last) in [((200.0, 300.0, 0.0), 278.0), ((100.0, 400.0, 0.0), 184.0), ((100.0, 416.0, 0.0), 320.0)] {
        let mut game = TestGame::among(&[SLANT], start, &[]);
        game.hold(&[(Move, 1)], 110);
        near(game.tank(AGENT).pose.place.x, last);
    }
}

#[test]
fn rays_meet_a_wall_at_its_side_and_at_its_round_end() {
    let root = std::f32::consts::SQRT_2;
    for (place, distance) in [
        ((250.0, 300.0, 0.0), 50.0 - 15.0 * root),
        ((330.0, 330.0, -135.0), 30.0 * root - 15.0),
        ((170.0, 430.0, -45.0), 30.0 * root - 15.0),
        ((160.0, 409.0, 0.0), 40.0 - 12.0),
        ((160.0, 416.0, 0.0), 60.0),
        ((270.0, 300.0, 180.0), 60.0),
        ((270.0, 300.0, -45.0), 60.0),
    ] {
        TestGame::among(&[SLANT], place, &[]).senses([RayAhead], [1.0 - distance / 60.0]);
    }
}

/// The enemies' health after one shot along y = 300.
fn after_a_shot(shell_speed: f32, obstacles: &[Obstacle], ducks: &[(f32, f32)]) -> Vec<u32> {
    let task =
        Task { rules: Rules { shell_speed, ..Rules::default() }, obstacles: obstacles.into(), ..Task::default() };
    let ducks: Vec<_> = ducks.iter().map(|&(x, y)| (Script::SittingDuck, (x, y, 0.0))).collect();
    let mut game = TestGame::new(task, (100.0, 300.0, 0.0), &ducks, &[FAR]);
    game.hold(&[(Fire, 1)], 1);
    game.hold(&[], 200);
    (1..=ducks.len()).map(|tank| game.tank(tank).health).collect()
}

#[test]
fn a_shell_stops_at_the_first_thing_on_its_path_at_any_speed() {
    let thin = [
        Obstacle::Box { x: 300.0, y: 100.0, width: 1.0, height: 400.0 },
        Obstacle::Disc { x: 300.0, y: 300.5, radius: 1.0 },
        Obstacle::Wall { from: (290.0, 100.0), to: (310.0, 500.0), thickness: 1.0 },
    ];
    for speed in [3.0, 6.0, 17.0, 24.0, 100.0, 5000.0] {
        for obstacle in thin {
            assert_eq!(after_a_shot(speed, &[obstacle], &[(314.0, 300.0)]), [4], "{obstacle:?} at {speed}");
            assert_eq!(after_a_shot(speed, &[obstacle], &[(286.0, 300.0)]), [3], "{obstacle:?} at {speed}");
        }
        assert_eq!(after_a_shot(speed, &[], &[(330.0, 300.0), (305.0, 311.9), (250.0, 312.1)]), [4, 3, 4]);
        assert_eq!(after_a_shot(speed, &[], &[(60.0, 300.0), (305.0, 300.0), (330.0, 300.0)]), [4, 3, 4]);
    }
}

#[test]
fn a_shell_in_the_air_meets_the_obstacles_as_they_now_are() {
    for (before, after, health) in [(&[][..], &[SLANT][..], 4), (&[SLANT], &[], 3)] {
        let mut game = TestGame::among(before, (100.0, 300.0, 0.0), &[(Script::SittingDuck, (400.0, 300.0, 0.0))]);
        game.hold(&[(Fire, 1)], 5);
        game.0.set_obstacles(after);
        game.hold(&[], 100);
        assert_eq!(game.tank(1).health, health);
    }
}
