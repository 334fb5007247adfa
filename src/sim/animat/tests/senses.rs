use rand::RngExt;

use super::*;

#[test]
fn sensors_run_clockwise_from_straight_ahead() {
    let mut rows = ["..............."; 15];
    (rows[4], rows[7], rows[9]) = (".......T.......", "......X>.....F.", ".......~.......");
    let seen = game(0, &rows).sensors(0).map(|seen| seen.map(|(object, offset)| (object, offset.steps())));
    let mut expected = [None; SENSORS];
    for (sensor, object, cells) in [
        (1, Object::Food, 6),
        (4, Object::Water, 2),
        (7, Object::Trap, 1),
        (10, Object::Tree, 3),
        (14, Object::Trap, 1),
    ] {
        expected[sensor - 1] = Some((object, cells));
    }
    assert_eq!(seen, expected);
}

#[test]
fn the_nearest_object_is_the_one_that_a_plain_search_finds() {
    let random = &mut Seed(1).stream();
    const SIDE: usize = 150;
    let field = Scatter { width: SIDE, height: SIDE, food: 0.01, ..Scatter::default() };
    let grid = Terrain::Scattered(field).draw(0, random).0.grid;
    for _ in 0..2000 {
        let here = Place { x: random.random_range(0..SIDE as i16), y: random.random_range(0..SIDE as i16) };
        let food = grid.places().filter(|&place| grid.at(place).has(Object::Food)).map(|place| place - here);
        let nearest = food.filter(|offset| offset.is_within(RANGE)).min_by_key(|it| it.x * it.x + it.y * it.y);
        assert_eq!(grid.sight(Object::Food.into(), here).nearest(), nearest);
    }
}

#[test]
fn a_layer_is_told_a_few_bits_that_read_as_words() {
    let cases = [
        ("food", ["..F..", ".....", "..^..", "....."], "food ahead, not adjacent"),
        ("food", ["F....", ".....", "..^..", "....."], "food to the left, not off course, not adjacent"),
        ("food", [".....", "...F.", "..^..", "....."], "food to the right, off course, adjacent, not behind"),
        ("food", [".....", ".....", "..^..", "F...."], "food to the left, off course, behind, not adjacent"),
        (
            "avoid",
            [".....", ".TX..", "..^..", "..#.."],
            "blocked ahead left, ahead and behind; clear left, ahead right and right; trap ahead",
        ),
    ];
    for (name, rows, words) in cases {
        let (input, behaviour) =
            (game_of(mind(&[name], &[]), 0, &rows).sense(0).percept(0).unwrap().input, behaviour(name));
        assert!(behaviour.reads.situations().any(|situation| situation == input));
        assert_eq!(
            behaviour.describe(crate::sim::learners::TernaryCondition::exactly(input.into(), behaviour.senses().len())),
            words
        );
    }
}

#[test]
fn foraging_sleeps_until_the_store_is_down_to_140() {
    let mut game = game_of(Mind::new(vec![AnimatLayer::new(behaviour("food"), Policy::Script)]), 0, &[">..F"]);
    wait(&mut game, 59);
    assert_eq!(game.sense(0).percept(0), None);
    game.step();
    assert!(game.sense(0).percept(0).is_some());
}

#[test]
fn each_step_is_rewarded_by_its_own_effect() {
    let cases = [
        ("food", 0, ".>.F", Action::Forward, 0.5),
        ("food", 0, ".>F.", Action::Forward, 1.0),
        ("food", 0, ".^.F", Action::Right, 0.25),
        ("food", 0, ".^.F", Action::Left, -0.25),
        ("food", 0, ".>XF", Action::Forward, -1.0),
        ("escape", 1, ".<.<", Action::Forward, 0.5),
        ("avoid", 0, ".T>.", Action::Forward, 0.75),
        ("avoid", 0, ".T>.", Action::Backward, -1.0),
    ];
    for (name, foxes, row, action, reward) in cases {
        let mut game = game_of(mind(&[name], &[]), foxes, &[row]);
        let (senses, verdict) = (game.sense(0), Verdict { action, ..verdict(&game) });
        let outcome = game.act(0, action);
        assert_eq!(game.judge(0, &senses, &verdict, &outcome), Some(reward), "{name}: {action:?} in {row}");
    }
}
