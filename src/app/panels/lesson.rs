//! A lesson's caption, and the way through its steps.

use egui::{Align, Key, Label, Layout, Modifiers, RichText, Ui, vec2};
use egui_phosphor::fill as icon;

use super::widgets::Control;

pub(super) const BACK: Control =
    Control::new("Previous step", icon::CARET_LEFT, Key::PageUp, "Go to the lesson's previous step")
        .or(Modifiers::COMMAND, Key::ArrowLeft);
pub(super) const ON: Control =
    Control::new("Next step", icon::CARET_RIGHT, Key::PageDown, "Go to the lesson's next step")
        .or(Modifiers::COMMAND, Key::ArrowRight);
pub(super) const AGAIN: Control =
    Control::new("Step again", icon::ARROWS_CLOCKWISE, Key::Home, "Set the lesson's step up again")
        .or(Modifiers::COMMAND, Key::R);
pub(super) const CLOSE: Control =
    Control::new("Close lesson", icon::X, Key::W, "Leave the lesson").with(Modifiers::COMMAND);

const BUTTONS: f32 = 140.0;

/// The bar under the toolbar, while a lesson is open.
pub struct LessonBar<'a> {
    /// The lesson's title, which is shown as a tooltip.
    pub title: &'a str,
    /// The words that go with this step.
    pub caption: &'a str,
    /// The step that is shown, counted from 0.
    pub step: usize,
    /// How many steps the lesson has.
    pub steps: usize,
}

/// What the user has asked of the lesson's bar.
pub enum LessonRequest {
    /// Set up this step, counted from 0.
    Go(usize),
    /// Leave the lesson, and keep its scene open.
    Close,
}

impl LessonBar<'_> {
    /// Shows the caption on the left, and the buttons on the right.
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
                    let offers = [
                        (CLOSE, true, LessonRequest::Close),
                        (AGAIN, true, LessonRequest::Go(step)),
                        (ON, has_more, LessonRequest::Go(step + 1)),
                        (BACK, step > 0, LessonRequest::Go(step.saturating_sub(1))),
                    ];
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
