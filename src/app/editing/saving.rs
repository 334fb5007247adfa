//! Saving the scene, following its file, and asking before work is dropped.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{Editing, recovery};
use crate::app::dialogues::{Dialogues, Errand, Question};
use crate::app::panels::editor::layers;
use crate::app::tanks::Lineup;
use crate::app::{Machine, animats};
use crate::format::text::outline::{self, Edit};
use crate::format::text::{Problem, Source};
use crate::format::{Draft, FileChange, Scene};
use crate::store;
use crate::store::here;

const MOST_RECENT: usize = 8;

/// Does `action`, but first asks about the scene's unsaved edits if it has any.
pub fn unless_unsaved(
    world: &mut World,
    action: impl Fn(&mut World) -> Result<(), Problem> + Clone + Send + Sync + 'static,
) -> Result<(), Problem> {
    let Some(draft) = world.get_resource::<Editing>().map(|it| &it.draft).filter(|it| it.is_modified()) else {
        recovery::forget(world);
        return action(world);
    };
    let (text, after_saving) = (format!("{} has edits that are not saved.", draft.source().name), action.clone());
    let question = Question::new("Save the scene?", text)
        .answer("Save", move |world| save(world, Box::new(after_saving)))
        .answer("Discard", move |world| action(world).map(|()| recovery::forget(world)))
        .answer("Cancel", |_| Ok(()));
    world.resource_mut::<Dialogues>().ask(question);
    Ok(())
}

/// Saves, by way of the file picker if the scene is built in, and only `then` goes on.
pub fn save(world: &mut World, then: Errand) -> Result<(), Problem> {
    match world.get_resource_mut::<Editing>() {
        Some(mut editing) if editing.draft.source().path.is_some() => editing.change(Draft::save)?,
        _ => return save_as(world, then),
    }
    recovery::forget(world);
    then(world)
}

pub fn save_as(world: &mut World, then: Errand) -> Result<(), Problem> {
    let Some(editing) = world.get_resource::<Editing>() else {
        return Err(Problem::with("This view", "has no scene file to save"));
    };
    let name = format!("{}.ron", editing.draft.source().stem());
    let write = |world: &mut World, path: &Path| {
        let mut editing = world.resource_mut::<Editing>();
        let edits = moved_brains(&editing, path);
        editing.edit(edits).map_err(|cause| Problem::with(path.display(), cause))?;
        editing.change(|draft| draft.save_as(path, here()))?;
        remember(world, path);
        recovery::forget(world);
        then(world)
    };
    world.resource_mut::<Dialogues>().save_file(name, Box::new(write));
    Ok(())
}

/// What keeps the scene's brains within reach when it is saved at `path`, since they are named from its folder.
pub fn moved_brains(editing: &Editing, path: &Path) -> Vec<Edit> {
    let (Some(tree), Some(old)) = (&editing.tree, editing.draft.source().folder().path()) else { return Vec::new() };
    let new = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let repointed = |field: String| {
        let name = &tree.get(&field)?.word;
        let brain = old
            .join(name)
            .canonicalize()
            .ok()
            .filter(|brain| new.join(name).canonicalize().ok().as_ref() != Some(brain))?;
        Some(Edit::Set(field, outline::quoted(&store::named_from(&new, &brain))))
    };
    editing.brain_fields().into_iter().filter_map(repointed).collect()
}

/// Writes the brain on show beside the scene, under a name that is free, and saves the scene so that it plays it.
pub fn keep_brain(world: &mut World) -> Result<(), Problem> {
    let draft = &world.resource::<Editing>().draft;
    draft.problem().cloned().map_or(Ok(()), Err)?;
    let (brain, layers) = match world.get_resource::<Lineup>() {
        Some(lineup) => (lineup.brain.to_text(), lineup.brain.layers.clone()),
        None => (animats::brain(world), Vec::new()),
    };
    let keep = move |world: &mut World| {
        let mut editing = world.resource_mut::<Editing>();
        let (source, tree) = (editing.draft.source().clone(), editing.tree.clone().unwrap_or_default());
        let path = source.path.as_ref().expect("it has just been saved");
        let name = store::add_brain_beside(path, brain)?;
        let mut edits = match editing.draft.scene() {
            Some(Scene::Tanks(scene)) => layers::playing_whole(&layers, &scene.layers, &tree),
            _ => vec![Edit::Remove("knowledge_only".into())],
        };
        edits.push(Edit::Set("brain".into(), outline::quoted(&name)));
        let refusal = |cause| {
            Problem::with(&source.name, format_args!("the brain is saved as {name}, but cannot be its own: {cause}"))
        };
        let text = outline::apply(&source.text, edits).map_err(refusal)?;
        Scene::from_source(&Source { text: text.clone(), ..source.clone() }).map_err(|it| refusal(it.cause))?;
        editing.change(|draft| {
            draft.edit(text);
            draft.save()
        })
    };
    save(world, Box::new(keep))
}

/// Takes the scene's file as it now is, but asks first if that would drop unsaved edits.
pub fn follow_file(world: &mut World) -> Result<(), Problem> {
    let is_asking = world.resource::<Dialogues>().is_asking();
    let mut editing = world.resource_mut::<Editing>();
    match editing.draft.reconcile()? {
        FileChange::Reloaded => editing.change(|_| ()),
        // A brain that the scene names may have been mended meanwhile.
        FileChange::Unchanged if editing.draft.problem().is_some() => editing.change(Draft::validate),
        FileChange::Conflict if !is_asking => {
            let text = format!(
                "{} was changed by another program, and here too.\nUndo brings back what reloading replaces.",
                editing.draft.source().name
            );
            let question = Question::new("Which version is to stay?", text)
                .answer("Reload the file", |world| world.resource_mut::<Editing>().change(Draft::reload))
                .answer("Overwrite it", |world| world.resource_mut::<Editing>().change(Draft::overwrite))
                .answer("Save mine elsewhere", |world| save_as(world, Box::new(|_| Ok(()))));
            world.resource_mut::<Dialogues>().ask(question);
        }
        _ => {}
    }
    Ok(())
}

fn recent_file(machine: &Machine) -> PathBuf {
    machine.runs.join("recent.txt")
}

/// Newest first.
pub fn recent(machine: &Machine) -> Vec<PathBuf> {
    let list = std::fs::read_to_string(recent_file(machine)).unwrap_or_default();
    list.lines().map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// The list is a convenience, so failing to write it troubles nobody.
pub fn remember(world: &World, path: &Path) {
    let (machine, path) = (world.resource::<Machine>(), path.canonicalize().unwrap_or(path.into()));
    let others = recent(machine).into_iter().filter(|other| *other != path);
    let lines: String =
        [path.clone()].into_iter().chain(others).take(MOST_RECENT).map(|it| format!("{}\n", it.display())).collect();
    let _ = store::replace(&recent_file(machine), lines);
}
