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
    assert_eq!((game.steps(), game.fates().lifetime, game.animals()[0].death), (200, 200.0, Some(Death::Hunger)));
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
    let grid = Terrain::Scattered(Scatter::default()).draw(&mut Seed(1).stream()).grid;
    let count = |object| grid.places().filter(|&place| grid.at(place).has(object)).count();
    // Of 38 × 38 cells: 4%, 3%, 1% and 1%.
    assert_eq!([Object::Tree, Object::Food, Object::Trap, Object::Bush].map(count), [58, 43, 14, 14]);
    assert!((157..=156 + 20).contains(&count(Object::Wall)) && (12..=24).contains(&count(Object::Water)));
}
