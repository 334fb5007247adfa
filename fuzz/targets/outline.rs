//! An edit to a text that parses is refused, or gives a text that parses. The first line is the path.
#![no_main]

use overrule::format::text::outline::{self, Edit, Node};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((path, text)) = input.split_once('\n') else { return };
    if let Some(bytes) = outline::find(text, path) {
        assert!(text.get(bytes).is_some());
    }
    if Node::parse(text).is_none() {
        return;
    }
    let edits = [
        Edit::Set(path.into(), "(1, 2)".into()),
        Edit::Remove(path.into()),
        Edit::Insert(path.into(), 0, "3".into()),
        Edit::Insert(path.into(), 1, "3".into()),
        Edit::Swap(path.into(), 0, 1),
    ];
    for edit in edits {
        if let Ok(edited) = outline::apply(text, [edit.clone()]) {
            assert!(Node::parse(&edited).is_some(), "{edit:?} gave\n{edited}");
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    overrule_fuzz::mutate(data, size, most, seed)
});
