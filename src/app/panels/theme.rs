//! Fonts, colours and spacing.

use std::cell::Cell;

use egui::{Color32, Context, FontId, Stroke, TextStyle, vec2};

pub use super::fonts::bold;
use crate::draw::lettering::LEGIBLE;
use crate::draw::palette::{ACCENT, BACKDROP, BAD, INK, OUTLINE, PANEL, QUIET, RAISED};
use crate::draw::{Colour, Theme};

thread_local! {
    /// The theme of the pass that this thread is drawing, so that a colour converts wherever egui takes one.
    static THEME: Cell<Theme> = const { Cell::new(Theme::Dark) };
}

impl From<Colour> for Color32 {
    fn from(colour: Colour) -> Self {
        let [red, green, blue, alpha] = colour.rgba(THEME.get());
        Self::from_rgba_unmultiplied(red, green, blue, alpha)
    }
}

/// The theme of the pass that is being drawn.
pub fn current() -> Theme {
    THEME.get()
}

/// Gives this thread the theme in which its colours are to be taken.
pub fn set(theme: Theme) {
    THEME.set(theme);
}

/// Call it first in each pass. It says whether the theme is in force: fonts and styles take effect a pass later.
pub fn apply(context: &Context, theme: Theme) -> bool {
    set(theme);
    let wanted = if theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light };
    let is_ready = super::fonts::install(context) && context.theme() == wanted;
    if !is_ready {
        context.set_theme(wanted);
        context.style_mut_of(wanted, style);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.request_repaint();
    }
    is_ready
}

/// Makes the text of `ui` larger, for a panel that has room to spare.
pub fn enlarge(ui: &mut egui::Ui) {
    let larger = [TextStyle::Body, TextStyle::Button].map(|style| (style, FontId::proportional(17.0)));
    ui.style_mut().text_styles.extend(larger);
}

/// The size of ordinary text in `ui`, in points.
pub fn letters(ui: &egui::Ui) -> f32 {
    TextStyle::Body.resolve(ui.style()).size
}

fn style(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Body, FontId::proportional(LEGIBLE)),
        (TextStyle::Button, FontId::proportional(LEGIBLE)),
        (TextStyle::Small, FontId::proportional(LEGIBLE)),
        (TextStyle::Monospace, FontId::monospace(LEGIBLE)),
        (TextStyle::Heading, bold(16.0)),
    ]);
    style.spacing.button_padding = vec2(9.0, 4.0);
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.interact_size.y = 26.0;
    style.spacing.menu_margin = 10.into();
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL.into(), PANEL.into(), BACKDROP.into());
    (visuals.weak_text_color, visuals.error_fg_color) = (Some(QUIET.into()), BAD.into());
    visuals.window_stroke = Stroke::new(1.0, OUTLINE);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (ACCENT.into(), Stroke::new(1.0, INK));
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    let fills = [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.open, RAISED),
        (&mut widgets.hovered, OUTLINE),
        (&mut widgets.active, ACCENT),
    ];
    for (widget, fill) in fills {
        (widget.bg_fill, widget.weak_bg_fill) = (fill.into(), fill.into());
        (widget.fg_stroke.color, widget.corner_radius, widget.expansion) = (INK.into(), 5.into(), 0.0);
    }
}
