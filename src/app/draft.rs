//! The open scene as a text that is being edited, with the mouse or in another program.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::panels::editor::implied::Implied;
use super::panels::editor::references;
use crate::format::Draft;
use crate::format::references::brain_fields;
use crate::format::text::outline::{self, Edit, Node};
use crate::store::from_home;

/// It is there while a scene that has a text is open.
#[derive(Resource)]
pub struct Editing {
    pub draft: Draft,
    /// The draft's text, unless that is not RON at all.
    pub tree: Option<Node>,
    pub implied: Implied,
    /// The draft's revision, and its tree, when the game last took the scene.
    pub applied: (u64, Option<Node>),
}

impl Editing {
    pub fn new(draft: Draft) -> Self {
        let mut editing = Self { draft, tree: None, implied: default(), applied: default() };
        editing.change(|_| ());
        editing.applied = (editing.draft.revision(), editing.tree.clone());
        editing
    }

    /// Changes the draft, and reads its text anew.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Draft) -> T) -> T {
        let result = change(&mut self.draft);
        self.tree = Node::parse(self.draft.text());
        let known = self.tree.as_ref().zip(self.draft.scene());
        self.implied = known.map(|(tree, scene)| Implied::new(tree, scene)).unwrap_or_default();
        result
    }

    /// The fields that may name a brain.
    pub fn brain_fields(&self) -> Vec<String> {
        self.tree.as_ref().map_or_default(brain_fields)
    }

    /// Where the brains that the scene names are, if they are files.
    pub fn brain_files(&self) -> Vec<PathBuf> {
        let (Some(tree), Some(folder)) = (&self.tree, self.draft.source().folder().path()) else { return Vec::new() };
        let names =
            self.brain_fields().into_iter().filter_map(|field| Some(from_home(Path::new(&tree.get(&field)?.word))));
        names.map(|name| folder.join(name)).collect()
    }

    /// Reads those brains again. The game then takes the scene as if every field had changed.
    pub fn reload_brains(&mut self) {
        self.change(Draft::validate);
        self.applied.1 = None;
    }

    /// All edits until the draft is released make one step to undo.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<(), String> {
        if self.tree.is_none() || edits.is_empty() {
            return Ok(());
        }
        let tree = &self.implied.tree;
        let edits = edits.into_iter().flat_map(|edit| references::following(&edit, tree).into_iter().chain([edit]));
        let text = outline::apply(self.draft.text(), self.implied.spelled_out(edits.collect()))?;
        self.change(|draft| draft.drag(text));
        Ok(())
    }
}
