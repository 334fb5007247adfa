//! The toolbar's requests, and the desktop's: dropped files, and closing the window.

use std::path::PathBuf;

use bevy::window::WindowCloseRequested;

use super::layout;
use super::opened::ABOUT_A_MAZE;
use super::panels::toolbar::{self, Toolbar, ToolbarRequest};
use super::panels::view_menu::ViewRequest;
use super::prelude::*;
use super::saving::unless_unsaved;
use super::settings;
use super::{experiment, exporting, lessons, opening, saving, saving_views, sharing};
use crate::draw::palette::PANEL;
use crate::format::Document;
use crate::jobs::gallery::{Category, Exhibit};
use crate::store::here;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_message::<WindowCloseRequested>()
        .add_systems(PreUpdate, listen.before(AppSystems::Actions))
        .add_systems(Panels, toolbar.in_set(Area::Toolbar));
}

fn listen(
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut actions: ResMut<Actions>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(ToolbarRequest::Open(path_buf.clone())),
        _ => None,
    });
    dropped.chain(closes.read().map(|_| ToolbarRequest::Quit)).for_each(|request| actions.run(obey, request));
}

fn toolbar(
    mut ui: ResMut<WindowUi>,
    (opened, editing, machine): (Res<Opened>, Option<Res<Editing>>, Res<Machine>),
    (tab, playback, settings): (Res<State<SideTab>>, Res<Playback>, Res<Settings>),
    (mut dialogs, mut actions): (ResMut<Dialogs>, ResMut<Actions>),
) {
    let draft = editing.as_ref().map(|editing| &editing.draft);
    let scenes = Exhibit::all().iter().filter(|exhibit| exhibit.category != Category::Lessons);
    let about = |it: &Exhibit| if it.category == Category::Mazes { ABOUT_A_MAZE.into() } else { it.about.clone() };
    let toolbar = Toolbar {
        scene: opened.name(),
        about: opened.about(),
        is_built_in: draft.is_none_or(|draft| draft.source().store.is_none()),
        is_modified: draft.is_some_and(|draft| draft.is_modified()),
        built_ins: &scenes.map(|exhibit| (exhibit.name, about(exhibit))).collect::<Vec<_>>(),
        recent: &|| machine.recent(),
        tab: tab.0,
        seed: playback.seed,
        scale: settings.scale,
    };
    let (keyed, panel) = (toolbar::keyed(&ui, settings.is_presenting), egui::Panel::top("toolbar"));
    let clicked = (!settings.is_presenting)
        .then(|| panel.frame(layout::frame(PANEL, 12, 7)).show(&mut ui, |ui| toolbar.show(ui)));
    for request in keyed.into_iter().chain(clicked.and_then(|clicked| clicked.inner)) {
        use ToolbarRequest::*;
        match request {
            Save | SaveAs | Quit | Pick | Share | New { .. } => dialogs.after_typing(Action::new(obey, request)),
            _ => actions.run(obey, request),
        }
    }
}

fn obey(
    In(request): In<ToolbarRequest>,
    (mut dialogs, mut actions): (ResMut<Dialogs>, ResMut<Actions>),
    (mut playback, mut tab): (ResMut<Playback>, ResMut<NextState<SideTab>>),
) -> Attempt {
    match request {
        ToolbarRequest::BuiltIn(name) => actions.push(unless_unsaved(|| Action::new(opening::open_name, name.into()))),
        ToolbarRequest::New { has_animats } => {
            actions.push(unless_unsaved(|| Action::new(opening::open, opening::template(has_animats))));
            tab.set(SideTab(Tab::Edit));
        }
        ToolbarRequest::Open(path) => actions.run(open_file, path),
        ToolbarRequest::Pick => dialogs.pick_file(|path| Action::new(open_file, path)),
        ToolbarRequest::Save => actions.run(lessons::save_lesson_or, Action::new(saving::save, Action::nothing())),
        ToolbarRequest::SaveAs => actions.run(lessons::save_lesson_or, Action::new(saving::save_as, Action::nothing())),
        ToolbarRequest::SaveStep => actions.run(saving_views::save_step, ()),
        ToolbarRequest::Export => actions.run(exporting::ask, ()),
        ToolbarRequest::Share => actions.run(sharing::ask, ()),
        ToolbarRequest::View(request) => actions.run(change_view, request),
        ToolbarRequest::Seed(seed) => {
            playback.seed = seed;
            playback.begin(0);
        }
        ToolbarRequest::Tab(wanted) => tab.set(SideTab(wanted)),
        ToolbarRequest::Help => dialogs.shows_keys = true,
        ToolbarRequest::Quit => actions.push(unless_unsaved(|| Action::new(quit, ()))),
    }
    Ok(())
}

/// Opens a file as whatever it is.
pub fn open_file(In(path): In<PathBuf>, mut actions: ResMut<Actions>) -> Attempt {
    let source = Source::read(&path, here())?;
    match source.parse() {
        Ok(Document::TankBrain(_) | Document::AnimatBrain(_)) => actions.run(opening::open_brain, Some(path)),
        Ok(Document::Experiment(_)) => actions.run(experiment::open, source),
        // It is read again afterwards, since the edits may be saved to this very file.
        _ => actions.push(unless_unsaved(|| Action::new(opening::open_name, path.clone()))),
    }
    Ok(())
}

fn quit(mut commands: Commands) -> Attempt {
    // Edits that were discarded must not be offered again.
    commands.remove_resource::<Editing>();
    commands.write_message(AppExit::Success);
    Ok(())
}

fn change_view(
    In(request): In<ViewRequest>,
    (mut shown, mut settings, mut actions): (ResMut<Shown>, ResMut<Settings>, ResMut<Actions>),
) -> Attempt {
    let before = (settings.theme, settings.scale);
    match request {
        ViewRequest::Timeline => shown.toggle(Panel::Timeline),
        ViewRequest::Hierarchy => shown.toggle(Panel::Hierarchy),
        ViewRequest::LowerPanel if shown.lower().is_some() => shown.set_lower(None),
        ViewRequest::LowerPanel => shown.set_lower(Some(Panel::WhatIf)),
        ViewRequest::Present => settings.is_presenting ^= true,
        ViewRequest::Theme => settings.theme = settings.theme.other(),
        ViewRequest::Scale(scale) => settings.scale = scale,
    }
    if before != (settings.theme, settings.scale) {
        actions.run(settings::remember, ());
    }
    Ok(())
}
