//! A lesson's caption, and the way through its steps.

use egui::{Align, Key, Label, Layout, Modifiers, RichText, Ui, vec2};
use egui_phosphor::fill as icon;

use super::widgets::Control;

pub const BACK: Control = Control::new("Previous step", icon::CARET_LEFT, Key::PageUp, "Go back a step in the lesson")
    .or(Modifiers::COMMAND, Key::ArrowLeft);
pub const ON: Control = Control::new("Next step", icon::CARET_RIGHT, Key::PageDown, "Go on a step in the lesson")
    .or(Modifiers::COMMAND, Key::ArrowRight);
pub const AGAIN: Control =
    Control::new("Step again", icon::ARROWS_CLOCKWISE, Key::Home, "Set the lesson's step up again")
        .or(Modifiers::COMMAND, Key::R);
pub const CLOSE: Control = Control::new("Close lesson", icon::X, Key::W, "Leave the lesson").with(Modifiers::COMMAND);

const BUTTONS: f32 = 140.0;

pub struct LessonBar<'a> {
    pub title: &'a str,
    pub caption: &'a str,
    pub step: usize,
    pub steps: usize,
}

pub enum LessonRequest {
    Go(usize),
    Close,
}

impl LessonBar<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<LessonRequest> {
        let mut request = None;
        ui.horizontal_top(|ui| {
            let width = (ui.available_width() - BUTTONS - 14.0).max(40.0);
            let letters = (width / 52.0).clamp(17.0, 22.0);
            // Two lines are always kept, so that the world does not jump from step to step.
            ui.allocate_ui_with_layout(vec2(width, 2.5 * letters), Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(vec2(width, 2.5 * letters));
                ui.add(Label::new(RichText::new(self.caption).size(letters)).wrap());
            });
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
                ui.horizontal(|ui| {
                    let (step, has_more) = (self.step, self.step + 1 < self.steps);
                    let offers = [(CLOSE, true, LessonRequest::Close), (AGAIN, true, LessonRequest::Go(step))]
                        .into_iter()
                        .chain([
                            (ON, has_more, LessonRequest::Go(step + 1)),
                            (BACK, step > 0, LessonRequest::Go(step.saturating_sub(1))),
                        ]);
                    for (control, is_open, wanted) in offers {
                        if ui.add_enabled_ui(is_open, |ui| control.icon_button(ui)).inner {
                            request = Some(wanted);
                        }
                    }
                });
                ui.weak(format!("step {} of {}", self.step + 1, self.steps)).on_hover_text(self.title);
            });
        });
        request
    }
}
