//! Dialogues: the keys, problems and questions.

use egui::{Context, Grid, Id, Label, Modal, RichText, ScrollArea, Ui};

use super::{editor, evolve, inspector, learning, toolbar, transport};

/// Returns whether it stays open.
pub fn keys(context: &Context) -> bool {
    let controls = [
        transport::PLAY,
        transport::STEP,
        transport::FASTER,
        transport::SLOWER,
        transport::RESTART,
        transport::NEXT,
        toolbar::SCENE,
        toolbar::NEW_SEED,
        evolve::EVOLVE,
        evolve::CARRY_ON,
        evolve::METHOD,
        evolve::PACE,
        evolve::PAUSE,
        evolve::STOP,
        evolve::LATEST,
        evolve::SAVE,
        inspector::NEXT_ANIMAL,
        learning::SKIP,
        learning::TO_CHANGE,
        editor::UNDO,
        editor::REDO,
        editor::shapes::DUPLICATE,
        editor::shapes::DELETE,
        toolbar::NEW_TANKS,
        toolbar::NEW_ANIMATS,
        toolbar::SAVE,
        toolbar::SAVE_AS,
        toolbar::OPEN,
        toolbar::QUIT,
    ];
    dialogue(context, "Keys", |ui| {
        Grid::new("keys").spacing([24.0, 0.0]).min_row_height(23.0).show(ui, |ui| {
            for control in toolbar::TABS.map(|(_, control)| control).into_iter().chain(controls) {
                ui.label(RichText::new(context.format_shortcut(&control.keys)).font(super::theme::bold(14.0)));
                ui.label(control.hint);
                ui.end_row();
            }
        });
    })
}

/// Returns whether it stays open.
pub fn problem(context: &Context, report: &str) -> bool {
    dialogue(context, "That did not work", |ui| {
        ui.set_max_width(ui.available_width().max(560.0));
        located(ui, report);
    })
}

/// The cause wraps, and the quoted line under it does not.
fn located(ui: &mut Ui, report: &str) {
    let (cause, place) = report.split_at(report.find("\n ").unwrap_or(report.len()));
    ui.add(Label::new(cause).wrap().selectable(true));
    if !place.is_empty() {
        let quote = Label::new(RichText::new(&place[1..]).monospace().size(12.0)).extend().selectable(true);
        ScrollArea::both().id_salt("place").max_height(120.0).min_scrolled_height(120.0).show(ui, |ui| ui.add(quote));
    }
}

/// Returns the answer that was chosen.
pub fn question(context: &Context, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    let modal = Modal::new(Id::new(title)).show(context, |ui| {
        ui.set_max_width(460.0);
        ui.heading(title);
        ui.label(text);
        ui.add_space(6.0);
        ui.horizontal(|ui| (0..answers.len()).filter(|&index| ui.button(answers[index]).clicked()).last()).inner
    });
    modal.inner
}

/// What is wrong with the scene's text, under a picture of the last good scene.
pub fn mistake(ui: &mut Ui, report: &str) {
    ui.colored_label(crate::picture::palette::WARNING, "The scene has a mistake, so the last good one is playing.");
    located(ui, report);
}

fn dialogue(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size() * 0.8;
    let modal = Modal::new(Id::new(title)).show(context, |ui| {
        ui.heading(title);
        ScrollArea::vertical().max_width(room.x).max_height(room.y).min_scrolled_height(room.y).show(ui, contents);
        ui.button("Close").on_hover_text("Close (Escape)").clicked()
    });
    !(modal.inner || modal.should_close())
}
