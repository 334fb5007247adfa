//! The toolbar's requests, and the desktop's: dropped files, and closing the window.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use egui::Ui;

use super::dialogues::{self, Dialogues};
use super::editing::{Editing, saving};
use super::layout::Side;
use super::opening::{self, BuiltIns, Opened};
use super::playback::Playback;
use super::{Frame, Machine};
use crate::files::Problem;
use crate::panels::toolbar::{Request, Tab, Toolbar};

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_message::<WindowCloseRequested>()
        .add_systems(Update, listen.before(Frame::Listen));
}

fn listen(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Request::Open(path_buf.clone())),
        _ => None,
    });
    for request in dropped.chain(closes.read().map(|_| Request::Quit)) {
        commands.queue(|world: &mut World| dialogues::attempt(world, |world| obey(world, request)));
    }
}

pub fn toolbar(world: &mut World, ui: &mut Ui) {
    let (scene, about) = world.resource::<Opened>().name_and_about();
    let draft = world.get_resource::<Editing>().map(|editing| &editing.draft);
    let toolbar = Toolbar {
        scene,
        about,
        is_built_in: draft.is_none_or(|draft| draft.source().path.is_none()),
        is_modified: draft.is_some_and(|draft| draft.is_modified()),
        built_ins: &world.resource::<BuiltIns>().0,
        recent: &|| saving::recent(world.resource::<Machine>()),
        tab: world.resource::<Side>().0,
        seed: world.resource::<Playback>().seed,
    };
    match toolbar.show(ui) {
        Some(request @ (Request::Save | Request::SaveAs | Request::Quit | Request::Pick | Request::New { .. })) => {
            world.resource_mut::<Dialogues>().after_typing(|world| obey(world, request));
        }
        Some(request) => dialogues::attempt(world, |world| obey(world, request)),
        None => {}
    }
}

fn obey(world: &mut World, request: Request) -> Result<(), Problem> {
    match request {
        Request::BuiltIn(name) => opening::switch(world, opening::find(name.as_ref())?)?,
        Request::New { has_animats } => {
            opening::switch(world, opening::template(has_animats))?;
            world.insert_resource(Side(Tab::Edit));
        }
        Request::Open(path) => opening::open_file(world, &path)?,
        Request::Pick => world.resource_mut::<Dialogues>().pick_file(Box::new(opening::open_file)),
        Request::Save => saving::save(world, Box::new(|_| Ok(())))?,
        Request::SaveAs => saving::save_as(world, Box::new(|_| Ok(())))?,
        Request::Seed(seed) => {
            let mut playback = world.resource_mut::<Playback>();
            playback.seed = seed;
            playback.begin(0);
        }
        Request::Tab(tab) => world.insert_resource(Side(tab)),
        Request::Help => world.resource_mut::<Dialogues>().shows_keys = true,
        Request::Quit => saving::unless_unsaved(world, |world| {
            // Nothing is put by again before the app ends.
            world.remove_resource::<Editing>();
            world.write_message(AppExit::Success);
            Ok(())
        })?,
    }
    Ok(())
}
