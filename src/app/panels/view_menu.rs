//! The View menu: presenting, the theme, the scale, and which panels are shown.

use egui::{Key, Modifiers, Ui};

use super::widgets::Control;

pub(super) const PRESENT: Control =
    Control::new("Present", "", Key::F5, "Fill the screen and hide the toolbar, or stop")
        .or(Modifiers::COMMAND, Key::Num5);
pub(super) const TIMELINE: Control =
    Control::new("Timeline", "", Key::F7, "Show or hide the timeline").or(Modifiers::COMMAND, Key::Num7);
pub(super) const HIERARCHY: Control =
    Control::new("Hierarchy", "", Key::F8, "Show or hide the hierarchy").or(Modifiers::COMMAND, Key::Num8);
pub(super) const LOWER_PANEL: Control =
    Control::new("Lower panel", "", Key::F9, "Show or hide the panel under the hierarchy")
        .or(Modifiers::COMMAND, Key::Num9);
pub(super) const THEME: Control =
    Control::new("Light or dark", "", Key::F10, "Change between the light and dark themes")
        .or(Modifiers::COMMAND, Key::T);
pub(super) const LARGER: Control =
    Control::new("Larger", "", Key::Equals, "Draw everything larger").with(Modifiers::COMMAND);
pub(super) const SMALLER: Control =
    Control::new("Smaller", "", Key::Minus, "Draw everything smaller").with(Modifiers::COMMAND);
pub(super) const FIT: Control =
    Control::new("Scale with the window", "", Key::Num0, "Let the scale follow the window").with(Modifiers::COMMAND);

/// The scales that the menu offers, in percent and from the smallest up.
pub const SCALES: [u16; 8] = [75, 100, 125, 150, 175, 200, 250, 300];

/// What the user has asked of the View menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewRequest {
    /// Fill the screen and hide the toolbar, or stop doing so.
    Present,
    /// Show or hide the timeline.
    Timeline,
    /// Show or hide the wiring diagram.
    Hierarchy,
    /// Show or hide the panel under the hierarchy.
    LowerPanel,
    /// Change between the light and the dark theme.
    Theme,
    /// Draw everything at this scale, in percent. With none, the scale follows the window's size.
    Scale(Option<u16>),
}

fn items(ui: &Ui) -> [(Control, ViewRequest); 8] {
    let now = (100.0 * ui.ctx().zoom_factor()).round() as u16;
    let larger = SCALES.into_iter().find(|&scale| scale > now).unwrap_or(SCALES[SCALES.len() - 1]);
    let smaller = SCALES.into_iter().rfind(|&scale| scale < now).unwrap_or(SCALES[0]);
    [
        (PRESENT, ViewRequest::Present),
        (TIMELINE, ViewRequest::Timeline),
        (HIERARCHY, ViewRequest::Hierarchy),
        (LOWER_PANEL, ViewRequest::LowerPanel),
        (THEME, ViewRequest::Theme),
        (LARGER, ViewRequest::Scale(Some(larger))),
        (SMALLER, ViewRequest::Scale(Some(smaller))),
        (FIT, ViewRequest::Scale(None)),
    ]
}

/// Answers the menu's keys, which work while the toolbar is hidden too.
pub fn keyed(ui: &Ui, is_presenting: bool) -> Option<ViewRequest> {
    let items = items(ui);
    let escape = is_presenting.then_some((PRESENT.by(Key::Escape), ViewRequest::Present));
    let mut keys = items.into_iter().chain([(LARGER.by(Key::Plus), items[5].1)]).chain(escape);
    keys.find(|(control, _)| control.is_keyed(ui)).map(|(_, request)| request)
}

/// Shows the menu, with the chosen `scale` marked.
pub fn show(ui: &mut Ui, scale: Option<u16>) -> Option<ViewRequest> {
    let mut request = None;
    ui.menu_button("View", |ui| {
        for (control, wanted) in items(ui) {
            request = request.or(control.menu_item(ui).then_some(wanted));
        }
        ui.menu_button("Scale", |ui| {
            for option in SCALES {
                let item = ui.selectable_label(scale == Some(option), format!("{option}%"));
                request = request.or(item.clicked().then_some(ViewRequest::Scale(Some(option))));
            }
        });
    });
    request
}
