//! The line above the world: who is playing, and the ways to show them.

use egui::text::LayoutJob;
use egui::{Align, FontId, Key, Label, Layout, Modifiers, Response, TextFormat, Ui};
use egui_phosphor::fill as icon;

use super::widgets::Control;
use crate::draw::palette::INK;
use crate::sim::replay::OtherGames;

pub const CONTROL_MAP: Control =
    Control::new("Control map", icon::MAP_TRIFOLD, Key::F2, "Colour each place by who would steer there")
        .or(Modifiers::COMMAND, Key::Num2);
pub const OTHER_GAMES: [(OtherGames, Control); 3] = [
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

pub enum ViewingRequest {
    ControlMap,
    OtherGames(OtherGames),
}

/// `state` is the game's company and whether its control map is on, in a world that has them.
pub fn show(ui: &mut Ui, title: &str, state: Option<(OtherGames, bool)>) -> Option<ViewingRequest> {
    let mut request = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if let Some((now, has_map)) = state {
                for (other_games, control) in OTHER_GAMES.into_iter().rev() {
                    if control.toggle(ui, now == other_games) {
                        request = Some(ViewingRequest::OtherGames(if now == other_games {
                            OtherGames::None
                        } else {
                            other_games
                        }));
                    }
                }
                if CONTROL_MAP.toggle(ui, has_map) {
                    request = Some(ViewingRequest::ControlMap);
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| heading(ui, title).on_hover_text(HINT));
        })
    });
    request
}

/// A title that is too long for its line takes two smaller ones.
fn heading(ui: &mut Ui, title: &str) -> Response {
    let size = if 7.0 * title.chars().count() as f32 > ui.available_width() { 12.0 } else { 14.0 };
    let format = TextFormat { line_height: Some(13.0), ..TextFormat::simple(FontId::proportional(size), INK.into()) };
    let mut job = LayoutJob::single_section(title.into(), format);
    (job.wrap.max_width, job.wrap.max_rows) = (ui.available_width(), 2);
    let galley = ui.painter().layout_job(job);
    ui.add(Label::new(galley))
}
