//! Editing a scene with the mouse. Every part reads the scene's text as a tree, and answers with edits to that text.

pub mod brush;
pub mod form;
mod inputs;
pub mod references;
pub mod schema;
mod shape;
pub mod shapes;
