//! The toolbar's requests, and the desktop's: dropped files, and closing the window.

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use egui::Ui;

use super::dialogues::{self, Dialogues};
use super::editing::{Editing, saving};
use super::layout::{Shown, Side};
use super::opening::{self, BuiltIns, Opened};
use super::playback::Playback;
use super::settings::{self, Settings};
use super::{Frame, Machine, exporting, saving_views};
use crate::app::panels::toolbar::{self, Tab, Toolbar, ToolbarRequest};
use crate::app::panels::view_menu;
use crate::format::lesson::Panel;
use crate::format::text::Problem;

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
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(ToolbarRequest::Open(path_buf.clone())),
        _ => None,
    });
    for request in dropped.chain(closes.read().map(|_| ToolbarRequest::Quit)) {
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
        scale: world.resource::<Settings>().scale,
    };
    let request = toolbar.show(ui);
    take(world, request);
}

pub fn keys(world: &mut World, ui: &Ui) {
    take(world, toolbar::keyed(ui, world.resource::<Settings>().is_presenting));
}

fn take(world: &mut World, request: Option<ToolbarRequest>) {
    match request {
        Some(
            request @ (ToolbarRequest::Save
            | ToolbarRequest::SaveAs
            | ToolbarRequest::Quit
            | ToolbarRequest::Pick
            | ToolbarRequest::New { .. }),
        ) => {
            world.resource_mut::<Dialogues>().after_typing(|world| obey(world, request));
        }
        Some(request) => dialogues::attempt(world, |world| obey(world, request)),
        None => {}
    }
}

fn obey(world: &mut World, request: ToolbarRequest) -> Result<(), Problem> {
    match request {
        ToolbarRequest::BuiltIn(name) => opening::switch(world, opening::find(name.as_ref())?)?,
        ToolbarRequest::New { has_animats } => {
            opening::switch(world, opening::template(has_animats))?;
            world.insert_resource(Side(Tab::Edit));
        }
        ToolbarRequest::Open(path) => opening::open_file(world, &path)?,
        ToolbarRequest::Pick => world.resource_mut::<Dialogues>().pick_file(Box::new(opening::open_file)),
        ToolbarRequest::Save => saving::save(world, Box::new(|_| Ok(())))?,
        ToolbarRequest::SaveAs => saving::save_as(world, Box::new(|_| Ok(())))?,
        ToolbarRequest::SaveStep => saving_views::save_step(world)?,
        ToolbarRequest::Export => exporting::ask(world)?,
        ToolbarRequest::View(request) => change_view(world, request)?,
        ToolbarRequest::Seed(seed) => {
            let mut playback = world.resource_mut::<Playback>();
            playback.seed = seed;
            playback.begin(0);
        }
        ToolbarRequest::Tab(tab) => world.insert_resource(Side(tab)),
        ToolbarRequest::Help => world.resource_mut::<Dialogues>().shows_keys = true,
        ToolbarRequest::Quit => saving::unless_unsaved(world, |world| {
            // Nothing is put by again before the app ends.
            world.remove_resource::<Editing>();
            world.write_message(AppExit::Success);
            Ok(())
        })?,
    }
    Ok(())
}

fn change_view(world: &mut World, request: view_menu::ViewRequest) -> Result<(), Problem> {
    use view_menu::ViewRequest::*;
    let mut shown = world.resource_mut::<Shown>();
    match request {
        Timeline => shown.toggle(Panel::Timeline),
        Hierarchy => shown.toggle(Panel::Hierarchy),
        Desk if shown.desk().is_some() => shown.set_desk(None),
        Desk => shown.set_desk(Some(Panel::WhatIf)),
        Present => world.resource_mut::<Settings>().is_presenting ^= true,
        Theme => settings::change(world, |settings| settings.theme = settings.theme.other())?,
        Scale(scale) => settings::change(world, |settings| settings.scale = scale)?,
    }
    Ok(())
}
