//! Hand-written layers, and the senses of a tank's own state.

use super::*;
use crate::format::text::Source;
use crate::sim::subsumption::{Decision, Fate, Output, WireState};
use crate::sim::tank::decision;

impl TestGame {
    fn with_layers(mut self, text: &str) -> (Self, Vec<TankLayer>) {
        let layers: Vec<TankLayer> = Source::built_in("layers", text).parse().unwrap();
        self.0.tanks[AGENT] = Tank::new(Some(&layers), 50);
        self.0.start_as_laid_out(0, 0, 12345);
        (self, layers)
    }

    fn with_rules(self, rules: &str) -> Self {
        self.with_layers(&format!(r#"[Rules(name: "a", rules: [{rules}])]"#)).0
    }

    fn play(&mut self, steps: u32) -> TankView {
        let mut workspace = Workspace::default();
        (0..steps).for_each(|_| _ = self.0.step(&mut workspace));
        self.tank(AGENT)
    }

    fn decide(&mut self, layers: &[TankLayer]) -> Decision {
        let (mut senses, mut activations) = Default::default();
        self.0.sense(AGENT, &mut senses);
        let proposals: Vec<_> =
            (0..layers.len()).map(|at| self.0.propose(AGENT, at, &senses, &mut activations)).collect();
        decision(layers, &senses, &proposals, 0)
    }
}

#[test]
fn conditions_are_in_degrees_and_pixels_and_false_of_what_is_absent() {
    // The wall is 30 px ahead, the flag is 100 px away at 90° to the right, and there is no enemy.
    for (when, fires) in [
        ("Below(RayAhead, 31)", true),
        ("Below(RayAhead, 29)", false),
        ("Above(RayAhead, 29)", true),
        ("And([Above(WaypointBearing, 89), Below(WaypointBearing, 91)])", true),
        ("And([Above(WaypointDistance, 99), Above(WaypointDistance, 101)])", false),
        ("Or([Senses(Bump), Below(WaypointDistance, 101)])", true),
        ("Below(EnemyDistance, 100)", false),
        ("Above(EnemyBearing, -10)", false),
        ("Above(ShellNearness, 10)", false),
        ("Not(Senses(EnemyAim))", true),
        ("Below(Health, 4)", false),
        ("Above(Health, 3)", true),
    ] {
        let game = TestGame::new(Task::default(), (558.0, 300.0, 0.0), &[], &[(558.0, 400.0)]);
        let tank = game.with_rules(&format!("(when: {when}, move: Ahead)")).play(1);
        assert_eq!(tank.pose.place.x, if fires { 560.0 } else { 558.0 }, "{when}");
    }
}

#[test]
fn a_bearing_of_exactly_zero_is_not_absence() {
    let game = TestGame::new(Task::default(), (100.0, 300.0, 0.0), &[], &[(400.0, 300.0)]);
    assert_eq!(game.with_rules("(when: Below(WaypointBearing, 5), move: Ahead)").play(1).pose.place.x, 102.0);
}

#[test]
fn a_bump_starts_a_sequence_that_runs_to_its_end() {
    let rules = "(when: Senses(Bump), move: Back, steps: 10, then: [(steps: 3), (turn: Right, steps: 5)]),
        (when: Below(Clock, 2), move: Ahead)";
    let mut game = TestGame::among(&[], (586.0, 300.0, 0.0), &[]).with_rules(rules);
    assert_eq!(game.play(2).pose.place.x, 588.0);
    game.senses([Bump, Health, Clock], [1.0, 0.75, 0.002]);
    let paused = game.play(13).pose;
    assert_eq!((paused.place.x, paused.heading.degrees()), (568.0, 0.0));
    near(game.play(1).pose.heading.degrees(), 4.0);
    near(game.play(50).pose.heading.degrees(), 20.0);
}

#[test]
fn a_new_game_starts_with_no_sequence_running() {
    let mut game =
        TestGame::among(&[], (100.0, 300.0, 0.0), &[]).with_rules("(when: Above(Clock, 4), move: Ahead, steps: 99)");
    assert_eq!(game.play(10).pose.place.x, 110.0);
    game.0.start_as_laid_out(0, 0, 1);
    assert_eq!(game.play(5).pose.place.x, 100.0);
}

#[test]
fn chance_fires_as_often_as_it_says() {
    let mut game = TestGame::among(&[], (20.0, 300.0, 0.0), &[]).with_rules("(when: Below(Chance, 0.2), move: Ahead)");
    // 900 draws give 180 moves, with a standard deviation of 12.
    assert!(((game.play(900).pose.place.x - 20.0) / 2.0 - 180.0).abs() < 36.0);
}

#[test]
fn an_inhibited_layer_is_silent_and_so_are_its_own_wires() {
    let (mut game, layers) = TestGame::among(&[], (100.0, 300.0, 0.0), &[]).with_layers(
        r#"[Rules(name: "wait", inhibits: ["flee"], rules: [(when: Below(Clock, 1), steps: 3)]),
            Rules(name: "flee", inhibits: ["go"], rules: [(move: Back)]),
            Rules(name: "go", rules: [(move: Ahead)])]"#,
    );
    let fates = |decision: Decision| [1, 2].map(|layer| decision.layers[layer].outputs[0]);
    let inhibited = |action, by| Output::Proposes(action, Fate::Inhibited { by });
    assert_eq!(fates(game.decide(&layers)), [inhibited("back", 0), Output::Proposes("ahead", Fate::Won)]);
    let wires: Vec<_> = game.decide(&layers).wires.iter().map(|wire| (wire.from, wire.to, wire.state)).collect();
    assert_eq!(wires, [(0, 1, WireState::Firing), (1, 2, WireState::Idle)]);
    assert_eq!(game.play(3).pose.place.x, 106.0);
    assert_eq!(fates(game.decide(&layers)), [Output::Proposes("back", Fate::Won), inhibited("ahead", 1)]);
    assert_eq!(game.play(1).pose.place.x, 104.0);
}
