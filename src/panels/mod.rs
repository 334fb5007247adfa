//! The window's parts, as functions over `&mut Ui` and plain data. They know nothing of Bevy.

pub mod canvas;
pub mod curve;
pub mod editor;
pub mod evolve;
pub mod experiment;
pub mod generations;
pub mod genes;
pub mod help;
pub mod hierarchy;
pub mod inspector;
pub mod learning;
pub mod plots;
pub mod theme;
pub mod toolbar;
pub mod transport;
pub mod widgets;
