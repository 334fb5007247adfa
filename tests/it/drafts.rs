//! Editing a scene's text, with undo, while other programs edit its file.

use std::path::Path;

use overrule::format::text::{Encoding, Source, outline};
use overrule::format::{BUILT_INS, Draft, FileChange, Scene};
use overrule::store::here;
use proptest::prelude::*;

use crate::user::User;

const LISTS: [&str; 5] = ["obstacles", "enemies", "layers", "layers.0.senses", "layers.0.rules"];
const FIELDS: [&str; 6] = ["rules.speed", "start.x", "start.y.1", "obstacles.0.x", "about", "goal"];

fn speed(draft: &Draft) -> f32 {
    let Some(Scene::Tanks(scene)) = draft.scene() else { panic!("{:?}", draft.problem()) };
    scene.task.rules.speed
}

fn with_speed(draft: &Draft, speed: &str) -> String {
    outline::set(draft.text(), "rules.speed", speed).unwrap()
}

#[test]
fn a_drag_is_one_step_and_a_mistake_leaves_the_last_good_scene() {
    let mut draft = Draft::open(Path::new("gauntlet"), here()).unwrap();
    for speed in ["3", "4", "99"] {
        draft.drag(with_speed(&draft, speed));
    }
    draft.release();
    assert_eq!(
        (speed(&draft), draft.problem().unwrap().cause.as_str()),
        (4.0, "`speed` must be from 0 to 24, and is 99")
    );
    draft.drag(with_speed(&draft, "5"));
    draft.undo();
    draft.undo();
    assert_eq!((speed(&draft), draft.is_modified(), draft.can_undo(), draft.problem()), (2.0, false, false, None));
    draft.redo();
    draft.edit(with_speed(&draft, "6"));
    assert!(!draft.can_redo() && draft.save().unwrap_err().cause.contains("built in"));
}

#[test]
fn a_draft_follows_its_file_and_loses_neither_side_of_a_conflict() {
    let user = User::new();
    let write = |speed: u32| user.write("s.ron", format!("Tanks(rules: (speed: {speed}))"));
    let mut draft = Draft::open(Path::new("waypoint"), here()).unwrap();
    draft.save_as(&user.path("s.ron"), here()).unwrap();
    assert_eq!((draft.reconcile(), draft.scene().unwrap().name()), (Ok(FileChange::Unchanged), "s"));
    write(3);
    assert_eq!((draft.reconcile(), speed(&draft), draft.is_modified()), (Ok(FileChange::Reloaded), 3.0, false));
    draft.edit(with_speed(&draft, "4"));
    assert_eq!((draft.reconcile(), speed(&draft)), (Ok(FileChange::Unchanged), 4.0));
    write(5);
    assert_eq!((draft.reconcile(), speed(&draft)), (Ok(FileChange::Conflict), 4.0));
    assert!(draft.save().is_err() && user.read("s.ron").contains('5'));
    draft.reload().unwrap();
    assert_eq!(speed(&draft), 5.0);
    draft.undo();
    std::fs::remove_file(user.path("s.ron")).unwrap();
    assert!(draft.reconcile().is_err());
    draft.save().unwrap();
    assert_eq!((user.read("s.ron").as_str(), draft.is_modified()), ("Tanks(rules: (speed: 4))", false));
}

/// One of the editor's edits, picked by four small numbers.
fn edited(text: &str, [kind, which, one, other]: [usize; 4]) -> Result<String, String> {
    let (list, field) = (LISTS[which % LISTS.len()], FIELDS[which % FIELDS.len()]);
    let (one, other) = (one % 3, other % 3);
    match kind % 5 {
        0 => outline::set(text, field, ["7", "(40, 50)", "\"é\""][one]),
        1 => outline::remove(text, field),
        2 => outline::remove(text, &format!("{list}.{one}")),
        3 => outline::insert(text, list, one, "Disc(x: 9, y: 9, radius: 9)"),
        _ => outline::swap(text, list, one, other),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_edits_undo_to_the_same_bytes_and_saving_changes_nothing(
        name in prop::sample::select(&["gauntlet", "brooks", "race", "duel"][..]),
        encoding in prop::sample::select(&[Encoding::Utf8, Encoding::MarkedUtf8, Encoding::Utf16Le, Encoding::Utf16Be][..]),
        line_end in "\r?\n",
        edits in prop::collection::vec((prop::array::uniform4(0..30_usize), any::<bool>()), 0..20),
    ) {
        let (user, original) = (User::new(), Draft::open(Path::new(name), here()).unwrap());
        let bytes = encoding.encode(&original.text().replace('\n', &line_end));
        user.write("é.ron", &bytes);
        let mut draft = Draft::open(&user.path("é.ron"), here()).unwrap();
        prop_assert_eq!(draft.problem(), None);
        for (edit, is_drag) in edits {
            let Ok(text) = edited(draft.text(), edit) else { continue };
            prop_assert!(outline::get(&text, "version").is_some(), "it no longer parses: {text}");
            prop_assert_eq!(text.matches('\n').count(), text.matches(&line_end).count());
            if is_drag { draft.drag(text) } else { draft.edit(text) }
        }
        draft.save().unwrap();
        prop_assert_eq!(&Source::read(&user.path("é.ron"), here()).unwrap(), draft.source());
        while draft.can_undo() {
            draft.undo();
        }
        let mut redone = draft.clone();
        draft.save().unwrap();
        prop_assert_eq!(std::fs::read(user.path("é.ron")).unwrap(), bytes);
        while redone.can_redo() {
            redone.redo();
        }
        prop_assert!(!redone.is_modified());
    }

    #[test]
    fn a_damaged_text_can_be_edited_and_undone(
        which in 0..BUILT_INS.len(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[-(),:\"/*\\[\\]0-9é. \r\n]{0,2}"), 1..3),
        edits in prop::collection::vec(prop::array::uniform4(0..30_usize), 10),
    ) {
        let mut letters: Vec<_> = BUILT_INS[which].scene.chars().collect();
        for (at, patch) in damage {
            let at = at.index(letters.len());
            letters.splice(at..=at, patch.chars());
        }
        let damaged = String::from_iter(letters);
        let mut draft = Draft::new(Source::built_in("damaged", &damaged));
        for text in edits.into_iter().filter_map(|edit| edited(&damaged, edit).ok()) {
            draft.drag(text);
        }
        draft.undo();
        prop_assert_eq!(draft.text(), damaged);
    }
}
