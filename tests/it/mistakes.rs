//! Wrong files get a place and a cause, and files as people save them read as the clean one does.

use overrule::format::text::Source;
use overrule::format::{self, BUILT_INS};
use proptest::prelude::*;

use crate::user::User;

const SEEK: &str = r#"Network(name: "seek", senses: [WaypointBearing], drives: [Turn]"#;

#[test]
fn a_mistake_is_reported_with_its_line_column_and_cause() {
    let user = User::new();
    // Each is the second line of a scene, with `@` where the report should point.
    let mistakes = [
        ("@obstacle: []", "unknown field `obstacle`; did you mean `obstacles`?"),
        ("enemies: [(script: @turret)]", "did you mean `Turret`?"),
        ("goal: @Football", "expected one of `Waypoint`, `Combat`, `Race`"),
        ("layers: [@Netwrok()]", "did you mean `Network`?"),
        ("about: \"é\" @goal: Combat", "expected comma"),
        ("rules: (speed: @NaN)", "`speed` must be from 0 to 24, and is NaN"),
        ("start: (x: @(90, 40))", "write (40, 90)"),
        ("start: (y: @700)", "`y` must be from 0 to 600"),
        ("goal: @Combat", "needs an enemy"),
        ("enemies: [@(x: 5)]", "exactly one of `script`, `scripts` and `brain`"),
        ("obstacles: [Disc(x: 99, y: 99, radius: 30)], start: @(x: 90, y: 90)", "the tank has no room"),
        ("obstacles: [Disc(x: 99, y: 99, radius: 30)], goal: @Waypoint(x: 90, y: 90)", "a waypoint has no room"),
        ("stages: [(train: @\"seak\")]", "did you mean `seek`?"),
        ("brain: @\"gauntlat\"", "did you mean `gauntlet`?"),
        ("brain: @\"gone.ron\"", "gone.ron: cannot be read"),
        ("training: (method: @Coevolve)", "co-evolution needs a duel"),
        ("fitness: (time: @-1)", "`time` must be from 0 to 1000"),
        ("fitness: @()", "`fitness` needs one of"),
        ("success: (damage: @1)", "`damage` would always be 0, with no enemy"),
        (
            "obstacles: [Box(x: 300, y: 0, width: 9, height: 590)], start: (x: 50, y: 60), goal: @Waypoint(x: 500, y: 70)",
            "a waypoint at (500, 70) cannot be reached from a start at (50, 60)",
        ),
        (&format!("enemies: [(scripts: @[{}])]", "Lazy,".repeat(101)), "101 scripts, and the limit is 100"),
        ("layers: @[]", "at least one layer"),
        (&format!("layers: [{SEEK}, hidden: @(3, 99))]"), "`hidden` must be from 1 to 16"),
    ];
    for (line, cause) in mistakes {
        user.write("s.ron", format!("Tanks(\n{}\n)", line.replace('@', "")));
        let column = line.chars().position(|letter| letter == '@').unwrap() + 1;
        user.is_refused("check s.ron", &[&format!("s.ron:2:{column}\n"), cause]);
    }
}

#[test]
fn endless_nesting_is_refused() {
    let user = User::new();
    for (before, bracket) in [("layers: [Rules(rules: [(when: ", "Not("), ("start: (x: ", "("), ("start: (x: ", "[")] {
        user.write("s.ron", format!("Tanks({before}{}", bracket.repeat(100_000)));
        user.is_refused("check s.ron", &["s.ron:1:"]);
    }
}

#[test]
fn a_wrong_brain_is_reported_in_its_own_file() {
    let user = User::new();
    user.write("b.ron", format!("TankBrain(layers: [\n{SEEK},\nweights: [1, 2])])"));
    user.is_refused("eval waypoint --brain b.ron", &["b.ron:3:10", "need 15 weights, not 2"]);
    user.write("b.ron", format!("TankBrain(layers: [\n{SEEK}, hidden: (1, 1),\nweights: [1, inf, 1])])"));
    user.is_refused("check b.ron", &["b.ron:3:14", "within ±5"]);
    user.write("b.ron", "TankBrain(version: 2, wings: 2)");
    user.is_refused("check b.ron", &["b.ron:1:", "needs a newer overrule"]);
    user.write("b.ron", "Tanks()");
    user.is_refused("eval waypoint --brain b.ron", &["this is a tank scene, where a tank brain is needed"]);
    user.is_refused("eval gauntlett", &["did you mean `gauntlet`?"]);
}

#[test]
fn layers_that_no_longer_fit_the_brain_are_named() {
    let user = User::new();
    user.runs("new s.ron --from gauntlet");
    user.write("s.ron", user.read("s.ron").replace("RayLeft, RayAhead", "RayAhead"));
    assert_eq!(user.runs("check s.ron"), "s.ron: a tank scene, with avoid untrained\n");
    assert_eq!(user.json("eval s.ron --games 1")["untrained"][0], "avoid");
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let user = User::new();
    user.runs("new s.ron --from gauntlet");
    let text = user.read("s.ron").replace("Reach the flag", "Atteindre l'étendard");
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 5] = [
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        utf_16,
        text.replace("    ", "\t").replace("x: 225", "x: 225.0").into(),
        format!("{text}// a last line with no end").into(),
    ];
    let hash = || user.json("eval s.ron --games 20 --seed 1")["state_hash"].clone();
    let clean = hash();
    for form in forms {
        user.write("s.ron", form);
        assert_eq!(hash(), clean);
    }
    user.write("s.ron", b"Tanks(\nabout: \"caf\xe9\")");
    user.is_refused("check s.ron", &["s.ron:2:12", "UTF-8"]);
    user.write("s.ron", text.replace('\n', "\r"));
    user.is_refused("check s.ron", &["s.ron", "LF or CRLF"]);
    user.write("s.ron", "");
    user.is_refused("check s.ron", &["s.ron", "is empty"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_damaged_file_is_read_or_refused_with_its_name(
        which in 0..2 * BUILT_INS.len(),
        at: prop::sample::Index,
        cut in 0..12_usize,
        patch in "[-(),:\"\\[\\]0-9a-eé. \r\n]{0,4}",
    ) {
        let built_in = &BUILT_INS[which / 2];
        let mut letters: Vec<_> = [built_in.scene, built_in.brain][which % 2].chars().take(20_000).collect();
        let at = at.index(letters.len().max(1));
        letters.splice(at..letters.len().min(at + cut), patch.chars());
        if let Err(problem) = format::check(&Source::built_in("damaged", &String::from_iter(letters))) {
            prop_assert!(problem.to_string().contains("damaged"), "{problem}");
        }
    }
}
