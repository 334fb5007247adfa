//! Unsaved edits are put by, so that none are lost when the window ends without asking.

use std::fs::File;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Editing;
use crate::app::dialogues::{Dialogues, Question};
use crate::app::{Machine, opening};
use crate::format::text::{self, Problem, Source, Version};
use crate::format::{Draft, Scene};
use crate::store;
use crate::store::here;

#[derive(Serialize, Deserialize)]
struct Unsaved {
    version: Version,
    /// The scene's path, or a built-in's name.
    scene: PathBuf,
    text: String,
}

/// Where this window puts its edits by. Its lock tells other windows that it is still open.
#[derive(Resource)]
pub struct Shelter {
    path: PathBuf,
    lock: Option<File>,
    /// The newest edits, and whether the file holds them yet.
    unsaved: Option<Unsaved>,
    is_written: bool,
}

impl Shelter {
    fn write(&mut self) {
        if let Some(unsaved) = self.unsaved.as_ref().filter(|_| !self.is_written) {
            // If this fails the edits are still in the window, and saving them reports its own problems.
            let _ = store::replace(&self.path, text::to_ron(unsaved, 1));
            self.lock = self.lock.take().or_else(|| lock(&self.path));
            self.is_written = true;
        }
    }
}

/// After a Mac's Quit or a lost graphics device no system runs again, but Bevy does drop its resources.
impl Drop for Shelter {
    fn drop(&mut self) {
        self.write();
    }
}

impl FromWorld for Shelter {
    fn from_world(world: &mut World) -> Self {
        let path = folder(world).join(format!("{:016x}.ron", rand::random::<u64>()));
        Self { path, lock: None, unsaved: None, is_written: false }
    }
}

fn folder(world: &World) -> PathBuf {
    world.resource::<Machine>().runs.join("unsaved")
}

/// None if a window holds it.
fn lock(path: &Path) -> Option<File> {
    File::create(path.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
}

fn remove(path: &Path) {
    let _ = [path, &path.with_extension("lock")].map(std::fs::remove_file);
}

/// Gives the shelter the edits as they now are.
pub fn note(world: &mut World) {
    let draft = &world.resource::<Editing>().draft;
    if !draft.is_modified() {
        return forget(world);
    }
    let (source, shelter) = (draft.source(), world.resource::<Shelter>());
    if shelter.unsaved.as_ref().is_none_or(|unsaved| unsaved.text != source.text) {
        let scene =
            source.path.as_ref().and_then(|path| std::path::absolute(path).ok()).unwrap_or(source.name.clone().into());
        let unsaved = Unsaved { version: Version, scene, text: source.text.clone() };
        let shelter = world.resource_mut::<Shelter>().into_inner();
        (shelter.unsaved, shelter.is_written) = (Some(unsaved), false);
    }
}

pub fn put_by(world: &mut World) {
    world.resource_mut::<Shelter>().write();
}

pub fn forget(world: &mut World) {
    let mut shelter = world.resource_mut::<Shelter>();
    if shelter.unsaved.take().is_some() {
        shelter.lock = None;
        remove(&shelter.path);
    }
}

/// Offers the edits of a window that ended without saving or discarding them.
pub fn offer(world: &mut World) {
    let paths = folder(world).read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut orphans = paths.filter(|path| path.extension().is_some_and(|it| it == "ron") && lock(path).is_some());
    let Some((path, unsaved)) =
        orphans.find_map(|path| Some((path.clone(), Source::read(&path, here()).ok()?.parse::<Unsaved>().ok()?)))
    else {
        return;
    };
    let (text, discarded) =
        (format!("Edits to {} were not saved when the window last closed.", unsaved.scene.display()), path.clone());
    let question = Question::new("Recover your edits?", text)
        .answer("Recover", move |world| recover(world, unsaved).map(|()| remove(&path)))
        .answer("Discard", move |_| {
            remove(&discarded);
            Ok(())
        })
        .answer("Later", |_| Ok(()));
    world.resource_mut::<Dialogues>().ask(question);
}

fn recover(world: &mut World, Unsaved { scene, text, .. }: Unsaved) -> Result<(), Problem> {
    let template = opening::template(text.contains("Animats("));
    let original = Scene::find(&scene, here()).ok().map(Draft::new).filter(|draft| draft.scene().is_some());
    let mut draft = original.unwrap_or_else(|| Draft::new(template));
    draft.edit(text);
    opening::edit(world, draft)?;
    note(world);
    put_by(world);
    Ok(())
}
