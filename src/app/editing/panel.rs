//! The Edit tab, and the tools on the world.

use std::path::PathBuf;

use egui::{Key, RichText, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::keep_brain::keep_brain;
use crate::app::following::CoveredByMistakes;
use crate::app::panels::editor::brush::Brush;
use crate::app::panels::editor::form::Form;
use crate::app::panels::editor::schema::{self, Kind};
use crate::app::panels::editor::shapes::Shapes;
use crate::app::panels::editor::{REDO, UNDO};
use crate::app::panels::theme;
use crate::app::panels::toolbar;
use crate::app::panels::widgets::Control;
use crate::app::prelude::*;
use crate::app::saving;
use crate::format::text::outline::{self, Edit};
use crate::format::{Draft, TankBrain};
use crate::sim::animat::Grid;
use crate::sim::replay::WatchedGame;
use crate::sim::tank::TankLayer;
use crate::store::{self, here};

const KEEP: Control =
    Control::new("Keep brain", icon::BRAIN, Key::K, "Save the scene with the brain on show as its own");
const TAKE: Control = Control::new("Take a layer", icon::STACK, Key::L, "Take a trained layer from a brain's file");

#[derive(Default, Resource)]
struct Tools {
    shapes: Shapes,
    brush: Brush,
    /// A brain's path, and its layers that are on offer.
    donor: Option<(String, Vec<TankLayer>)>,
}

pub(super) fn plugin(app: &mut App) {
    let side = (
        (file_row, form).chain().run_if(resource_exists::<Editing>),
        nothing_to_edit.run_if(not(resource_exists::<Editing>)),
    );
    app.init_resource::<Tools>()
        .add_systems(Panels, side.run_if(in_state(SideTab(Tab::Edit))).in_set(Area::Side))
        .add_systems(Panels, on_the_world.run_if(resource_exists::<Editing>).in_set(Area::Overlay));
    for mode in Mode::WORLDS {
        app.add_systems(OnEnter(mode), |mut tools: ResMut<Tools>| *tools = default());
    }
}

/// The map that the brush paints. Tanks have none.
fn grid(live: &Live) -> Option<&Grid> {
    if let WatchedGame::Animats(animats) = live.watched() { Some(animats.game.grid()) } else { None }
}

fn nothing_to_edit(mut ui: ResMut<SideUi>) {
    ui.centered_and_justified(|ui| ui.weak("Open a scene to edit it, or make one from the File menu."));
}

fn file_row(mut ui: ResMut<SideUi>, mut editing: ResMut<Editing>, mut dialogs: ResMut<Dialogs>, live: Res<Live>) {
    ui.horizontal_wrapped(|ui| {
        // Redo's keys hold undo's, so it is asked first.
        let redoes = REDO.is_keyed(ui);
        if ui.add_enabled_ui(editing.draft.can_undo(), |ui| UNDO.icon_button(ui)).inner {
            editing.change(Draft::undo);
        }
        if ui.add_enabled_ui(editing.draft.can_redo(), |ui| REDO.icon_button(ui)).inner || redoes {
            editing.change(Draft::redo);
        }
        if toolbar::SAVE.button(ui) {
            dialogs.after_typing(Action::new(saving::save, Action::nothing()));
        }
        if KEEP.button(ui) {
            dialogs.after_typing(Action::new(keep_brain, ()));
        }
        if grid(&live).is_none() && TAKE.button(ui) {
            dialogs.pick_file(|path| Action::new(offer_layers, path));
        }
    });
}

fn offer_layers(In(path): In<PathBuf>, editing: Res<Editing>, mut tools: ResMut<Tools>) -> Attempt {
    let trained =
        TankBrain::open(&path, here())?.layers.into_iter().filter(|layer| !layer.weights.is_empty()).collect();
    let name = editing.draft.source().folder().path().map(|folder| store::named_from(folder, &path));
    tools.donor = Some((name.unwrap_or(path.display().to_string()), trained));
    Ok(())
}

fn form(
    (ui, mut editing, tools): (ResMut<SideUi>, ResMut<Editing>, ResMut<Tools>),
    (live, covered): (Res<Live>, Res<CoveredByMistakes>),
    mut notices: MessageWriter<Notice>,
) {
    let (ui, tools) = (&mut **ui.into_inner(), tools.into_inner());
    let Editing { tree: Some(tree), implied, .. } = &*editing else {
        ui.weak("The text cannot be read as RON. Mend it in a text editor, or undo.");
        return;
    };
    let toolbar = |ui: &mut Ui| match grid(&live) {
        None => tools.shapes.toolbar(ui, tree),
        Some(grid) => tools.brush.toolbar(ui, tree, grid),
    };
    let edits = ui.horizontal_wrapped(toolbar).inner;
    let mut form = Form { written: tree, scene: &implied.tree, idle: &implied.idle, edits };
    let fields = if grid(&live).is_none() { &schema::TANKS } else { &schema::ANIMATS };
    donations(ui, &mut tools.donor, &mut form);
    ui.separator();
    ScrollArea::vertical().id_salt("form").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let selected = tools.shapes.selected.as_deref().filter(|path| tree.get(path).is_some());
        let field = |path: &str| fields.iter().find(|field| path.split('.').next() == Some(&field.key));
        if let Some((path, field)) = selected.and_then(|path| Some((path, field(path)?))) {
            ui.label(RichText::new(format!("Selected in {}", field.key)).font(theme::bold(14.0)));
            let kind = if let Kind::List { item, .. } = &field.kind { item } else { &field.kind };
            ui.push_id("selected", |ui| form.item(ui, path, kind));
            ui.separator();
        }
        form.fields(ui, "", fields);
        implied.remark.iter().for_each(|remark| _ = ui.weak(format!("Note: {remark}.")));
        ui.add_space(covered.0);
    });
    let edits = form.edits;
    notices.write_batch(editing.edit(edits).err().map(Notice));
}

/// A button for each of the donor's layers. One that is taken replaces its namesake, or else goes on top.
fn donations(ui: &mut Ui, donor: &mut Option<(String, Vec<TankLayer>)>, form: &mut Form) {
    let Some((path, layers)) = donor else { return };
    let is_done = ui.horizontal_wrapped(|ui| {
        ui.label("Take which?");
        let taken = layers.iter().filter(|layer| ui.button(&layer.name).clicked()).last();
        if let Some(TankLayer { name, senses, drives, hidden, .. }) = taken {
            let (quoted, from) = (outline::quoted(name), outline::quoted(path));
            let text = format!(
                "Network(name: {quoted}, senses: {senses:?}, drives: {drives:?}, hidden: {hidden:?}, from: {from})"
            );
            let namesake =
                form.scene.list("layers").iter().position(|layer| layer.get("name").is_some_and(|it| it.word == *name));
            form.edits.push(namesake.map_or(Edit::Insert("layers".into(), 0, text.clone()), |index| {
                Edit::Set(format!("layers.{index}"), text)
            }));
        }
        ui.button("None").clicked() || taken.is_some()
    });
    donor.take_if(|_| is_done.inner);
}

fn on_the_world(
    (ui, tab, view, live): (Res<WindowUi>, Res<State<SideTab>>, Res<View>, Res<Live>),
    (mut editing, mut tools, mut lens): (ResMut<Editing>, ResMut<Tools>, ResMut<Lens>),
    mut notices: MessageWriter<Notice>,
) {
    lens.is_editing = false;
    if let (Some(response), Some(tree), Tab::Edit) = (lens.response.take(), &editing.tree, tab.0) {
        let painter = ui.painter_at(response.rect);
        lens.is_editing = grid(&live).is_none() || tools.brush.is_held();
        let edits = match grid(&live) {
            None => tools.shapes.canvas(&painter, &response, lens.to_screen, tree, view.size.x),
            Some(grid) => tools.brush.canvas(&painter, &response, lens.to_screen, tree, grid),
        };
        notices.write_batch(editing.edit(edits).err().map(Notice));
    }
    if !ui.input(|input| input.pointer.any_down()) {
        editing.draft.release();
    }
}
