//! Files and commands as people type and paste them.

use assert_cmd::assert::OutputAssertExt;
use overrule::format::text::Source;
use overrule::format::{self, read_maze};
use overrule::store::here;
use proptest::prelude::*;

use crate::user::User;

const PLAIN: &str = r#"Tanks(
    about: "“Fire” – or ﬂee…", // "a comment’s quote
    rules: (steps: 500, speed: 2.5), fitness: (time: 1),
    start: (x: 60, y: (100, 500)), /* a " /* in */ 2.0 */
    layers: [Rules(name: "seek", rules: [(when: Above(WaypointBearing, -0.25), turn: Right), (move: Ahead)])],
)"#;

#[test]
fn other_spellings_give_the_same_games() {
    let user = User::new();
    let hash = |text: &str| {
        user.write("s.ron", text);
        user.json("eval s.ron --games 20 --seed 1")["state_hash"].clone()
    };
    let plain = hash(PLAIN);
    assert_eq!(Source::read(&user.path("s.ron"), here()).unwrap().text, PLAIN);
    for (typed, spellings) in [
        ("steps: 500", &["steps: 500.0", "steps: 500.", "steps: 5e2", "steps: 0.5E+3", "steps： 500.00"][..]),
        ("    ", &["\u{a0}\u{a0}", "\u{202f}\u{200b}", "\u{3000}"]),
        ("-0.25", &["−0.25", "–0.25"]),
        ("\"seek\"", &["“seek”", "„seek“", "“seek\""]),
        ("fitness", &["ﬁtness", "fit\u{ad}ness"]),
    ] {
        spellings.iter().for_each(|other| assert_eq!(hash(&PLAIN.replace(typed, other)), plain, "{other}"));
    }
    assert_ne!(hash(&PLAIN.replace("-0.25", "0.25")), plain);
}

#[test]
fn a_slip_is_named_where_it_is() {
    let user = User::new();
    // Each is the second line of a scene, with `@` where the report should point.
    for (line, cause) in [
        ("rules: (speed: @2,5)", "a comma ends the number; write 2.5\n"),
        ("rules: (speed: @0,125, steps: 9)", "write 0.125\n"),
        ("training: (games: @100,000)", "a comma ends the number; write 100000\n"),
        ("training: (games: @1,250,000),", "write 1250000\n"),
        ("rules: (steps: @1,500)", "write 1500 or 1.500\n"),
        ("training: (games: @100\u{202f}000)", "a space ends the number; write 100000\n"),
        ("training: (games: @100.000)", "a point does not mark thousands"),
        ("training: (games: @1.000.000)", "for 1000000, leave it out"),
        ("start: (x: (@10,5, 300))", "write 10.5\n"),
        ("training: (games: 1e6), rules: (steps: @500.5)", "must be a whole number"),
        ("training: (games: 1e6), @obstacle: []", "did you mean `obstacles`?"),
        ("start: (x: (10,20), y: (30,40)) @goal: Combat", "expected comma"),
        ("rules: (speed: 2, @5)", "expected a name"),
        (r#"brain: "C:@\Users\me\b.ron""#, "write `/` between folders"),
        (r#"brain: "brains@\", about: "x""#, "write `/` between folders"),
        (r#"brain: @"brains\new.ron""#, "write `/` between folders"),
        (r#"brain: @"brains\tank""#, "write `/` between folders"),
        ("about: \"mine@”, brain: \"duel\"", "a curly quote (U+201D) does not end the text"),
        ("brain: @\"duel\u{2011}split\"", "a dash (U+2011); did you mean `duel-split`?"),
        ("rules: (@ѕpeed: 2)", "(U+0455); did you mean `speed`?"),
        ("@• goal: Combat", "the character '•' (U+2022) cannot stand here"),
    ] {
        user.write("s.ron", format!("Tanks(\n{}\n)", line.replace('@', "")));
        let column = line.chars().position(|letter| letter == '@').unwrap() + 1;
        user.is_refused("check s.ron", &[&format!("s.ron:2:{column}\n"), cause]);
    }
}

#[test]
fn a_look_alike_within_quotes_is_named() {
    let user = User::new();
    user.write("s.ron", r#"Animats(species: [(rules: [(rule: "IFOBJECT(tree, INHIBIT(ﬂee, wander))", timer: 2)])])"#);
    user.is_refused("check s.ron", &["a ligature (U+FB02)"]);
    user.write("s.ron", r#"Animats(map: ["F…T", "....."])"#);
    user.is_refused("check s.ron", &["an ellipsis (U+2026)"]);
    user.write("s.ron", r#"Tanks(brain: "my–brain.ron")"#);
    user.is_refused("check s.ron", &["a dash (U+2013)"]);
}

#[test]
fn a_sweep_asks_about_a_comma_that_may_be_within_a_number() {
    let user = User::new();
    let sweep = |path: &str, values: &str| {
        user.write("e.ron", format!("Experiment(scene: \"waypoint\", sweep: (path: {path:?}, values: {values}))"));
    };
    for (values, meant) in [
        ("[500, 1,200]", "1200 or 1.200"),
        ("[\n500,\n1,200,\n]", "1200"),
        ("[1,5, 2,5]", "1.5"),
        ("[2,000]", "2000"),
        ("[500,2,000]", "no commas inside"),
    ] {
        sweep("rules.steps", values);
        user.is_refused("check e.ron", &["one number?", meant]);
    }
    for (path, values) in [
        ("rules.steps", "[500, 1, 200]"),
        ("rules.steps", "[100,200,300]"),
        ("rules.steps", "[500.0, 1e3]"),
        ("rules.speed", "[0.5,1.5, 2]"),
        ("layers.seek.hidden", "[(4,3), (5,5)]"),
    ] {
        sweep(path, values);
        user.runs("check e.ron");
    }
}

#[test]
fn a_tilde_is_home_in_files_and_in_every_argument() {
    let (user, home) = (User::new(), User::new());
    home.write("maze.map", "TTTT\nT.FT\nTTTT");
    user.write("s.ron", r#"Tanks(brain: "~/b.ron")"#);
    for line in [
        "new ~/w.ron --from waypoint",
        "train ~/w.ron --games 1000 --out=~/b.ron",
        "train waypoint --games 1000 --take seek=~/b.ron --out ~/c.ron",
        "check s.ron ~/c.ron",
        "learn ~/maze.map --trials 10",
    ] {
        user.command(line).env("HOME", home.path("")).env("USERPROFILE", home.path("")).assert().success();
    }
    assert_eq!((user.tree("").len(), home.tree("").len()), (1, 4));
}

#[test]
fn a_maze_may_be_indented_and_commented() {
    let maze = |text: &str| read_maze(&Source::built_in("maze.txt", text));
    let typed = "  // (a corridor)\n    TTTTT\n\tT..FT  // food (east)\r\n\u{a0}TTTTT// wall\n";
    assert_eq!(maze(typed).unwrap(), maze("TTTTT\nT..FT\nTTTTT").unwrap());
    assert_eq!(format::check(&Source::built_in("maze.txt", typed)).unwrap(), "a maze");
    assert!(maze("  TTT\n  T?T").unwrap_err().to_string().contains("maze.txt:2:4"));
}

#[test]
fn no_text_of_a_user_steers_the_terminal() {
    let (user, odd) = (User::new(), r"a\u{1b}[2J\u{7}\r\u{9b}\u{202e}z");
    let experiment =
        format!(r#"Experiment(title: "{odd}", scene: "waypoint", runs: 1, set: {{"training.games": 1000}})"#);
    user.write("e.ron", experiment);
    user.write("s.ron", format!(r#"Tanks(layers: [Network(name: "{odd}", senses: [RayAhead], drives: [Turn])])"#));
    user.write("a.ron", format!(r#"Animats(species: [(name: "{odd}")], training: (nursery: 10))"#));
    user.write("b.ron", format!(r#"Tanks(brain: "{odd}")"#));
    for line in [
        "experiment e.ron --out out",
        "report out",
        "check s.ron a.ron b.ron",
        "train a.ron --out t.ron --force",
        "eval gauntlet --mute \u{1b}[2J\u{9b}",
        "eval gauntlet --games \u{7}\u{9b}",
    ] {
        for flag in ["", "--json"] {
            let output = user.command(&format!("{line} {flag}")).output().unwrap();
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(
                !said.is_empty() && !said.contains(['\u{1b}', '\u{7}', '\r', '\u{9b}', '\u{202e}']),
                "{line}: {said:?}"
            );
        }
    }
    user.write("a.ron", r#"Animats(species: [(name: "two\nlines")], training: (nursery: 10))"#);
    for line in ["train a.ron --out t.ron --force", "eval a.ron --brain t.ron --games 5"] {
        assert!(user.runs(line).contains(r"two\nlines"), "{line}");
    }
    assert!(user.runs("report out").starts_with(r"a\u{1b}[2J"));
}

#[test]
fn a_file_in_the_place_of_a_command_is_opened() {
    // With no such file, no window appears.
    let user = User::new();
    let said = |line: &str| user.command(line).assert().code(1).get_output().stderr.clone();
    assert_eq!(said("mine.ron"), said("open mine.ron"));
    assert_eq!(said("--seed 1 mine.ron --brain duel"), said("open mine.ron"));
    user.is_corrected("trian", &["train"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_slip_is_too_odd_to_report(
        field in "rules: \\(steps: |start: \\(x: \\(|about: \"|",
        typed in "(1e3|500\\.0|000|r#|/\\*|\\*/|//|[-0-9,. e\"“”é\\\\()\n\u{a0}]){0,10}",
    ) {
        for text in [format!("Tanks({field}{typed}"), format!("Experiment(sweep: (path: \"a\", values: [{typed}]))")] {
            if let Err(problem) = format::check(&Source::built_in("typed.ron", &text)) {
                prop_assert!(problem.to_string().contains("typed.ron"), "{problem}");
            }
        }
    }
}
