//! The window's parts, as functions over `&mut Ui` and plain data. They know nothing of Bevy.

pub mod canvas;
pub mod curve;
pub mod desks;
pub mod differences;
pub mod editor;
pub mod evolve;
pub mod experiment;
mod fonts;
pub mod generations;
pub mod genes;
pub mod help;
pub mod hierarchy;
pub mod inside;
pub mod inspector;
pub mod learning;
pub mod lesson;
pub mod plots;
pub mod shelf;
pub mod theme;
pub mod tiles;
pub mod timeline;
pub mod toolbar;
pub mod transport;
pub mod view_menu;
pub mod viewing;
pub mod what_if;
pub mod widgets;
