//! The tabs of the panel under the hierarchy.

use egui::{Key, Ui};

use super::widgets::Control;
use crate::format::lesson::Panel;

/// Every tab, from left to right. Tanks have only some of them.
pub const TABS: [(Panel, Control); 6] = [
    (Panel::Inside, Control::new("Inside", "", Key::Num4, "A layer's network, or what it has learned")),
    (Panel::Learning, Control::new("Learning", "", Key::Num5, "Let animats learn while you watch")),
    (Panel::Evolution, Control::new("Evolution", "", Key::Num6, "Evolve a brain while you watch")),
    (Panel::Genes, Control::new("Genes", "", Key::Num7, "An animat's rules, and which of them matter")),
    (Panel::WhatIf, Control::new("What if", "", Key::Num8, "Mute, move or force a layer, or be one")),
    (Panel::Lesions, Control::new("Lesions", "", Key::Num9, "What each layer is worth")),
];

/// Shows the tabs that this world has, and returns the one that was asked for. Unless they are `visible`, only their
/// keys work.
pub fn show(ui: &mut Ui, has_tanks: bool, now: Option<Panel>, visible: bool) -> Option<Panel> {
    let mut tabs = TABS.into_iter().filter(|(panel, _)| Panel::lower_panels(has_tanks).contains(panel));
    let chosen = match visible {
        true => ui.horizontal(|ui| tabs.filter(|(panel, tab)| tab.tab(ui, now == Some(*panel))).last()).inner,
        false => tabs.find(|(_, tab)| tab.is_keyed(ui)),
    };
    chosen.map(|(panel, _)| panel)
}
