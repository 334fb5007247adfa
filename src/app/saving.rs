//! Saving the scene, following its file, and asking before work is dropped.

use std::path::{Path, PathBuf};

use super::prelude::*;
use crate::format::references::copy_named_files;
use crate::format::text::outline::{self, Edit};
use crate::format::{Draft, FileChange};
use crate::store::{self, here};

/// Does what `action` makes, but first asks about the scene's unsaved edits if it has any.
pub fn unless_unsaved(action: impl Fn() -> Action) -> Action {
    Action::new(ask_about_edits, [action(), action()])
}

fn ask_about_edits(
    In([action, after_saving]): In<[Action; 2]>,
    editing: Option<Res<Editing>>,
    (mut dialogs, mut actions): (ResMut<Dialogs>, ResMut<Actions>),
) -> Attempt {
    match editing.filter(|editing| editing.draft.is_modified()) {
        None => actions.push(action),
        Some(editing) => dialogs.ask(Question {
            title: "Save the scene?",
            text: format!("{} has edits that are not saved.", editing.draft.source().name),
            answers: vec![
                ("Save", Action::new(save, after_saving)),
                ("Discard", action),
                ("Cancel", Action::nothing()),
            ],
        }),
    }
    Ok(())
}

/// Saves, by way of the file picker if the scene has no file, and only `then` goes on.
pub fn save(In(then): In<Action>, editing: Option<ResMut<Editing>>, mut actions: ResMut<Actions>) -> Attempt {
    match editing.filter(|editing| editing.draft.source().path.is_some()) {
        Some(mut editing) => editing.change(Draft::save).map(|()| actions.push(then))?,
        None => actions.run(save_as, then),
    }
    Ok(())
}

pub fn save_as(In(then): In<Action>, editing: Option<Res<Editing>>, mut dialogs: ResMut<Dialogs>) -> Attempt {
    let editing = editing.ok_or(Problem::with("This view", "has no scene file to save"))?;
    dialogs.save_file(format!("{}.ron", editing.draft.source().stem()), &[], |path| Action::new(write, (path, then)));
    Ok(())
}

fn write(
    In((path, then)): In<(PathBuf, Action)>,
    (mut editing, mut actions): (ResMut<Editing>, ResMut<Actions>),
    (machine, opened, players): (Res<Machine>, Res<Opened>, Res<Players>),
) -> Attempt {
    let is_applied = editing.applied.1 == editing.tree;
    if editing.draft.source().bundled().is_some() {
        store::try_writing(&path)?;
        let text = copy_named_files(editing.draft.source(), &path, here())?;
        editing.change(|draft| draft.edit(text));
        // The brain on show may have come in the bundle too, though the scene does not name it.
        if Players::open(&opened, None, here(), machine.vectors)?.agents.brain_text() != players.agents.brain_text() {
            store::add_brain_beside(&path, players.brain_text(&opened))?;
        }
    }
    let edits = moved_brains(&editing, &path);
    editing.edit(edits).map_err(|cause| Problem::with(path.display(), cause))?;
    editing.change(|draft| draft.save_as(&path, here()))?;
    // Only the names of its brains have changed, so the game and the brain on show stay.
    if is_applied {
        editing.applied.1 = editing.tree.clone();
    }
    machine.remember(&path);
    actions.push(then);
    Ok(())
}

/// What keeps the scene's brains within reach when it is saved at `path`, since they are named from its folder.
pub fn moved_brains(editing: &Editing, path: &Path) -> Vec<Edit> {
    let (Some(tree), Some(old)) = (&editing.tree, editing.draft.source().folder().path()) else { return Vec::new() };
    let new = path.parent().and_then(store::canonical).unwrap_or_default();
    let repointed = |field: String| {
        let name = &tree.get(&field)?.word;
        let brain =
            store::canonical(&old.join(name)).filter(|it| store::canonical(&new.join(name)).as_ref() != Some(it))?;
        Some(Edit::Set(field, outline::quoted(&store::named_from(&new, &brain))))
    };
    editing.brain_fields().into_iter().filter_map(repointed).collect()
}

/// Takes the scene's file as it now is, but asks first if that would drop unsaved edits.
pub fn follow_file(editing: &mut Editing, dialogs: &mut Dialogs) -> Attempt {
    match editing.draft.reconcile()? {
        FileChange::Reloaded => editing.change(|_| ()),
        // A brain that the scene names may have been mended meanwhile.
        FileChange::Unchanged if editing.draft.problem().is_some() => editing.change(Draft::validate),
        FileChange::Conflict if !dialogs.is_asking() => dialogs.ask(Question {
            title: "Which version is to stay?",
            text: format!(
                "{} was changed by another program, and here too.\nUndo brings back what reloading replaces.",
                editing.draft.source().name
            ),
            answers: vec![
                ("Reload the file", Action::new(|mut it: ResMut<Editing>| it.change(Draft::reload), ())),
                ("Overwrite it", Action::new(|mut it: ResMut<Editing>| it.change(Draft::overwrite), ())),
                ("Save mine elsewhere", Action::new(save_as, Action::nothing())),
            ],
        }),
        _ => {}
    }
    Ok(())
}
