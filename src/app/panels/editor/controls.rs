//! The controls that the editors of both worlds share.

use egui::{Key, Modifiers};
use egui_phosphor::fill as icon;

use crate::app::panels::widgets::Control;

pub(in crate::app::panels) const PUT_DOWN: Control =
    Control::new("Put down", icon::CURSOR, Key::Escape, "Put the tool down, and select");
/// Takes back the last edit of the scene's text.
pub const UNDO: Control =
    Control::new("Undo", icon::ARROW_U_UP_LEFT, Key::Z, "Undo the last edit").with(Modifiers::COMMAND);
/// Makes an undone edit again. Its keys include those of [`UNDO`], so it must be tested first.
pub const REDO: Control =
    Control::new("Redo", icon::ARROW_U_UP_RIGHT, Key::Z, "Redo it").with(Modifiers::COMMAND.plus(Modifiers::SHIFT));
