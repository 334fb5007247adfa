//! The rules, one by one, in games laid out by hand. Expected values come from arithmetic.

mod by_hand;
mod terms;
mod walls;

use super::*;
use crate::sim::tank::Actuator::{self, Fire, Move, Turn};
use crate::sim::tank::Sense::{self, *};
use crate::sim::tank::{Enemy, Goal, Obstacle, Pose, Race, Script, Start};

const BOX: Obstacle = Obstacle::Box { x: 200.0, y: 200.0, width: 100.0, height: 100.0 };
const DISC: Obstacle = Obstacle::Disc { x: 250.0, y: 250.0, radius: 50.0 };
const FAR: (f32, f32) = (580.0, 580.0);

/// x, y and a heading in degrees.
type Placement = (f32, f32, f32);

struct TestGame(Arena);

impl TestGame {
    fn new(task: Task, agent: Placement, enemies: &[(Script, Placement)], waypoints: &[(f32, f32)]) -> Self {
        let enemy = |&(script, _): &_| Enemy {
            controller: Controller::Scripts(vec![script]),
            start: Start::default(),
            reload: 50,
        };
        let task = Task { enemies: enemies.iter().map(enemy).collect(), ..task };
        let mut arena = Arena::new(task.into(), &[TankLayer::new("all", &Sense::ALL, &[Move])], Vectors::default());
        let pose = |(x, y, degrees)| Pose { place: Point::new(x, y), heading: Point::at_degrees(degrees) };
        arena.layouts[0] = Layout {
            tanks: [agent].into_iter().chain(enemies.iter().map(|&(_, place)| place)).map(pose).collect(),
            waypoints: waypoints.iter().map(|&(x, y)| Point::new(x, y)).collect(),
        };
        arena.start_as_laid_out(0, 0, 12345);
        Self(arena)
    }

    fn among(obstacles: &[Obstacle], agent: Placement, enemies: &[(Script, Placement)]) -> Self {
        Self::new(Task { obstacles: obstacles.into(), ..Task::default() }, agent, enemies, &[FAR])
    }

    fn duel(agent: Placement, enemy: (Script, Placement)) -> Self {
        Self::new(Task { goal: Goal::Combat, ..Task::default() }, agent, &[enemy], &[])
    }

    /// Plays at most `steps` steps with the agent's actuators held, and gives the outcome if the game ends.
    fn hold(&mut self, pushes: &[(Actuator, i8)], steps: u32) -> Option<Outcome> {
        let mut command = Proposal::default();
        for &(actuator, sign) in pushes {
            command[actuator].positive.set(0, sign > 0);
            command[actuator].negative.set(0, sign < 0);
        }
        let ends = (0..steps).any(|_| {
            let enemies: Vec<_> = (1..self.0.tanks.len()).map(|tank| self.0.script(tank)).collect();
            self.0.act(&[vec![command], enemies].concat());
            self.0.judge().has(0)
        });
        ends.then(|| self.0.outcome(0))
    }

    fn tank(&self, tank: usize) -> TankView {
        self.0.snapshot(0).tanks.swap_remove(tank)
    }

    fn shells(&self, tank: usize) -> Vec<Pose> {
        self.tank(tank).shells.into_iter().flatten().collect()
    }

    #[track_caller]
    fn senses<const N: usize>(&self, senses: [Sense; N], expected: [f32; N]) {
        let mut values = TankSenses::default();
        self.0.sense(AGENT, &mut values);
        senses.into_iter().zip(expected).for_each(|(sense, expected)| near(values[sense][0], expected));
    }
}

#[track_caller]
fn near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

#[test]
fn a_step_turns_four_degrees_and_then_moves_two_pixels() {
    let mut game = TestGame::among(&[], (100.0, 100.0, 86.0), &[]);
    game.hold(&[(Move, 1), (Turn, 1)], 1);
    let pose = game.tank(AGENT).pose;
    near(pose.heading.degrees(), 90.0);
    near((pose.place - Point::new(100.0, 102.0)).length(), 0.0);
    game.hold(&[(Move, -1)], 5);
    near(game.tank(AGENT).pose.place.y, 92.0);
    game.hold(&[(Turn, -1)], 10);
    near(game.tank(AGENT).pose.heading.degrees(), 50.0);
}

#[test]
fn a_blocked_move_does_not_happen_and_costs_a_point_every_25_steps() {
    let duck = [(Script::SittingDuck, (212.0, 250.0, 0.0))];
    for (obstacles, x, enemies) in
        [(&[][..], 587.0, &[][..]), (&[BOX], 187.0, &[]), (&[DISC], 187.0, &[]), (&[], 187.0, &duck)]
    {
        let mut game = TestGame::among(obstacles, (x, 250.0, 0.0), enemies);
        game.hold(&[(Move, 1)], 25);
        assert_eq!((game.tank(AGENT).pose.place.x, game.tank(AGENT).health), (x, 3));
        let outcome = game.hold(&[(Move, 1)], 1000).unwrap();
        assert_eq!((outcome.ending, outcome.steps, outcome.fitness), (Ending::Destroyed, 76, 0.0));
    }
}

#[test]
fn a_scripted_tank_just_stops() {
    let mut game = TestGame::among(&[BOX], (500.0, 250.0, 0.0), &[(Script::Hunter, (101.0, 250.0, 0.0))]);
    game.hold(&[], 200);
    assert_eq!((game.tank(1).pose.place.x, game.tank(1).health), (187.0, 4));
}

#[test]
fn arriving_scores_by_time_and_health() {
    let mut game = TestGame::new(Task::default(), (100.0, 100.0, 0.0), &[], &[(319.0, 100.0)]);
    let outcome = game.hold(&[(Move, 1)], 1000).unwrap();
    assert_eq!((outcome.ending, outcome.steps), (Ending::Arrived, 100));
    near(outcome.fitness, 0.8 * 0.9 + 0.2);
}

#[test]
fn standing_still_runs_out_of_time_with_only_its_health() {
    let outcome = TestGame::among(&[], (100.0, 100.0, 0.0), &[]).hold(&[], 2000).unwrap();
    assert_eq!((outcome.ending, outcome.steps), (Ending::OutOfTime, 1000));
    near(outcome.fitness, 0.2);
}

#[test]
fn dying_on_arrival_is_no_arrival() {
    let task = Task { rules: crate::sim::tank::Rules { health: 1, ..Default::default() }, ..Task::default() };
    let mut game =
        TestGame::new(task, (100.0, 100.0, 0.0), &[(Script::Turret, (130.0, 100.0, 180.0))], &[(121.0, 100.0)]);
    assert_eq!(game.hold(&[(Move, 1)], 1).map(|outcome| outcome.ending), Some(Ending::Destroyed));
    assert_eq!(game.tank(AGENT).reached, 0);
}

#[test]
fn a_shell_leaves_the_rim_and_flies_six_pixels_a_step_until_something_stops_it() {
    for (obstacles, last_step) in [(&[][..], 81), (&[BOX], 14), (&[DISC], 14)] {
        let mut game = TestGame::among(obstacles, (100.0, 250.0, 0.0), &[]);
        game.hold(&[(Fire, 1)], 1);
        game.hold(&[], last_step - 1);
        near(game.shells(AGENT)[0].place.x, 112.0 + 6.0 * last_step as f32);
        game.hold(&[], 1);
        assert_eq!(game.shells(AGENT), []);
    }
}

#[test]
fn reloading_takes_50_steps_and_at_most_three_shells_fly() {
    let mut game = TestGame::among(&[], (20.0, 250.0, 0.0), &[]);
    game.hold(&[(Fire, 1)], 50);
    assert_eq!(game.shells(AGENT).len(), 1);
    game.hold(&[(Fire, 1)], 1);
    assert_eq!(game.shells(AGENT).len(), 2);
    game.0.tanks[AGENT].reload = 1.0;
    game.0.tanks[AGENT].loaded_at[0] = 0.0;
    game.hold(&[(Fire, 1)], 10);
    assert_eq!(game.shells(AGENT).len(), 3);
}

#[test]
fn shells_pass_through_their_own_team() {
    let enemies = [(Script::Turret, (300.0, 100.0, 180.0)), (Script::SittingDuck, (200.0, 100.0, 0.0))];
    let mut game = TestGame::among(&[], (100.0, 100.0, 0.0), &enemies);
    game.hold(&[], 40);
    assert_eq!((game.tank(AGENT).health, game.tank(2).health), (3, 4));
}

#[test]
fn combat_scores_wins_losses_and_draws() {
    // A shell needs 30 steps to come within 12 px of a tank 200 px away, and the fourth leaves in step 151.
    let cases = [
        (Script::SittingDuck, 1, Ending::Won, 180, 0.8 * (1.0 - 0.09) + 0.2),
        (Script::Turret, -1, Ending::Destroyed, 180, 0.8 * 0.09),
        (Script::Turret, 1, Ending::Draw, 180, 0.4 + 0.1),
        (Script::SittingDuck, -1, Ending::OutOfTime, 1000, 0.4 + 0.1),
    ];
    for (script, fire, ending, steps, fitness) in cases {
        let outcome =
            TestGame::duel((100.0, 100.0, 0.0), (script, (300.0, 100.0, 180.0))).hold(&[(Fire, fire)], 1000).unwrap();
        assert_eq!((outcome.ending, outcome.steps), (ending, steps));
        near(outcome.fitness, fitness);
    }
}

#[test]
fn bearings_are_over_180_degrees_and_distances_over_the_diagonal() {
    let enemies = [(Script::Turret, (100.0, 50.0, 0.0)), (Script::Turret, (500.0, 100.0, 0.0))];
    let game = TestGame::new(Task::default(), (100.0, 100.0, 0.0), &enemies, &[(400.0, 400.0)]);
    game.senses([WaypointBearing, WaypointDistance], [0.25, 0.5]);
    game.senses([EnemyBearing, EnemyDistance, EnemyAim], [-0.5, 50.0 / 848.53, 0.5]);
}

#[test]
fn what_is_absent_reads_exactly_zero() {
    let game = TestGame::new(Task::default(), (300.0, 300.0, 200.0), &[], &[]);
    let mut senses = TankSenses::default();
    game.0.sense(AGENT, &mut senses);
    assert!(Sense::ALL.into_iter().filter(|sense| sense.presence().is_some()).all(|sense| senses[sense][0] == 0.0));
}

#[test]
fn rays_reach_60_pixels_to_what_is_grown_by_the_tanks_radius() {
    let slanting = 1.0 - 30.0 / 0.866_025 / 60.0;
    TestGame::among(&[], (558.0, 300.0, 0.0), &[]).senses(Sense::RAYS, [slanting, 0.5, slanting]);
    TestGame::among(&[BOX], (158.0, 195.0, 0.0), &[]).senses(Sense::RAYS, [0.0, 0.5, slanting]);
    TestGame::among(&[DISC], (158.0, 250.0, 0.0), &[]).senses([RayAhead], [0.5]);
    TestGame::among(&[BOX, DISC], (158.0, 250.0, 180.0), &[]).senses(Sense::RAYS, [0.0; 3]);
    // Exactly along the grown box's edge, where an unguarded ray computes 0 × ∞.
    TestGame::among(&[BOX], (158.0, 188.0, 0.0), &[]).senses([RayAhead], [0.5]);
}

#[test]
fn a_shell_is_sensed_while_it_approaches_and_would_pass_close() {
    const SHELL: [Sense; 3] = [ShellBearing, ShellNearness, ShellMiss];
    let with_shell = |x, y| {
        let mut game = TestGame::among(&[], (300.0, 300.0, 0.0), &[(Script::SittingDuck, (50.0, 50.0, 0.0))]);
        let shell = &mut game.0.tanks[1].shells[1];
        shell.place.set(0, Point::new(x, y));
        shell.direction.set(0, Point::new(-1.0, 0.0));
        shell.flying.set(0, true);
        game
    };
    with_shell(318.0, 282.0).senses(SHELL, [-0.25, 1.0 - 25.456 / 120.0, 0.5]);
    for (x, y) in [(290.0, 282.0), (340.0, 337.0), (421.0, 300.0)] {
        with_shell(x, y).senses(SHELL, [0.0; 3]);
    }
}

#[test]
fn a_turret_turns_to_within_two_degrees_and_fires_within_four() {
    let mut game = TestGame::duel((400.0, 100.0, 0.0), (Script::Turret, (100.0, 100.0, -43.0)));
    game.hold(&[], 10);
    assert_eq!(game.shells(1), []);
    game.hold(&[], 5);
    assert_eq!((game.shells(1).len(), game.tank(1).pose.place), (1, Point::new(100.0, 100.0)));
    near(game.tank(1).pose.heading.degrees(), 1.0);
}

#[test]
fn a_hunter_closes_to_60_pixels_and_a_sniper_backs_off_to_300() {
    for (script, x) in [(Script::Hunter, 160.0), (Script::Sniper, 400.0), (Script::SittingDuck, 300.0)] {
        let mut game = TestGame::duel((100.0, 100.0, 0.0), (script, (300.0, 100.0, 180.0)));
        game.hold(&[], 100);
        near(game.tank(1).pose.place.x, x);
    }
}

#[test]
fn a_lazy_tank_circles_to_the_right_firing() {
    let mut game = TestGame::duel((50.0, 50.0, 0.0), (Script::Lazy, (300.0, 300.0, 0.0)));
    game.hold(&[], 45);
    assert!(game.tank(1).pose.place.y > 350.0 && game.shells(1).len() == 1);
    game.hold(&[], 45);
    near((game.tank(1).pose.place - Point::new(300.0, 300.0)).length(), 0.0);
}

#[test]
fn a_random_tank_changes_its_mind_on_one_step_in_twenty() {
    let mut game = TestGame::duel((50.0, 50.0, 0.0), (Script::Random, (300.0, 300.0, 0.0)));
    game.hold(&[], 1);
    let commands: Vec<_> =
        (0..40_000).map(|_| game.0.script(1)).map(|c| Actuator::ALL.map(|a| c.action(a, 0))).collect();
    let changes = commands.windows(2).filter(|pair| pair[0] != pair[1]).count() as f32 / 40_000.0;
    // One pick in nine is the same as the last.
    assert!((changes - 0.05 * 8.0 / 9.0).abs() < 0.004, "{changes}");
    assert!(commands.iter().all(|command| command[2] == Some("fire")));
}

fn race(agent: Placement, racer: Placement) -> TestGame {
    let goal = Goal::Race(Race { waypoints: 3, ..Race::default() });
    let waypoints = [(219.0, 100.0), (419.0, 100.0), (559.0, 100.0)];
    TestGame::new(Task { goal, ..Task::default() }, agent, &[(Script::Racer, racer)], &waypoints)
}

#[test]
fn falling_two_waypoints_behind_loses_a_race() {
    let outcome = race((100.0, 500.0, 0.0), (100.0, 100.0, 0.0)).hold(&[], 1000).unwrap();
    assert_eq!((outcome.ending, outcome.steps), (Ending::Outraced, 150));
    near(outcome.fitness, 0.2);
}

#[test]
fn leading_by_two_wins_a_race_but_with_the_racers_destroyed_it_must_be_finished() {
    let outcome = race((100.0, 100.0, 0.0), (500.0, 580.0, 90.0)).hold(&[(Move, 1)], 1000).unwrap();
    assert_eq!((outcome.ending, outcome.steps), (Ending::Won, 150));
    near(outcome.fitness, 0.8 * (1.0 - 150.0 / 4000.0) + 0.2);

    let mut game = race((100.0, 100.0, 0.0), (300.0, 100.0, 0.0));
    game.0.tanks[1].alive = LaneSet::NONE;
    let outcome = game.hold(&[(Move, 1)], 1000).unwrap();
    assert_eq!((outcome.ending, outcome.steps, outcome.health), (Ending::Won, 220, 4));
}

#[test]
fn a_blocked_racer_veers_right() {
    let mut game = race((125.0, 100.0, 0.0), (100.0, 100.0, 0.0));
    game.hold(&[], 6);
    near(game.tank(1).pose.heading.degrees(), 20.0);
    assert_eq!(game.hold(&[], 1000).map(|outcome| outcome.ending), Some(Ending::Outraced), "it finds its way round");
}

#[test]
fn an_output_within_a_hundredth_of_zero_proposes_nothing() {
    // Two saturated neurons in a row give tanh(5) ≈ 1, so each output is its weight.
    let weights = vec![5.0, 5.0, 0.011, -0.011, 0.009];
    let layer = TankLayer { hidden: (1, 1), weights, ..TankLayer::new("all", &[RayAhead], &Actuator::ALL) };
    let mut arena = Arena::new(Arc::default(), &[layer], Vectors::default());
    (0..2).for_each(|lane| arena.start(lane, Seed(1), 0));
    let mut senses = TankSenses::default();
    senses[RayAhead][0] = 1.0;
    let proposal = arena.propose(AGENT, 0, &senses, &mut Activations::default());
    assert_eq!(Actuator::ALL.map(|actuator| proposal.action(actuator, 0)), [Some("ahead"), Some("left"), None]);
    assert_eq!(Actuator::ALL.map(|actuator| proposal.action(actuator, 1)), [None; 3], "a sleeping layer is silent");
}

#[test]
fn weights_of_the_wrong_length_are_refused_and_change_nothing() {
    let layer = |drives, frozen| TankLayer {
        hidden: (1, 1),
        weights: vec![1.0; 3],
        frozen,
        ..TankLayer::new("any", &[RayAhead], &[drives])
    };
    let layers = [layer(Move, false), layer(Actuator::Fire, true), layer(Actuator::Turn, false)];
    let mut arena = Arena::new(Arc::default(), &layers, Vectors::default());
    arena.start(0, Seed(1), 0);
    let mut senses = TankSenses::default();
    senses[RayAhead][0] = 1.0;
    let actions = |arena: &mut Arena| {
        let command = arbitrate((0..3).map(|layer| arena.propose(AGENT, layer, &senses, &mut Activations::default())));
        Actuator::ALL.map(|actuator| command.action(actuator, 0).unwrap())
    };
    for given in [0, 3, 5, 7, 9] {
        assert_eq!(arena.load(0, AGENT, 0..3, &vec![-1.0; given]), Err(WrongLength { needed: 6, given }));
    }
    assert_eq!(actions(&mut arena), ["ahead", "right", "fire"]);
    arena.load(0, AGENT, 1..3, &[-1.0; 3]).unwrap();
    assert_eq!(actions(&mut arena), ["ahead", "left", "fire"], "only the learning layer in the range changes");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_cap_on_vectors_narrows_the_lanes() {
    use crate::sim::math::SimdCap;

    // Building with `target-cpu` would silently raise the baseline, and leave the narrow code untested.
    assert_eq!(Vectors::up_to(SimdCap::Baseline).lanes(), 16);
    if is_x86_feature_detected!("avx2") {
        assert_eq!(Vectors::up_to(SimdCap::Avx2).lanes(), 32);
    }
}
