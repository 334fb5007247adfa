//! Imports point one way, between the rooms and among the window's files.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::path::Path;
use std::str::SplitWhitespace;

/// Each room, and the others that it may import.
const DOORS: [(&str, &[&str]); 7] = [
    ("sim", &[]),
    ("format", &["sim"]),
    ("draw", &["format", "sim"]),
    ("store", &["format", "sim"]),
    ("jobs", &["store", "draw", "format", "sim"]),
    ("app", &["jobs", "store", "draw", "format", "sim"]),
    ("cli", &["app", "jobs", "store", "draw", "format", "sim"]),
];

/// A path from the crate's root, such as `["app", "panels"]`.
type Module = Vec<String>;

#[test]
fn imports_point_one_way_between_rooms() {
    let (doors, mut wrong) = (BTreeMap::from(DOORS), Vec::new());
    for (module, imported) in imports() {
        let is_shut = |other: &&Module| other[0] != module[0] && !doors[&*module[0]].contains(&&*other[0]);
        wrong.extend(imported.iter().filter(is_shut).map(|it| format!("{} uses {}", module.join("::"), it.join("::"))));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_windows_files_import_each_other_in_no_circle() {
    let mut left = imports();
    left.retain(|module, _| module[0] == "app");
    // A file that imports none of the rest, or that none of them imports, is in no circle.
    while let Some(end) = left.keys().find(|&module| {
        !left[module].iter().any(|it| left.contains_key(it)) || !left.values().any(|it| it.contains(module))
    }) {
        left.remove(&end.clone());
    }
    let uses = |module| left[module].iter().filter(|it| left.contains_key(*it)).map(|it| it.join("::"));
    let circles = left.keys().map(|it| format!("{} uses {}", it.join("::"), Vec::from_iter(uses(it)).join(", ")));
    assert!(left.is_empty(), "{:#?}", Vec::from_iter(circles));
}

/// For each file, the others that it names anything from, in a `use` line or in its code.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut files = BTreeMap::new();
    for (room, _) in DOORS {
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(room), &[], &mut files);
    }
    let imported = |(module, code): (&Module, &String)| {
        let (mut words, mut paths) = (code.split_whitespace().peekable(), Vec::new());
        while let Some(word) = words.next() {
            if words.peek() == Some(&"::") {
                follow(word, &mut words, module.clone(), &mut paths);
            }
        }
        let file =
            |path: Module| (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| files.contains_key(it));
        (module.clone(), paths.into_iter().filter_map(file).filter(|it| it != module).collect())
    };
    files.iter().map(imported).collect()
}

/// Reads code without its tests and comments, and puts spaces round its punctuation.
fn read(path: &Path, parent: &[String], files: &mut BTreeMap<Module, String>) {
    let name = path.file_stem().unwrap().to_string_lossy().into_owned();
    let module = Vec::from_iter(parent.iter().chain([&name]).filter(|it| *it != "mod").cloned());
    if name != "tests" && path.is_dir() {
        path.read_dir().unwrap().for_each(|entry| read(&entry.unwrap().path(), &module, files));
    } else if name != "tests" && path.extension().is_some_and(|it| it == "rs") {
        let text = std::fs::read_to_string(path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let letters = lines.flat_map(|line| line.split("//").next().unwrap().chars().chain([' ']));
        let spaced = |it: char| if it.is_alphanumeric() || "_: ".contains(it) { it.into() } else { format!(" {it} ") };
        // `pub(in crate::app)` imports nothing.
        let code = String::from_iter(letters.map(spaced)).replace("( in crate", "( nowhere").replace("::", " :: ");
        files.insert(module, code);
    }
}

/// Follows `word` and what comes after it from `path`, and adds each end that it reaches: two for `a::{b, c::d}`.
fn follow(word: &str, words: &mut Peekable<SplitWhitespace>, mut path: Module, ends: &mut Vec<Module>) {
    match word {
        "{" => {
            while let Some(word) = words.next().filter(|word| *word != "}") {
                match word {
                    "," => {}
                    "as" => _ = words.next(),
                    _ => follow(word, words, path.clone(), ends),
                }
            }
            return;
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name.into()),
    }
    match words.next_if_eq(&"::").and_then(|_| words.next()) {
        Some(next) => follow(next, words, path, ends),
        None => ends.push(path),
    }
}
