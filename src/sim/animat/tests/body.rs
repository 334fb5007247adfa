use super::*;

#[test]
fn each_action_has_its_effect_and_its_price() {
    let cases = [
        (".>..", Action::Forward, 2, 199),
        (".>..", Action::Backward, 0, 199),
        (".>..", Action::Stop, 1, 199),
        (".>X.", Action::Jump, 3, 198),
        (".>X.", Action::Forward, 2, 179),
        (".>T.", Action::Forward, 1, 189),
        (".>#.", Action::Jump, 1, 188),
        (".>.T", Action::Jump, 2, 188),
        (".><.", Action::Forward, 1, 199),
        ("...>", Action::Forward, 3, 189),
    ];
    for (row, action, x, energy) in cases {
        let mut game = game(0, &[row]);
        game.act(0, action);
        let rabbit = &game.animals()[0];
        assert_eq!((rabbit.place.x, rabbit.energy, rabbit.water), (x, energy, 199), "{action:?} in {row}");
    }
}

#[test]
fn a_turn_is_an_eighth() {
    let mut game = game(0, &["...", ".^.", "..."]);
    game.act(0, Action::Left);
    game.act(0, Action::Forward);
    assert_eq!(game.animals()[0].place, Place { x: 0, y: 0 });
}

#[test]
fn food_gives_forty_and_is_back_in_a_hundred_steps_and_water_refills() {
    let (mut game, food) = (game(0, &[">F~"]), Place { x: 1, y: 0 });
    wait(&mut game, 60);
    game.act(0, Action::Forward);
    game.act(0, Action::Forward);
    assert_eq!((game.animals()[0].energy, game.animals()[0].water), (200 - 62 + 40, 200));
    wait(&mut game, 99);
    assert!(!game.grid().at(food).has(Object::Food));
    wait(&mut game, 1);
    assert!(game.grid().at(food).has(Object::Food));
}

#[test]
fn an_empty_store_kills_and_ends_the_game() {
    let game = game(0, &[">"]).finish();
    assert_eq!((game.steps(), game.outcome().lifetime, game.animals()[0].death), (200, 200.0, Some(Death::Hunger)));
}

#[test]
fn a_hunter_eats_the_prey_ahead_and_then_rests() {
    let mut game = game(1, &[">><"]);
    game.step();
    assert_eq!((game.animals()[1].death, game.animals()[2].energy), (Some(Death::Eaten), 200));
    wait(&mut game, 40);
    assert!(game.animals()[0].is_alive());
    game.step();
    assert_eq!(game.animals()[0].death, Some(Death::Eaten));
}

#[test]
fn a_hunter_can_neither_jump_nor_see_or_enter_a_bush() {
    let mut game = game(1, &[">B<.."]);
    game.act(0, Action::Forward);
    assert_eq!(game.sense(1).percept(0), None);
    game.act(1, Action::Forward);
    (0..4).for_each(|_| _ = game.act(1, Action::Left));
    game.act(1, Action::Jump);
    assert!(game.animals()[0].is_alive() && game.animals()[1].place.x == 2);
}

#[test]
fn a_scattered_field_has_its_shares() {
    let grid = Terrain::Scattered(Scatter::default()).draw(1, &mut Seed(1).stream()).0.grid;
    let count = |object| grid.places().filter(|&place| grid.at(place).has(object)).count();
    // Of 38 × 38 cells: 4%, 3%, 1% and 1%.
    assert_eq!([Object::Tree, Object::Food, Object::Trap, Object::Bush].map(count), [58, 43, 14, 14]);
    assert!((157..=156 + 20).contains(&count(Object::Wall)) && (12..=24).contains(&count(Object::Water)));
}

/// Turns the animal 45° to the right, and acts.
fn veer(game: &mut Game, animal: usize, action: Action) -> ActionOutcome {
    game.act(animal, Action::Right);
    game.act(animal, action)
}

#[test]
fn no_animal_passes_between_two_diagonal_blocks() {
    let cases = [
        (["...", "#..", "^#."], Action::Forward, 0, true),
        (["...", "T..", "^#."], Action::Jump, 0, true),
        ([".T.", "..T", "^.."], Action::Jump, 1, true),
        (["...", "#..", "v#."], Action::Backward, 0, true),
        (["...", "#..", "^.."], Action::Jump, 2, false),
        (["...", "B..", "^B."], Action::Forward, 1, false),
    ];
    for (rows, action, cells, collided) in cases {
        let outcome = veer(&mut game(0, &rows), 0, action);
        assert_eq!((outcome.moved.steps(), outcome.collided), (cells, collided), "{action:?} in {rows:?}");
    }
}

#[test]
fn a_hunter_cannot_strike_between_blocks_or_bushes() {
    for (rows, ate) in [(["#^", "^#"], false), (["B^", "^B"], false), (["B^", "^T"], false), (["#^", "^."], true)] {
        assert_eq!(veer(&mut game(1, &rows), 1, Action::Forward).ate, ate, "{rows:?}");
    }
}

#[test]
fn two_diagonal_blocks_feel_like_one_ahead() {
    let sensed = |rows: [&str; 3]| {
        let rule = "IFMATCH(wall, sensor13, any, INHIBIT(avoid, any))";
        let mut game = game_of(mind(&["avoid"], &[rule]), 0, &rows);
        game.act(0, Action::Right);
        (game.sense(0).percept(0), verdict(&game).ruling.holding, game.sensors(0)[SECTORS])
    };
    let closed = sensed([".#X", ".^#", "..."]);
    assert!(closed.0.is_some() && closed.1 == 1);
    assert_eq!(closed, sensed([".##", ".^#", "..."]));
    assert_eq!(sensed([".#.", ".^.", "..."]), (None, 0, None));
}

#[test]
fn every_animal_of_a_field_can_reach_the_others_and_food_and_water() {
    let field = Scatter { width: 20, height: 20, ponds: 1, trees: 0.4, food: 0.005, ..Scatter::default() };
    let species = vec![Species { name: String::new(), diet: Diet::Food, count: 40, needs: true }];
    let world = World { terrain: Terrain::Scattered(field), life: Life::default(), steps: 1, species }.into();
    let mut grids = std::collections::HashSet::new();
    for seed in 0..100 {
        let game = Game::of(&world, &[mind(&[], &[])], Seed(seed), Learning::Off);
        let (mut reached, mut done) = (vec![game.animals()[0].place], 0);
        while let Some(&place) = reached.get(done) {
            for step in (0..8).map(|eighths| Heading::NORTH.turned(eighths).step()) {
                if !game.grid().met(place, step).meets(Objects::SOLID) && !reached.contains(&(place + step)) {
                    reached.push(place + step);
                }
            }
            done += 1;
        }
        let count = |object| reached.iter().filter(|&&place| game.grid().at(place).has(object)).count();
        assert!(count(Object::Prey) == 40 && count(Object::Food) > 0 && count(Object::Water) > 0, "seed {seed}");
        assert!(grids.insert(game.grid().symbols()));
    }
}

#[test]
fn a_game_does_not_go_on_with_an_animal_inside_a_new_wall() {
    let mut walked = game(0, &[">.."]);
    walked.act(0, Action::Forward);
    assert_eq!([">#.", ">.#"].map(|row| walked.set_terrain(game(0, &[row]).world())), [false, true]);
}
