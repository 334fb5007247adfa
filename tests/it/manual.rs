use overrule::format;
use overrule::format::text::Source;

use crate::user::{User, number};

#[test]
fn every_whole_file_in_the_manual_is_valid() {
    let mut checked = 0;
    for page in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap().flatten() {
        // The tutorial's files name the brains that its steps make, and are checked below.
        if page.file_name() == "tutorial.md" || page.path().extension().is_none_or(|it| it != "md") {
            continue;
        }
        let text = std::fs::read_to_string(page.path()).unwrap();
        for block in text.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()) {
            let source = Source::built_in(&page.file_name().to_string_lossy(), block);
            format::check(&source).unwrap_or_else(|problem| panic!("{problem}"));
            checked += 1;
        }
    }
    assert!(checked >= 3);
}

#[test]
fn the_tutorial_leads_to_a_trained_agent() {
    let (user, mut successes) = (User::new(), Vec::new());
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        if let Some(scene) = block.strip_prefix("ron") {
            user.write("mine.ron", scene);
            continue;
        }
        for line in block.lines().skip(1) {
            let (command, words) =
                line.strip_prefix("overrule ").map(|it| it.split_once("# ").unwrap_or((it, ""))).unwrap();
            assert!(user.runs(command).contains(words), "{line}");
            if command.starts_with("eval") {
                successes.push(number(&user.json(command), "success_rate"));
            }
        }
    }
    let [open, blind, by_hand, muted, evolved] = successes[..] else { panic!("{successes:?}") };
    assert!(open > 0.9 && blind < 0.7 && muted == blind, "{successes:?}");
    assert!(by_hand > blind + 0.1 && evolved > 0.9, "{successes:?}");
}
