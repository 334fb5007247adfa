//! Unsaved edits are written to a file of their own, so that none are lost when the window ends without asking.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::time::common_conditions::on_timer;
use serde::{Deserialize, Serialize};

use crate::app::opening::{self, Opening};
use crate::app::prelude::*;
use crate::format::text::{self, Version};
use crate::format::{BundledFiles, Draft, Scene};
use crate::store::{self, OwnerLock, here};

/// How often the edits are written. A tab can close with no warning, and writing there costs little.
const INTERVAL: Duration = Duration::from_millis(if cfg!(target_family = "wasm") { 1 } else { 400 });
/// Among the runs.
const FOLDER: &str = "unsaved";

#[derive(Serialize, Deserialize)]
struct Unsaved {
    version: Version,
    /// The scene's path, or a built-in's name.
    scene: PathBuf,
    text: String,
    /// The files of the bundle that the scene came from, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bundled: Option<BundledFiles>,
}

/// This window's file. Its lock tells other windows that this one is still open.
#[derive(Resource)]
struct Autosave {
    path: PathBuf,
    lock: Option<OwnerLock>,
    /// The newest edits, and whether the file holds them yet.
    unsaved: Option<Unsaved>,
    is_written: bool,
}

pub(super) fn plugin(app: &mut App) {
    let name = format!("{:016x}.ron", rand::random::<u64>());
    let path = app.world().resource::<Machine>().runs.join(FOLDER).join(name);
    let write = |mut autosave: ResMut<Autosave>| autosave.write();
    app.insert_resource(Autosave { path, lock: None, unsaved: None, is_written: false })
        .add_systems(Startup, offer)
        .add_systems(Last, (note, write.run_if(on_timer(INTERVAL))).chain());
}

impl Autosave {
    fn write(&mut self) {
        if let Some(unsaved) = self.unsaved.as_ref().filter(|_| !self.is_written) {
            // If this fails the edits are still in the window, and saving them reports its own problems.
            let _ = store::replace(&self.path, text::to_ron(unsaved, 1));
            self.lock = self.lock.take().or_else(|| OwnerLock::take(&self.path));
            self.is_written = true;
        }
    }
}

/// After a Mac's Quit or a lost graphics device no system runs again, but Bevy does drop its resources.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.write();
    }
}

fn remove(path: &Path) {
    store::remove(path);
    store::remove(&path.with_extension("lock"));
}

/// Takes the edits as they now are. Once they are saved or discarded, their file goes.
fn note(editing: Option<Res<Editing>>, mut autosave: ResMut<Autosave>) {
    let Some(source) = editing.as_ref().filter(|it| it.draft.is_modified()).map(|it| it.draft.source()) else {
        if autosave.unsaved.take().is_some() {
            autosave.lock = None;
            remove(&autosave.path);
        }
        return;
    };
    if autosave.unsaved.as_ref().is_none_or(|unsaved| unsaved.text != source.text) {
        let path = source.path.as_ref().map(|path| std::path::absolute(path).unwrap_or(path.clone()));
        let (scene, text) = (path.unwrap_or(source.name.clone().into()), source.text.clone());
        let unsaved = Unsaved { version: Version, scene, text, bundled: source.bundled().cloned() };
        (autosave.unsaved, autosave.is_written) = (Some(unsaved), false);
    }
}

/// Offers the edits of a window that ended without saving or discarding them.
fn offer(machine: Res<Machine>, mut dialogs: ResMut<Dialogs>) {
    let paths = store::files_in(&machine.runs.join(FOLDER)).into_iter();
    let mut orphans =
        paths.filter(|path| path.extension().is_some_and(|it| it == "ron") && OwnerLock::take(path).is_some());
    let read = |path: PathBuf| Some((Source::read(&path, here()).ok()?.parse::<Unsaved>().ok()?, path));
    let Some((unsaved, path)) = orphans.find_map(read) else { return };
    dialogs.ask(Question {
        title: "Recover your edits?",
        text: format!("Edits to {} were not saved when the window last closed.", unsaved.scene.display()),
        answers: vec![
            ("Recover", Action::new(recover, (unsaved, path.clone()))),
            ("Discard", Action::new(discard, path)),
            ("Later", Action::nothing()),
        ],
    });
}

fn recover(
    In((unsaved, path)): In<(Unsaved, PathBuf)>,
    (mut autosave, mut actions): (ResMut<Autosave>, ResMut<Actions>),
    machine: Res<Machine>,
) -> Attempt {
    let bundle = unsaved.bundled.clone().map(|files| files.beside(Source::built_in("", "")));
    let folder = bundle.as_ref().map_or(here(), Source::folder);
    let original = Scene::find(&unsaved.scene, folder).ok().map(Draft::new).filter(|draft| draft.scene().is_some());
    let mut draft = original.unwrap_or_else(|| Draft::new(opening::template(unsaved.text.contains("Animats("))));
    draft.edit(unsaved.text.clone());
    actions.run(opening::show, Opening::of_draft(draft, &machine)?);
    // The edits are in this window's file before the other goes.
    (autosave.unsaved, autosave.is_written) = (Some(unsaved), false);
    autosave.write();
    discard(In(path))
}

fn discard(In(path): In<PathBuf>) -> Attempt {
    remove(&path);
    Ok(())
}
