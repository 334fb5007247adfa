//! Expected values are from Wilson 1994 and 1995, Lanzi's xcslib, and arithmetic.

use super::problems::{Environment, MAZES, Maze, Multiplexer, Practice};
use super::*;
use crate::sim::math::Seed;

fn maze(name: &str) -> Maze {
    Maze::parse(MAZES.iter().find(|maze| maze.0 == name).unwrap().1).unwrap()
}

fn practised<P: Environment>(problem: P, kind: LearnerKind, settings: LearnerSettings, trials: u64) -> Practice<P> {
    let mut practice = Practice::new(problem, kind, settings, Seed(1)).unwrap();
    practice.run(trials);
    practice
}

fn on_six_bits(kind: LearnerKind, trials: u64) -> Learner {
    practised(Multiplexer::new(6).unwrap(), kind, LearnerSettings::default(), trials).learner().clone()
}

fn opinions(learner: &Learner, action: ActionIndex) -> Vec<f32> {
    (0..64).map(|input| learner.values(input).get(action).unwrap_or(-1.0)).collect()
}

fn assert_close(left: &[f32], right: &[f32], kind: LearnerKind) {
    assert!(left.iter().zip(right).all(|(a, b)| (a - b).abs() < 1e-5), "{kind}: {left:?} and {right:?}");
}

#[test]
fn the_classic_mazes_have_their_published_optima() {
    let optima = [1.6875, 1.6875, 9.5, 3.5, 4.611, 5.194];
    for ((name, _), optimum) in MAZES.into_iter().zip(optima) {
        assert!((maze(name).optimum().unwrap() - optimum).abs() < 0.001, "{name}");
    }
    assert_eq!([maze("woods1"), maze("woods2")].map(|maze| maze.task().inputs), [16, 24]);
}

#[test]
fn a_maze_lets_its_agent_pass_between_diagonal_obstacles() {
    assert_eq!(Maze::parse("TTTT\nT.TT\nTTFT\nTTTT").unwrap().optimum(), Some(1.0));
}

#[test]
fn an_optimum_counts_the_steps_that_tell_alike_cells_apart() {
    let steps = |rows: &str| Maze::parse(&rows.replace(' ', "\n")).map(|it| (it.shortest_way(), it.optimum())).unwrap();
    // Woods101. Either of its two alike cells is a guess that costs two steps half the time.
    assert_eq!(steps("TTTTTTT T.....T T.T.T.T T.TFT.T TTTTTTT"), (2.7, Some(2.9)));
    // Woods100, likewise.
    assert_eq!(steps("TTTTTTTTT T...F...T TTTTTTTTT"), (2.0, Some(14.0 / 6.0)));
    let field = format!("{} {}F", vec![".".repeat(30); 29].join(" "), ".".repeat(29));
    assert_eq!(steps(&field).1, None);
}

#[test]
fn a_maze_reads_the_same_however_it_was_saved() {
    assert_eq!(Maze::parse("\u{feff}TTT\r\n*.F \r\n\r\n"), Maze::parse("TTT\n..F"));
}

#[test]
fn a_bad_maze_is_refused_with_its_place() {
    let faults = [
        ("// a comment\nTTT\nT.\nTFT", "line 3, column 3: this row has 2 cells"),
        ("TTT\n.éF", "line 2, column 2: 'é' is not a cell"),
        ("TTTTTT\nT.FT.T\nTTTTTT", "line 2, column 5: no food can be reached"),
        ("...", "line 1, column 1: a maze needs"),
        ("", "line 1, column 1: the map has no rows"),
    ];
    for (text, message) in faults {
        let error = Maze::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_multiplexer_answers_with_the_addressed_bit() {
    let answer =
        |text: &str| Multiplexer::new(6).unwrap().answer(TernaryCondition::try_from(text.to_string()).unwrap().bits);
    assert_eq!(["001000", "010100", "100010", "101101", "110001"].map(answer), [1, 1, 1, 0, 1]);
}

#[test]
fn xcs_solves_the_multiplexers() {
    for (bits, trials) in [(6, 5_000), (11, 15_000), (20, 60_000)] {
        assert_eq!(
            practised(Multiplexer::new(bits).unwrap(), LearnerKind::Xcs, LearnerSettings::default(), trials).score(),
            1.0
        );
    }
}

#[test]
fn the_fittest_rules_of_xcs_are_the_sixteen_most_general() {
    let variants = [
        LearnerSettings::default(),
        LearnerSettings { tournament: Some(0.0), set_subsumption: Some(true), ..LearnerSettings::default() },
    ];
    for settings in variants {
        let rule_summaries =
            practised(Multiplexer::new(6).unwrap(), LearnerKind::Xcs, settings, 10_000).learner().rule_summaries();
        for summary in &rule_summaries[..16] {
            assert_eq!((summary.when.care.count_ones(), summary.accurate), (3, Some(true)), "{summary:?}");
        }
    }
}

#[test]
fn xcs_finds_the_shortest_ways_through_the_mazes() {
    for name in ["woods1", "woods2", "maze4", "maze5", "maze6"] {
        let score = practised(maze(name), LearnerKind::Xcs, LearnerSettings::default(), 5_000).score();
        assert!(score <= 1.05 * maze(name).optimum().unwrap(), "{name}: {score}");
    }
}

#[test]
fn zcs_follows_wilsons_curve_in_woods1() {
    let mean_steps_before = |trials: u64| {
        let runs = (0..5).flat_map(|seed| {
            let mut practice =
                Practice::new(maze("woods1"), LearnerKind::Lcs, LearnerSettings::default(), Seed(seed)).unwrap();
            practice.run(trials - 200);
            std::iter::repeat_with(move || practice.step()).flatten().filter(|trial| !trial.greedy).take(200)
        });
        runs.map(|trial| trial.score).sum::<f32>() / 1000.0
    };
    let (early, late) = (mean_steps_before(1_000), mean_steps_before(10_000));
    assert!((3.3..4.7).contains(&early) && (2.5..3.5).contains(&late), "{early}, {late}");
}

#[test]
fn the_immune_and_neural_learners_solve_woods1() {
    for kind in [LearnerKind::Ais, LearnerKind::Nql] {
        let score = practised(maze("woods1"), kind, LearnerSettings::default(), 2_000).score();
        assert!(score <= 1.1 * 1.6875, "{kind}: {score}");
    }
}

#[test]
fn only_hidden_neurons_can_represent_the_multiplexer() {
    let score = |kind| practised(Multiplexer::new(6).unwrap(), kind, LearnerSettings::default(), 10_000).score();
    assert!(score(LearnerKind::Nql) > 0.95 && score(LearnerKind::NqlSimple) < 0.8);
}

#[test]
fn a_loaded_learner_goes_on_exactly_as_the_saved_one() {
    for &kind in LearnerKind::ALL {
        let saved = on_six_bits(kind, 500);
        let loaded = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
        let [saved, loaded] = [saved, loaded].map(|mut learner: Learner| {
            let random = &mut Seed(2).stream();
            for input in 0..640 {
                let experience =
                    Experience { input: input % 64, action: input as usize % 2, reward: 0.3, next: None, test: false };
                learner.learn(&experience, random);
            }
            ron::to_string(&learner).unwrap()
        });
        assert_eq!(saved, loaded, "{kind}");
    }
}

#[test]
fn knowledge_that_does_not_fit_its_task_is_refused() {
    for &kind in LearnerKind::ALL {
        let text = ron::to_string(&on_six_bits(kind, 100)).unwrap();
        for (sound, damaged) in [("inputs:6", "inputs:5"), ("inputs:6", "inputs:0"), ("actions:2", "actions:9")] {
            assert!(ron::from_str::<Learner>(&text.replace(sound, damaged)).is_err(), "{kind} with {damaged}");
        }
    }
}

#[test]
fn a_swap_exchanges_one_action_and_leaves_the_other() {
    for &kind in LearnerKind::ALL {
        let (wise, young) = (on_six_bits(kind, 2_000), on_six_bits(kind, 20));
        let (mut a, mut b) = (wise.clone(), young.clone());
        assert!(a.swap(&mut b, &[1]));
        for (learner, kept, gained) in [(&a, &wise, &young), (&b, &young, &wise)] {
            assert_close(&opinions(learner, 0), &opinions(kept, 0), kind);
            assert_close(&opinions(learner, 1), &opinions(gained, 1), kind);
        }
    }
    assert!(!on_six_bits(LearnerKind::Xcs, 0).swap(&mut on_six_bits(LearnerKind::Ais, 0), &[0]));
}

#[test]
fn refilled_rules_have_no_say() {
    for kind in [LearnerKind::Xcs, LearnerKind::Ais] {
        let before = on_six_bits(kind, 20);
        let mut after = before.clone();
        after.refill(10, &mut Seed(2).stream());
        assert!((1..=10).contains(&(after.rule_summaries().len() - before.rule_summaries().len())), "{kind}");
        assert_close(&opinions(&after, 0), &opinions(&before, 0), kind);
    }
}

#[test]
fn settings_must_be_in_range_and_belong_to_the_learner() {
    let refusal = |kind, settings| Practice::new(maze("woods1"), kind, settings, Seed(1)).unwrap_err().to_string();
    let tax = |tax| LearnerSettings { tax: Some(tax), ..LearnerSettings::default() };
    assert_eq!(refusal(LearnerKind::Xcs, tax(0.1)), "`tax` is not a setting of xcs");
    assert_eq!(refusal(LearnerKind::Lcs, tax(f32::NAN)), "`tax` must be from 0 to 1, and is NaN");
}
