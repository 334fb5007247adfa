//! What the plugins share, with Bevy's own prelude. The files that it names are the base of the app, and do not use it.

pub use bevy::prelude::*;

pub use super::actions::{Action, Actions, Attempt, Notice};
pub use super::background::{Background, Workers};
pub use super::dialogs::{Dialogs, Question};
pub use super::draft::Editing;
pub use super::layout::{Shown, SideTab, SideUi, WindowUi, shows};
pub use super::machine::Machine;
pub use super::opened::{Opened, Players, Teaching};
pub use super::panels::toolbar::Tab;
pub use super::playback::Playback;
pub use super::replay::Live;
pub use super::schedule::{AppSystems, Area, GameSchedule, Hidden, Mode, Panels};
pub use super::settings::Settings;
pub use super::viewports::{Lens, View, Viewports};
pub use crate::format::lesson::Panel;
pub use crate::format::text::{Problem, Source};
