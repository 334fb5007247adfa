//! Editing a scene with the mouse. Every part reads the scene's text as a tree, and answers with edits to that text.

pub mod brush;
mod controls;
pub mod form;
pub mod implied;
mod inputs;
mod item;
pub mod layers;
pub mod references;
pub mod schema;
pub mod shapes;

pub(super) use self::controls::PUT_DOWN;
pub use self::controls::{REDO, UNDO};
