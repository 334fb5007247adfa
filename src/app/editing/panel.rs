//! The Edit tab, and the tools on the picture.

use std::path::Path;

use bevy::prelude::*;
use egui::{Align2, Area, Context, Key, RichText, ScrollArea, Ui};
use egui_phosphor::fill as icon;

use super::{Editing, saving};
use crate::app::dialogues::Dialogues;
use crate::app::following;
use crate::app::live::Live;
use crate::app::opening::Opened;
use crate::app::panels::editor::brush::Brush;
use crate::app::panels::editor::form::Form;
use crate::app::panels::editor::implied::Implied;
use crate::app::panels::editor::schema::{self, Kind};
use crate::app::panels::editor::shapes::Shapes;
use crate::app::panels::editor::{REDO, UNDO};
use crate::app::panels::widgets::Control;
use crate::app::panels::{help, theme, toolbar};
use crate::app::view::{Lens, View};
use crate::format::text::outline::{self, Edit, Node};
use crate::format::{Draft, Scene, TankBrain};
use crate::sim::tank::TankLayer;
use crate::store::here;

const KEEP: Control =
    Control::new("Keep brain", icon::BRAIN, Key::K, "Save the scene with the brain on show as its own");
const TAKE: Control = Control::new("Take a layer", icon::STACK, Key::L, "Take a trained layer from a brain's file");

#[derive(Default)]
pub struct Tools {
    shapes: Shapes,
    brush: Brush,
    /// A brain's path, and its layers that are on offer.
    donor: Option<(String, Vec<TankLayer>)>,
}

fn has_tanks(world: &World) -> bool {
    matches!(world.resource(), Opened::Scene(Scene::Tanks(_)))
}

/// Runs `tool` on the scene's tree, and makes the edits that it asks for.
fn wield(world: &mut World, tool: impl FnOnce(&World, &mut Tools, &Node, &Implied) -> Vec<Edit>) {
    let edited = world.try_resource_scope(|world, mut editing: Mut<Editing>| {
        let Editing { tools, tree, implied, .. } = &mut *editing;
        let edits = tree.as_ref().map(|tree| tool(world, tools, tree, implied));
        editing.edit(edits.unwrap_or_default())
    });
    if let Some(Err(cause)) = edited {
        world.resource_mut::<Dialogues>().report(cause);
    }
}

pub fn side(world: &mut World, ui: &mut Ui) {
    if !world.contains_resource::<Editing>() {
        ui.centered_and_justified(|ui| ui.weak("Open a scene to edit it, or make one from the File menu."));
        return;
    }
    let covered = mistake(world, ui.ctx(), ui.max_rect());
    ui.horizontal_wrapped(|ui| file_row(world, ui));
    if world.resource::<Editing>().tree.is_none() {
        ui.weak("The text cannot be read as RON. Mend it in a text editor, or undo.");
    }
    wield(world, |world, tools, tree, implied| {
        let toolbar = |ui: &mut Ui| match has_tanks(world) {
            true => tools.shapes.toolbar(ui, tree),
            false => tools.brush.toolbar(ui, tree, world.resource::<Live>().animats().game.grid()),
        };
        let mut form = Form {
            written: tree,
            scene: &implied.tree,
            idle: &implied.idle,
            edits: ui.horizontal_wrapped(toolbar).inner,
        };
        let fields = if has_tanks(world) { &schema::TANKS } else { &schema::ANIMATS };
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
            ui.add_space(covered);
        });
        form.edits
    });
}

/// Shows the mistakes in what is open, and says how much of the foot of `area` that covers. They lie on top, since
/// nothing must move under a drag that has just made a mistake.
pub fn mistake(world: &World, context: &Context, area: egui::Rect) -> f32 {
    let mistakes = following::mistakes(world);
    if mistakes.is_empty() {
        return 0.0;
    }
    let shown =
        Area::new("mistake".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(area.left_bottom()).show(context, |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width((area.width() - 14.0).max(0.0));
                for (index, (thing, problem)) in mistakes.iter().enumerate() {
                    ui.push_id(index, |ui| help::mistake(ui, thing, &problem.to_string()));
                }
            });
        });
    shown.response.rect.height()
}

fn file_row(world: &mut World, ui: &mut Ui) {
    let mut editing = world.resource_mut::<Editing>();
    // Redo's keys hold undo's, so it is asked first.
    let redoes = REDO.is_keyed(ui);
    if ui.add_enabled_ui(editing.draft.can_undo(), |ui| UNDO.icon_button(ui)).inner {
        editing.change(Draft::undo);
    }
    if ui.add_enabled_ui(editing.draft.can_redo(), |ui| REDO.icon_button(ui)).inner || redoes {
        editing.change(Draft::redo);
    }
    if toolbar::SAVE.button(ui) {
        world.resource_mut::<Dialogues>().after_typing(|world| saving::save(world, Box::new(|_| Ok(()))));
    }
    if KEEP.button(ui) {
        world.resource_mut::<Dialogues>().after_typing(saving::keep_brain);
    }
    if has_tanks(world) && TAKE.button(ui) {
        world.resource_mut::<Dialogues>().pick_file(Box::new(|world, path: &Path| {
            let trained =
                TankBrain::open(path, here())?.layers.into_iter().filter(|layer| !layer.weights.is_empty()).collect();
            let mut editing = world.resource_mut::<Editing>();
            let name = editing.draft.source().folder().path().map(|folder| crate::store::named_from(folder, path));
            editing.tools.donor = Some((name.unwrap_or(path.display().to_string()), trained));
            Ok(())
        }));
    }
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

/// Call it just after the picture is shown. `is_editing` says whether the Edit tab is open.
pub fn canvas(world: &mut World, ui: &Ui, is_editing: bool) {
    let mut lens = world.resource_mut::<Lens>();
    let (response, to_screen) = (lens.response.take().filter(|_| is_editing), lens.to_screen);
    let mut is_busy = false;
    if let Some(response) = response {
        let painter = ui.painter_at(response.rect);
        wield(world, |world, tools, tree, _| {
            is_busy = has_tanks(world) || tools.brush.is_held();
            match has_tanks(world) {
                true => {
                    tools.shapes.canvas(&painter, &response, to_screen, tree, world.resource::<View>().picture.size.x)
                }
                false => tools.brush.canvas(
                    &painter,
                    &response,
                    to_screen,
                    tree,
                    world.resource::<Live>().animats().game.grid(),
                ),
            }
        });
    }
    world.resource_mut::<Lens>().is_lent = is_busy;
    if let Some(mut editing) =
        world.get_resource_mut::<Editing>().filter(|_| !ui.input(|input| input.pointer.any_down()))
    {
        editing.draft.release();
    }
}
