//! The line above the world: who is playing, and the ways to show them.

use egui::{Align, Key, Label, Layout, Modifiers, Ui};
use egui_phosphor::fill as icon;

use super::widgets::Control;
use crate::sim::replay::OtherGames;

pub(super) const CONTROL_MAP: Control =
    Control::new("Control map", icon::MAP_TRIFOLD, Key::F2, "Colour each place by the layer that would steer there")
        .or(Modifiers::COMMAND, Key::Num2);
pub(super) const OTHER_GAMES: [(OtherGames, Control); 3] = [
    (
        OtherGames::Ghost,
        Control::new("Ghost", icon::GHOST, Key::F3, "Fork here, with the brain as built as a ghost")
            .or(Modifiers::COMMAND, Key::Num3),
    ),
    (
        OtherGames::SideBySide,
        Control::new("Fork side by side", icon::GIT_FORK, Key::F4, "Fork here, with the brain as built alongside")
            .or(Modifiers::COMMAND, Key::Num4),
    ),
    (
        OtherGames::Wall,
        Control::new("Wall of games", icon::SQUARES_FOUR, Key::F6, "Play 16 games at once")
            .or(Modifiers::COMMAND, Key::Num6),
    ),
];

const HINT: &str = "Scroll the world to zoom, drag it to pan, and double-click to see it all";

/// What the user has asked of the buttons above the world.
pub enum ViewingRequest {
    /// Show or hide the control map.
    ControlMap,
    /// Show these other games with the watched one.
    OtherGames(OtherGames),
}

/// Shows the title on one line. `state` is which other games are shown and whether the control map is, in a world that
/// has them.
pub fn show(ui: &mut Ui, title: &str, state: Option<(OtherGames, bool)>) -> Option<ViewingRequest> {
    let mut request = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
            if let Some((now, has_map)) = state {
                for (other_games, control) in OTHER_GAMES.into_iter().rev() {
                    if control.toggle(ui, now == other_games) {
                        let wanted = if now == other_games { OtherGames::None } else { other_games };
                        request = Some(ViewingRequest::OtherGames(wanted));
                    }
                }
                if CONTROL_MAP.toggle(ui, has_map) {
                    request = Some(ViewingRequest::ControlMap);
                }
            }
            // A title that is cut short is given whole in the tooltip.
            let title = Label::new(title).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(title).on_hover_text(HINT));
        })
    });
    request
}
