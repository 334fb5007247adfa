//! The files that a scene or a lesson names, and moving them with it.

use std::path::Path;

use super::text::outline::{self, Edit, Node};
use super::text::{Problem, Source};
use super::{Folder, Scene, built_in};

/// The fields of a scene or a lesson that may name a brain.
pub fn brain_fields(tree: &Node) -> Vec<String> {
    let lists = [("enemies", "brain"), ("layers", "from"), ("steps", "brain")];
    lists.into_iter().flat_map(|(list, key)| fields_in(tree, list, key)).chain(["brain".into()]).collect()
}

fn fields_in(tree: &Node, list: &str, key: &str) -> Vec<String> {
    (0..tree.list(list).len()).map(|index| format!("{list}.{index}.{key}")).collect()
}

/// Copies the files that a scene or a lesson names to beside `path`, and gives the text that names the copies from
/// there. No file is replaced, and nothing is written at `path` itself.
pub fn copy_named_files(source: &Source, path: &Path, folder: Folder) -> Result<String, Problem> {
    gather(source, &mut |file| copy_beside(file, path, folder)).map(|moved| moved.text)
}

/// Copies a file to beside `owner`, under a name that is free or holds the same already, and gives that name.
pub fn copy_beside(file: &Source, owner: &Path, folder: Folder) -> Result<String, Problem> {
    let stem = format!("{}-{}", owner.file_stem().unwrap_or_default().display(), file.stem());
    for name in numbered(&stem, "ron") {
        let path = owner.with_file_name(&name);
        if !folder.has_file(&path) {
            return file.save_as(&path, folder).map(|_| name);
        } else if Source::read(&path, folder).is_ok_and(|there| there.text == file.text) {
            return Ok(name);
        }
    }
    unreachable!("names do not run out")
}

/// `a.ron`, `a-2.ron`, `a-3.ron` and so on.
pub fn numbered(stem: &str, extension: &str) -> impl Iterator<Item = String> {
    let later = (2..).map(move |number: u64| format!("{stem}-{number}.{extension}"));
    [format!("{stem}.{extension}")].into_iter().chain(later)
}

/// Takes a file to its new place, and gives its name there.
type Keep<'a> = dyn FnMut(&Source) -> Result<String, Problem> + 'a;

/// Gives `keep` each file that a scene or a lesson names, and those that its scenes name, and mends the names.
/// Built-ins, and names that lead nowhere, stay as they are.
pub(super) fn gather(source: &Source, keep: &mut Keep) -> Result<Source, Problem> {
    let with_brains = |source: &Source, keep: &mut Keep| repoint(source, brain_fields, built_in::find_brain, keep);
    let mut keep_scene = |scene: &Source| with_brains(scene, keep).and_then(|scene| keep(&scene));
    let with_scenes = repoint(source, |tree| fields_in(tree, "steps", "scene"), Scene::find, &mut keep_scene)?;
    with_brains(&with_scenes, keep)
}

fn repoint(
    source: &Source,
    fields: fn(&Node) -> Vec<String>,
    find: fn(&Path, Folder) -> Result<Source, Problem>,
    keep: &mut Keep,
) -> Result<Source, Problem> {
    let (tree, mut edits) = (Node::parse(&source.text).unwrap_or_default(), Vec::new());
    for field in fields(&tree) {
        let file = tree.get(&field).and_then(|name| find(name.word.as_ref(), source.folder()).ok());
        if let Some(file) = file.filter(|file| file.store.is_some()) {
            edits.push(Edit::Set(field, outline::quoted(&keep(&file)?)));
        }
    }
    let text = outline::apply(&source.text, edits).map_err(|cause| Problem::with(&source.name, cause))?;
    Ok(Source { text, ..source.clone() })
}
