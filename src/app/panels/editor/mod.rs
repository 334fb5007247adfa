//! Editing a scene with the mouse. Every part reads the scene's text as a tree, and answers with edits to that text.

pub mod brush;
mod controls;
pub mod form;
pub mod implied;
mod inputs;
pub mod layers;
pub mod references;
pub mod schema;
mod shape;
pub mod shapes;

pub use self::controls::{PUT_DOWN, REDO, UNDO};
