//! Links and bundles, as they are made, mangled on the way, and opened by someone who has none of the files.

use std::io::Write;

use base64::Engine;
use overrule::format::Bookmark;
use overrule::format::link::{Link, Site};
use overrule::format::text::Problem;

use crate::user::User;

const SITE: &str = "https://example.org/overrule/";

/// With the first release's scenes, brains and lesson.
fn author() -> User {
    let user = User::new();
    let fixtures = user.tree(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1"));
    fixtures.iter().for_each(|(path, text)| user.write(path, text));
    user
}

fn link(user: &User, arguments: &str) -> String {
    user.runs(&format!("link {arguments} --site {SITE}")).trim().into()
}

fn open(link: &str) -> Result<String, Problem> {
    Ok(Link::parse(link)?.open(None)?.source.text)
}

/// A link to a bundle of any text at all.
fn forged(text: &str) -> String {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(text.as_bytes()).unwrap();
    format!("{SITE}#bundle={}", base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()))
}

#[test]
fn a_link_plays_the_same_games_with_its_brain() {
    let (author, reader) = (author(), User::new());
    for world in ["tank", "animat"] {
        let files = format!("{world}s.ron --brain {world}-brain.ron");
        let hash =
            |user: &User, what: &str| user.json(&format!("eval {what} --games 20 --seed 1"))["state_hash"].clone();
        assert_eq!(hash(&reader, &link(&author, &files)), hash(&author, &files));
    }
}

#[test]
fn a_moment_renders_as_it_was_shared() {
    let (author, reader) = (author(), User::new());
    let moment = "tanks.ron --brain tank-brain.ron --seed 4 --game 2 --step 30";
    author.runs(&format!("render {moment} --out a.svg"));
    reader.runs(&format!("render {} --out a.svg", link(&author, moment)));
    assert!(author.read("a.svg") == reader.read("a.svg"));
}

#[test]
fn a_lesson_takes_all_its_files_and_can_be_unpacked() {
    let (author, reader) = (author(), User::new());
    reader.runs(&format!("new week.ron --from {}", link(&author, "lesson.ron --step 2")));
    assert_eq!(reader.runs("check week.ron").trim(), "week.ron: a lesson");
    assert_eq!(reader.read("week-tanks.ron"), author.read("tanks.ron"));
    assert_eq!(reader.tree("").len(), 4);
    author.is_refused(&format!("link lesson.ron --step 4 --site {SITE}"), &["from 1 to 3"]);
}

#[test]
fn built_in_things_are_named_and_not_packed() {
    let user = User::new();
    assert_eq!(link(&user, "gauntlet"), format!("{SITE}#scene=gauntlet"));
    assert_eq!(link(&user, "brooks-layers --step 3"), format!("{SITE}#lesson=brooks-layers&step=3"));
    assert!(link(&user, "duel --seed 2 --embed").contains("#scene=duel&amp;seed=2&amp;embed\""));
}

#[test]
#[cfg(unix)]
fn with_no_site_it_is_a_file_and_a_site_can_be_remembered() {
    let user = author();
    assert!(user.remarks("link tanks.ron").contains("no site is known"));
    assert_eq!(user.runs("check tanks-bundle.ron").trim(), "tanks-bundle.ron: a bundle");
    user.is_refused("link tanks.ron", &["already there"]);
    assert_eq!(link(&user, "tanks.ron --remember"), user.runs("link tanks-bundle.ron").trim());
    user.is_corrected("link tanks.ron --site example.org", &["starts with https://"]);
}

#[test]
fn too_much_for_a_link_is_a_file() {
    let user = User::new();
    let noise = (0..20_000u64).map(|it| format!("// {:x}\n", xxhash_rust::xxh3::xxh3_64(&it.to_le_bytes())));
    user.write("big.ron", format!("{}Tanks()", String::from_iter(noise)));
    assert!(user.remarks(&format!("link big.ron --site {SITE}")).contains("too large for a link"));
    user.runs("check big-bundle.ron");
}

#[test]
fn a_link_survives_mail_and_chat() {
    let link = link(&author(), "tanks.ron");
    let wrapped = Vec::from_iter(link.as_bytes().chunks(72).map(String::from_utf8_lossy)).join("\r\n> ");
    for mangled in [wrapped, format!("<{link}>."), format!("{link}&amp;utm_source=mail"), link.replace('#', "%23")] {
        assert_eq!(open(&mangled), open(&link));
    }
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_says_so() {
    let link = link(&author(), "tanks.ron");
    let start = link.find('=').unwrap() + 1;
    // The last letters, and those of gzip's header, hold bits that nothing reads.
    for at in start..link.len() - 1 {
        assert!(open(&link[..at]).unwrap_err().cause.contains("cut short"), "{at}");
        let changed = [&link[..at], if &link[at..=at] == "A" { "g" } else { "A" }, &link[at + 1..]].concat();
        let opened = open(&changed).map_err(|it| it.cause.contains("damaged") || it.cause.contains("cut short"));
        assert!(opened == Err(true) || opened.ok() == open(&link).ok(), "{at}");
    }
}

#[test]
fn a_link_has_a_files_limits_and_reaches_no_file() {
    let user = author();
    let bundle = |name: &str, text: &str| {
        forged(&format!("Bundle(opens: Scene(file: {name:?}), files: {{{name:?}: {text:?}}})"))
    };
    user.runs(&format!("check {}", bundle("a.ron", "Tanks()")));
    let own_brain = format!("Tanks(brain: {:?})", user.path("tank-brain.ron"));
    for (link, words) in [
        (forged(&" ".repeat(9 << 20)), "more than the limit of 8 MB"),
        (bundle("a.ron", "Tanks(rules: (steps: 4000000000))"), "steps"),
        (bundle("a.ron", r#"Tanks(brain: "tank-brain.ron")"#), "can name only built-ins"),
        (bundle("a.ron", &own_brain), "can name only built-ins"),
        (bundle("../a.ron", "Tanks()"), "cannot be a file of a bundle"),
        (format!("{SITE}#scene=tanks.ron"), "tanks.ron"),
        (format!("{SITE}#scene=gantlet"), "did you mean `gauntlet`"),
        (format!("{SITE}#open=../secret.ron"), "a path on the same site"),
        (format!("{SITE}#open=//example.org/a.ron"), "a path on the same site"),
    ] {
        user.is_refused(&format!("check {link}"), &[words]);
    }
}

#[test]
fn links_that_were_made_before_still_open() {
    let user = User::new();
    let mut lines = include_str!("../fixtures/v2-links/links.txt").lines().map(|line| line.split_once(' ').unwrap());
    assert!(lines.clone().count() >= 5);
    assert!(lines.all(|(hash, link)| user.json(&format!("eval {link} --games 10 --seed 1"))["state_hash"] == hash));
}

#[test]
fn open_fetches_only_from_the_pages_own_folder() {
    for path in ["/a.ron", "//example.net/a", "../a.ron", "a/%2e%2e/b", "%252e%252e/a", "http:a", "a\\b", "%20/a", ""] {
        assert!(Link::parse(&format!("#open={path}")).is_err(), "{path}");
    }
    let link = Link::parse("#open=week%203/lab.ron&step=2").unwrap();
    assert_eq!(link.to_fetch().unwrap(), "week%203/lab.ron");
    let fetched = |text: &str| link.open(Some(text.as_bytes())).map(|it| it.opens).map_err(|it| it.to_string());
    let opens = fetched(r#"Lesson(steps: [(scene: "duel"), (scene: "meadow")])"#);
    assert_eq!(opens, Ok(Bookmark::Lesson { file: "lab.ron".into(), step: 2 }));
    assert!(fetched(r#"Lesson(steps: [(scene: "other.ron")])"#).unwrap_err().contains("only built-ins"));
    assert!(fetched("<!doctype html>").unwrap_err().contains("web page"));
}

#[test]
fn a_site_is_a_web_address_with_no_password() {
    assert_eq!(format!(" {SITE}#scene=duel").parse::<Site>().unwrap().to_string(), SITE);
    for address in ["example.org", "https://", "https://ada:secret@example.org/", "https://example.org/\"><b>"] {
        assert!(address.parse::<Site>().is_err(), "{address}");
    }
}

#[test]
fn a_bundle_keeps_comments_and_no_paths() {
    let user = author();
    user.write("week-3/mine.ron", format!("// Mine.\nTanks(brain: {:?})", user.path("tank-brain.ron")));
    user.runs("link week-3/mine.ron --out one.ron");
    let text = user.read("one.ron");
    assert!(text.contains("// Mine.") && text.contains("TankBrain("));
    assert!(!text.contains(user.path("").to_str().unwrap()) && !text.contains("week-3"));
}
