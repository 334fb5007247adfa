use super::*;
use crate::sim::animat::rules::{Symbol, Tree, WireKind};

const LAYERS: [&str; 4] = ["avoid", "food", "water", "wander"];
const PAPERS_EXAMPLE: &str = "[{IFMATCH}, {wall}, {looking-for-food}, {sensor1}, {INHIBIT}, {avoiding-obstacle}, \
                              {AND}, {wandering}, {looking-for-food}]";

/// Food lies ahead and water to the right. Only `avoid` sleeps.
fn between_food_and_water(rules: &[&str]) -> Game {
    game_of(mind(&LAYERS, rules), 0, &["..F..", ".....", "..^.~", "....."])
}

#[test]
fn the_papers_example_reads_and_prints_in_both_notations() {
    let tree: Tree = PAPERS_EXAMPLE.parse().unwrap();
    let nested =
        "IFMATCH(wall, looking-for-food, sensor1, INHIBIT(avoiding-obstacle, AND(wandering, looking-for-food)))";
    assert_eq!((tree.to_string().as_str(), Symbol::listed(&tree.encode()).as_str()), (nested, PAPERS_EXAMPLE));
    assert_eq!(nested.parse(), Ok(tree));
}

#[test]
fn the_papers_example_fires_when_a_forager_meets_a_wall() {
    let mut game = game_of(mind(&["food", "wander", "avoid"], &[PAPERS_EXAMPLE]), 0, &[".....", ">.#F.", "....."]);
    assert_eq!(verdict(&game).ruling.holding, 0, "nothing is running yet");
    game.step();
    let inhibited = Some((WireKind::Inhibit, 2));
    assert_eq!(verdict(&game).ruling.overruled[..3], [inhibited, inhibited, None]);
    assert_eq!(game.preview(0).explain(), "avoid overrules food and wander.");
}

#[test]
fn rules_decide_which_layer_acts() {
    let cases: [(&[&str], _); 9] = [
        (&[], "food"),
        (&["IFOBJECT(hunter, INHIBIT(wander, food))"], "food"),
        (&["IFOBJECT(water, INHIBIT(wander, food))"], "water"),
        (&["IFOBJECT(water, SUPPRESS(wander, food))"], "wander"),
        (&["IFOBJECT(water, INHIBIT(avoid, food))"], "food"),
        (&["IFOBJECT(any, SUPPRESS(water, avoid))"], "water"),
        (&["IFMATCH(water, sensor4, any, INHIBIT(wander, NOT(avoid)))"], "wander"),
        (&["IFMATCH(water, NOT(sensor4), any, INHIBIT(wander, any))"], "food"),
        (&["IFOBJECT(any, AND(SUPPRESS(wander, food), INHIBIT(water, wander)))"], "water"),
    ];
    for (rules, winner) in cases {
        assert_eq!(LAYERS[verdict(&between_food_and_water(rules)).ruling.winner.unwrap()], winner, "{rules:?}");
    }
}

#[test]
fn overruling_ones_overruler_is_a_contradiction_and_fails() {
    let game = between_food_and_water(&["IFOBJECT(any, INHIBIT(water, food))", "IFOBJECT(any, SUPRESS(food, water))"]);
    let Verdict { action, ruling } = verdict(&game);
    assert_eq!((action, ruling.fired, ruling.contradictions), (Action::Right, 0b01, 0b10));
}

#[test]
fn a_rule_that_names_layers_at_both_ends_contradicts_only_a_rule_that_puts_the_lower_first() {
    let all = "IFOBJECT(any, INHIBIT(any, any))";
    let cases: [(&[&str], _); 6] = [
        (&[all], 0),
        (&["IFOBJECT(any, SUPPRESS(NOT(avoid), AND(food, water)))"], 0),
        (&[all, all], 0),
        (&["IFOBJECT(any, INHIBIT(water, food))", all], 0b10),
        (&[all, "IFOBJECT(any, INHIBIT(water, any))"], 0b10),
        (&["IFOBJECT(any, AND(INHIBIT(food, water), INHIBIT(water, food)))"], 1),
    ];
    for (rules, contradictions) in cases {
        assert_eq!(verdict(&between_food_and_water(rules)).ruling.contradictions, contradictions, "{rules:?}");
    }
}

#[test]
fn a_timer_holds_a_rule_after_its_match() {
    let rule = Rule { tree: "IFMATCH(bush, sensor13, any, INHIBIT(wander, food))".parse().unwrap(), timer: 3 };
    let mut game = game_of(mind(&["food", "wander"], &[]).with_rules(vec![rule]).unwrap(), 0, &[">B....F"]);
    let winners = [(); 4].map(|()| {
        game.step();
        game.animals()[0].running
    });
    assert_eq!(winners, [1, 1, 1, 0].map(Some));
}

#[test]
fn hunger_is_an_object_below_a_hundred() {
    let mut game = game_of(mind(&["food"], &["IFOBJECT(hunger, INHIBIT(any, any))"]), 0, &[">"]);
    wait(&mut game, 100);
    assert_eq!(verdict(&game).ruling.holding, 0);
    game.step();
    assert_eq!(verdict(&game).ruling.holding, 1);
}

#[test]
fn a_bad_rule_is_refused_with_its_cause() {
    let cases = [
        ("", "ends where a word should be"),
        ("IFOBJECT(food, INHIBIT(food, water)", "IFOBJECT lacks a comma or its closing bracket"),
        ("IFOBJECT(food)", "should be 2, not 1"),
        ("WHEN(food, water)", "`WHEN` is not a function"),
        ("[{IFOBJECT}, {food}]", "the gene ends before"),
        ("INHIBIT(food, water)", "starts with IFMATCH or IFOBJECT"),
        ("IFOBJECT(food, water)", "`water` stands where INHIBIT or SUPPRESS should be"),
        ("IFOBJECT(cheese, INHIBIT(food, water))", "`cheese` is no object"),
        ("IFMATCH(food, sensor15, any, INHIBIT(food, water))", "`sensor15` is no sensor"),
        ("IFOBJECT(food, INHIBIT(hide, water))", "`hide` is no behaviour here: use avoid, food, water, wander or any"),
        (&"NOT(".repeat(100_000), "at most 500"),
        (&format!("[{}food]", "NOT ".repeat(200)), "at most 500"),
    ];
    for (text, cause) in cases {
        let wire = |tree| mind(&LAYERS, &[]).with_rules(vec![Rule { tree, timer: 1 }]).map_err(|error| error.problem);
        let error = text.parse().and_then(wire).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
