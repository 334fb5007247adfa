//! Muting, soloing, moving and forcing layers while they play.

use egui::{Button, ComboBox, Grid, Key, Label, RichText, Ui};
use egui_phosphor::fill as icon;

use super::theme;
use super::widgets::{Control, choose, named};
use crate::draw::fonts::in_visual_order;
use crate::draw::palette;
use crate::sim::replay::{BuiltLayer, ForcedAction, WhatIf};
use crate::sim::subsumption::{Arbitration, YOU};

/// Adds or removes the layer that the keyboard drives. Its key works while the panel is hidden too.
pub const BE_A_LAYER: Control =
    Control::new("Be a layer", icon::GAME_CONTROLLER, Key::H, "Drive a layer yourself, with the arrows and Enter");
const ARBITRATION: Control = Control::new("Arbitration", "", Key::M, "Choose how layers share an actuator");
pub(super) const RESET: Control = Control::new("As built", icon::ERASER, Key::Backspace, "Undo every what-if");

/// What the What if panel needs to know of the watched agent.
pub struct WhatIfPanel<'a> {
    /// The watched agent's layers as they were built, and then the keyboard's.
    pub roles: &'a [BuiltLayer],
    /// What a layer can be forced to propose. Enter drives the last of them.
    pub actions: [ForcedAction; 5],
    /// The scene's own arbitration, in a world that has a choice of them.
    pub arbitration: Option<Arbitration>,
}

impl WhatIfPanel<'_> {
    /// Shows the buttons that act on the whole hierarchy. Returns whether it was reset, which also drops any later
    /// change that `is_coming`.
    pub fn controls(&self, ui: &mut Ui, what_if: &mut WhatIf, is_coming: bool) -> bool {
        if BE_A_LAYER.labelled_toggle(ui, what_if.has_you()) {
            self.join_or_leave(what_if);
        }
        if let Some(own) = self.arbitration {
            let mut chosen = what_if.arbitration.unwrap_or(own);
            choose(ui, ARBITRATION, &mut chosen, Arbitration::ALL, |it| (format!("by {}", it.label()), String::new()));
            what_if.arbitration = (chosen != own).then_some(chosen);
        }
        let resets = ui.add_enabled_ui(!what_if.is_idle() || is_coming, |ui| RESET.button(ui)).inner;
        if resets {
            *what_if = WhatIf::default();
        }
        resets
    }

    /// Adds the keyboard's layer, or removes it. It joins just above the lowest layer, where it can be overruled.
    pub fn join_or_leave(&self, what_if: &mut WhatIf) {
        let mut order = self.order(what_if);
        if what_if.has_you() {
            order.retain(|name| name != YOU);
            *what_if = what_if.without_you();
        } else {
            order.insert(order.len().saturating_sub(1), YOU.into());
        }
        self.reorder(what_if, order);
    }

    /// Shows a row for each layer, with buttons that move, mute, solo and force it.
    pub fn rows(&self, ui: &mut Ui, what_if: &mut WhatIf) {
        let order = self.order(what_if);
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 2.0);
        Grid::new("what if").spacing([4.0, 3.0]).min_col_width(0.0).show(ui, |ui| {
            for (index, name) in order.iter().enumerate() {
                let colour = self.roles.iter().find(|role| role.name == *name).map(palette::layer);
                let text = RichText::new(in_visual_order(&format!("{name:.14}  ")))
                    .font(theme::bold(theme::letters(ui)))
                    .color(colour.unwrap_or_default());
                ui.add(Label::new(text).extend());
                let moves = [(icon::CARET_UP, "Raise", index.wrapping_sub(1)), (icon::CARET_DOWN, "Lower", index + 1)];
                for (arrow, verb, other) in moves {
                    if press(ui, other < order.len(), Button::new(arrow), &format!("{verb} {name}")) {
                        let mut order = order.clone();
                        order.swap(index, other);
                        self.reorder(what_if, order);
                    }
                }
                self.silencers(ui, what_if, name, &order);
                if name == YOU {
                    ui.weak(format!("arrows; Enter to {}", self.actions[4].label()));
                } else {
                    self.force(ui, what_if, name);
                }
                ui.end_row();
            }
        });
    }

    fn silencers(&self, ui: &mut Ui, what_if: &mut WhatIf, name: &String, order: &[String]) {
        let toggle = |label, is_on| Button::selectable(is_on, label).frame_when_inactive(true);
        let is_muted = what_if.muted.contains(name);
        let is_solo = order.len() > 1 && order.iter().all(|other| what_if.muted.contains(other) == (other != name));
        if press(ui, true, toggle("mute", is_muted), &format!("Mute {name}")) {
            what_if.muted.retain(|other| other != name);
            what_if.muted.extend((!is_muted).then(|| name.clone()));
        }
        if press(ui, order.len() > 1, toggle("solo", is_solo), &format!("Solo {name}")) {
            what_if.muted.retain(|other| !order.contains(other));
            what_if.muted.extend(order.iter().filter(|&other| !is_solo && other != name).cloned());
        }
    }

    fn force(&self, ui: &mut Ui, what_if: &mut WhatIf, name: &str) {
        let now = what_if.actions(name).map(|actions| actions[0]);
        let label =
            |action: Option<ForcedAction>| action.map_or("free".into(), |action| format!("always {}", action.label()));
        let list = ComboBox::from_id_salt(name).width(112.0).selected_text(label(now)).show_ui(ui, |ui| {
            for action in [None].into_iter().chain(self.actions.map(Some)) {
                if ui.selectable_label(action == now, label(action)).clicked() {
                    what_if.forced.remove(name);
                    what_if.forced.extend(action.map(|action| (name.into(), vec![action])));
                }
            }
        });
        named(list.response, &format!("Force {name}")).on_hover_text("Make it propose one thing, whatever it senses");
    }

    fn built(&self) -> Vec<String> {
        self.roles[..self.roles.len() - 1].iter().map(|role| role.name.clone()).collect()
    }

    fn order(&self, what_if: &WhatIf) -> Vec<String> {
        let mut names = self.built();
        names.extend((what_if.has_you() && !names.iter().any(|name| name == YOU)).then(|| YOU.into()));
        what_if.arranged(names, String::clone)
    }

    /// Another species' order stays.
    fn reorder(&self, what_if: &mut WhatIf, order: Vec<String>) {
        what_if.order.retain(|name| !order.contains(name));
        what_if.order.extend(if order == self.built() { Vec::new() } else { order });
    }
}

fn press(ui: &mut Ui, is_enabled: bool, button: Button, name: &str) -> bool {
    named(ui.add_enabled(is_enabled, button), name).on_hover_text(name).clicked()
}
