use super::*;

const SCENE: &str = "// Crème\nTanks(\n    goal: Waypoint(),\n    start: (),\n    \
        layers: [Network(name: \"a.b\"), Network(name: \"seek\", hidden: (3, 3))] // kept\n)\n";

#[test]
fn setting_changes_nothing_else() {
    for (path, before, after) in [
        ("layers.seek.hidden", "(3, 3)", "7"),
        ("layers.1.hidden.1", "(3, 3)", "(3, 7)"),
        ("layers.a.b.hidden", "\"a.b\"", "\"a.b\", hidden: 7"),
        ("goal.x", "Waypoint()", "Waypoint(x: 7)"),
        ("start.x", "start: ()", "start: (x: 7)"),
        ("rules.speed", "] // kept\n", "], // kept\n    rules: (speed: 7),\n"),
    ] {
        let (edited, windows) = (SCENE.replace(before, after), |text: &str| text.replace('\n', "\r\n"));
        assert_eq!(set(SCENE, path, "7").unwrap(), edited);
        assert_eq!(set(&windows(SCENE), path, "7").unwrap(), windows(&edited));
    }
}

#[test]
fn a_path_that_leads_nowhere_says_why() {
    for (path, cause) in [
        ("layers.seak.hidden", "there is no `seak` in `layers`; did you mean `seek`?"),
        ("layers.seek.hidden.2", "numbered 0 to 1"),
        ("layers.seek.name.x", "set it as a whole"),
        ("enemies.0.x", "`0` is not a field's name"),
        ("rules..speed", "joined by dots"),
    ] {
        let error = set(SCENE, path, "7").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Checks an edit with both kinds of line end.
#[track_caller]
fn changes(before: &str, edit: impl Fn(&str) -> Result<String, String>, after: &str) {
    for end in ["\n", "\r\n"] {
        assert_eq!(edit(&before.replace('\n', end)).unwrap(), after.replace('\n', end));
    }
}

#[test]
fn values_are_read_as_they_were_typed() {
    assert_eq!(get(SCENE, "layers.seek.hidden"), Some("(3, 3)"));
    assert_eq!(get("(when: Not(Above(Clock, 1.50)))", "when.0.1"), Some("1.50"));
    assert_eq!([get(SCENE, "goal.x"), get(SCENE, "layers.2"), get("(", "a")], [None; 3]);
}

#[test]
fn an_item_comes_and_goes_in_the_manner_of_its_neighbours() {
    for (without, index, with) in [
        ("[]", 0, "[7]"),
        ("[1]", 0, "[7, 1]"),
        ("[1]", 1, "[1, 7]"),
        ("[1,]", 1, "[1, 7,]"),
        ("[1, /* é */ 2]", 1, "[1, /* é */ 7, 2]"),
        ("[\n  ]", 0, "[\n      7,\n  ]"),
        ("[ // a\n\t// b\n\t1,\n]", 0, "[ // a\n\t7,\n\t// b\n\t1,\n]"),
        ("[\n  1, // a\n\n  2,\n]", 1, "[\n  1, // a\n  7,\n\n  2,\n]"),
        ("[\n  1, /* a\n b */\n]", 1, "[\n  1, 7, /* a\n b */\n]"),
    ] {
        let (without, with) = (format!("(a: {without})"), format!("(a: {with})"));
        changes(&without, |text| insert(text, "a", index, "7"), &with);
        changes(&with, |text| remove(text, &format!("a.{index}")), &without);
    }
    changes("()", |text| insert(text, "a", 0, "7"), "(a: [7])");
}

#[test]
fn a_first_field_goes_inside_the_brackets_whatever_comes_before_them() {
    changes("Tanks\n(\n)", |text| set(text, "a", "1"), "Tanks\n(\n    a: 1,\n)");
    changes("Été()", |text| set(text, "a", "1"), "Été(a: 1)");
}

#[test]
fn removing_and_swapping_keep_every_comment() {
    changes("(\n  a: 1, // why\n  b: 2\n)", |text| remove(text, "a"), "(\n  // why\n  b: 2\n)");
    changes("(a: 1 /* , */, b: 2)", |text| remove(text, "a"), "(/* , */ b: 2)");
    changes("(a: Box(x: 1))", |text| remove(text, "a.x"), "(a: Box())");
    changes("(a: [1, // é\n 2, 333])", |text| swap(text, "a", 2, 0), "(a: [333, // é\n 2, 1])");
}

#[test]
fn an_impossible_edit_says_why() {
    for (result, cause) in [
        (remove(SCENE, "layers.seek.hidden.0"), "neither a field nor an item"),
        (set(SCENE, "inf", "1"), "not a field's name"),
        (set(SCENE, &["a"; 200].join("."), "1"), "at most 32 names"),
        (remove(SCENE, "rules"), "`rules` is left out"),
        (insert(SCENE, "layers", 3, "7"), "only 2 items"),
        (insert(SCENE, "goal", 0, "7"), "not a list"),
        (swap(SCENE, "layers", 0, 2), "no item 2"),
    ] {
        assert!(result.as_ref().unwrap_err().contains(cause), "{result:?}");
    }
}
