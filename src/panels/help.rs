//! Dialogues that only inform: the keys, and problems.

use egui::{Context, Grid, Id, Modal, RichText, ScrollArea, Ui};

use super::{evolve, inspector, learning, toolbar, transport};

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
        toolbar::AGENT,
        toolbar::EXPERIMENT,
        toolbar::OPEN,
        toolbar::QUIT,
    ];
    dialogue(context, "Keys", |ui| {
        Grid::new("keys").spacing([24.0, 0.0]).min_row_height(23.0).show(ui, |ui| {
            for control in controls {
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
        ui.add(egui::Label::new(RichText::new(report).monospace()).extend().selectable(true));
    })
}

fn dialogue(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size() * 0.8;
    let modal = Modal::new(Id::new(title)).show(context, |ui| {
        ui.heading(title);
        ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y).show(ui, contents);
        ui.button("Close").on_hover_text("Close (Escape)").clicked()
    });
    !(modal.inner || modal.should_close())
}
