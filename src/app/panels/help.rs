//! Dialogues: the keys, problems and questions.

use egui::{Context, Grid, Id, Key, Label, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::widgets::{Control, named};
use super::{editor, evolve, inspector, learning, lesson, lower_tabs, theme, timeline, toolbar, transport};
use super::{view_menu, viewing, what_if};
use crate::draw::palette::WARNING;
use crate::format::lesson::MAX_CAPTION;

fn groups() -> [(&'static str, Vec<Control>); 7] {
    use {evolve as run, transport as time, view_menu as view};
    let playing = [time::PLAY, time::STEP, time::STEP_BACK, time::FASTER, time::SLOWER, time::RESTART, time::NEXT];
    let asking = [what_if::BE_A_LAYER, what_if::RESET, inspector::NEXT_ANIMAL, inspector::LAYER, viewing::CONTROL_MAP];
    let looks =
        [view::PRESENT, view::TIMELINE, view::HIERARCHY, view::LOWER_PANEL, view::THEME, view::LARGER, view::SMALLER];
    let runs = [run::EVOLVE, run::CARRY_ON, run::METHOD, run::PACE, run::PAUSE, run::STOP, run::LATEST, run::SAVE];
    let edits = [editor::UNDO, editor::REDO, editor::shapes::DUPLICATE, editor::shapes::DELETE, editor::PUT_DOWN];
    [
        ("Playing", [&playing[..], &[timeline::LAST, timeline::NEXT, timeline::ALARM]].concat()),
        ("Asking why", [&asking[..], &viewing::OTHER_GAMES.map(|it| it.1)].concat()),
        ("Panels", [&toolbar::TABS.map(|it| it.1)[..], &lower_tabs::TABS.map(|it| it.1)].concat()),
        ("Teaching", [&[lesson::ON, lesson::BACK, lesson::AGAIN, lesson::CLOSE], &looks[..], &[view::FIT]].concat()),
        ("Evolving and learning", [&runs[..], &[learning::SKIP, learning::TO_CHANGE]].concat()),
        ("Scenes and files", [&[toolbar::SCENE, toolbar::NEW_SEED][..], &toolbar::FILE.map(|it| it.0)].concat()),
        ("Editing", edits.into()),
    ]
}

/// Shows a dialogue that lists every key. Returns whether it stays open.
pub fn keys(context: &Context) -> bool {
    const COLUMN: f32 = 480.0;
    let (groups, width) = (groups(), 0.92 * context.content_rect().width());
    let count = ((width / COLUMN) as usize).clamp(1, 3);
    dialogue(context, "Keys", |ui| {
        ui.set_width((count as f32 * COLUMN).min(width));
        ui.columns(count, |columns| {
            for (index, (heading, controls)) in groups.iter().enumerate() {
                let ui = &mut columns[index % count];
                Grid::new(heading).spacing([12.0, 0.0]).min_row_height(20.0).min_col_width(100.0).show(ui, |ui| {
                    key_row(ui, "", RichText::new(*heading).font(theme::bold(14.0)).weak());
                    for control in controls {
                        control.handiest_keys(context).inspect(|keys| key_row(ui, keys, control.hint.into()));
                    }
                });
                ui.add_space(10.0);
            }
        });
    })
}

fn key_row(ui: &mut Ui, keys: &str, meaning: RichText) {
    ui.label(RichText::new(keys).font(theme::bold(14.0)));
    ui.label(meaning);
    ui.end_row();
}

/// Shows a dialogue with a bar, of which a `share` from 0 to 1 is full. Returns whether the work is to go on.
pub fn progress(context: &Context, title: &str, share: f32) -> bool {
    let modal = Modal::new(Id::new(title)).show(context, |ui| {
        ui.heading(title);
        ui.add(egui::ProgressBar::new(share).desired_width(320.0).show_percentage());
        ui.button("Cancel").on_hover_text("Stop, and write nothing").clicked()
    });
    !modal.inner
}

/// Asks for the caption of a lesson's step. Returns whether it is to be kept, once the user has said.
pub fn caption(context: &Context, text: &mut String) -> Option<bool> {
    let modal = Modal::new(Id::new("caption")).show(context, |ui| {
        ui.heading("The step's caption");
        let field = ui.add(TextEdit::singleline(text).char_limit(MAX_CAPTION).desired_width(560.0).margin(6));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        named(field, "Caption").request_focus();
        let answer =
            ui.horizontal(|ui| [ui.button("Save step").clicked() || is_entered, ui.button("Cancel").clicked()]);
        answer.inner.contains(&true).then_some(answer.inner[0])
    });
    modal.inner.or(modal.should_close().then_some(false))
}

/// Shows a dialogue that reports an error. Returns whether it stays open.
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
        let quote = Label::new(RichText::new(&place[1..]).monospace()).extend().selectable(true);
        ScrollArea::both().id_salt("place").max_height(120.0).min_scrolled_height(120.0).show(ui, |ui| ui.add(quote));
    }
}

/// Shows a dialogue with a button for each answer, and returns the index of the one that was clicked.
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

/// Shows what is wrong with each thing that is open, over the foot of `area`, and says how much of that it covers.
pub fn mistakes(context: &Context, area: egui::Rect, mistakes: &[(&str, String)]) -> f32 {
    if mistakes.is_empty() {
        return 0.0;
    }
    let popup = egui::Area::new("mistake".into()).pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(area.left_bottom());
    let shown = popup.show(context, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width((area.width() - 14.0).max(0.0));
            for (index, (thing, report)) in mistakes.iter().enumerate() {
                ui.colored_label(WARNING, format!("The {thing} has a mistake, so the last good one is playing."));
                ui.push_id(index, |ui| located(ui, report));
            }
        });
    });
    shown.response.rect.height()
}

/// Lists the mistakes in a brain that plays all the same. With none, it takes no room.
pub fn warnings(ui: &mut Ui, warnings: &[String]) {
    if !warnings.is_empty() {
        ScrollArea::vertical().id_salt("warnings").max_height(68.0).auto_shrink([false, true]).show(ui, |ui| {
            for warning in warnings {
                ui.add(Label::new(RichText::new(format!("Warning: {warning}")).color(WARNING)).wrap());
            }
        });
    }
}

fn dialogue(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size() * egui::vec2(0.94, 0.78);
    let modal = Modal::new(Id::new(title)).show(context, |ui| {
        ui.heading(title);
        ScrollArea::vertical().max_width(room.x).max_height(room.y).min_scrolled_height(room.y).show(ui, contents);
        ui.button("Close").on_hover_text("Close (Escape)").clicked()
    });
    !(modal.inner || modal.should_close())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mac_laptop_has_keys_for_every_control_and_no_two_share_them() {
        let is_lacking = |key: Key| {
            (Key::F1..=Key::F35).contains(&key)
                || [Key::Delete, Key::Insert, Key::Home, Key::End, Key::PageUp, Key::PageDown].contains(&key)
        };
        let controls: Vec<_> = groups().into_iter().flat_map(|group| group.1).chain([toolbar::HELP]).collect();
        for control in controls.iter().filter(|control| is_lacking(control.keys.logical_key)) {
            let keys = control.other_keys.filter(|keys| !is_lacking(keys.logical_key)).expect(control.label);
            let sharers = controls.iter().filter(|it| it.keys == keys || it.other_keys == Some(keys));
            // The What if tab and the Edit tab are never open together.
            assert_eq!(sharers.filter(|it| it.label != what_if::RESET.label).count(), 1, "{}", control.label);
        }
    }
}
