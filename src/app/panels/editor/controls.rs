//! The controls that the editors of both worlds share.

use egui::{Key, Modifiers};
use egui_phosphor::fill as icon;

use crate::app::panels::widgets::Control;

pub const PUT_DOWN: Control = Control::new("Put down", icon::CURSOR, Key::Escape, "Put the tool down, and select");
pub const UNDO: Control =
    Control::new("Undo", icon::ARROW_U_UP_LEFT, Key::Z, "Undo the last edit").with(Modifiers::COMMAND);
pub const REDO: Control =
    Control::new("Redo", icon::ARROW_U_UP_RIGHT, Key::Z, "Redo it").with(Modifiers::COMMAND.plus(Modifiers::SHIFT));
