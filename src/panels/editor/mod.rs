//! Editing a scene with the mouse. Every part reads the scene's text as a tree, and answers with edits to that text.

pub mod brush;
pub mod form;
pub mod references;
pub mod schema;
pub mod shapes;
