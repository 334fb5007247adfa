//! A scene that is being edited. Its text is the truth, and the scene is whatever the text last validly said.

mod history;

use std::path::Path;

use self::history::UndoHistory;
use super::{Folder, Scene};
use crate::format::text::{Problem, Source};

/// A scene's text under edit, with undo, redo and a link to its file.
#[derive(Clone, Debug)]
pub struct Draft {
    source: Source,
    /// The text as it was last read or written.
    saved: String,
    history: UndoHistory,
    scene: Option<Scene>,
    problem: Option<Problem>,
    revision: u64,
}

/// What a look at a draft's file found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    /// The file holds nothing that the draft has not seen.
    Unchanged,
    /// The file had changed and the draft had not, so the draft now has the file's text.
    Reloaded,
    /// The file and the draft have both changed. [`Draft::reload`] takes the file's side, and [`Draft::overwrite`]
    /// the draft's.
    Conflict,
}

impl Draft {
    /// A text with mistakes opens too, so that it can be mended.
    pub fn new(source: Source) -> Self {
        let (saved, history) = (source.text.clone(), UndoHistory::default());
        let mut draft = Self { source, saved, history, scene: None, problem: None, revision: 0 };
        draft.validate();
        draft
    }

    /// Reads the file that `name` means from `folder`, or else the built-in of that name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        Scene::find(name, folder).map(Self::new)
    }

    /// The present text, together with the file that it belongs to.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The present text, which need not be valid.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The last good scene, if the text has ever been one.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// What is wrong with the present text, in the words of `check`.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Grows whenever [`scene`](Self::scene) is replaced.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the text differs from what was last read or saved.
    pub fn is_modified(&self) -> bool {
        self.source.text != self.saved
    }

    /// Takes a new text, as one step to undo.
    pub fn edit(&mut self, text: String) {
        self.release();
        self.drag(text);
        self.release();
    }

    /// Takes a new text. All of them until [`release`](Self::release) make one step to undo.
    pub fn drag(&mut self, text: String) {
        if text != self.source.text {
            self.history.change(&mut self.source.text, text);
            self.validate();
        }
    }

    /// Ends a drag, so that the next change is a new step to undo.
    pub fn release(&mut self) {
        self.history.close();
    }

    /// Whether any change is left to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.past.is_empty()
    }

    /// Whether a change was taken back, and nothing was edited since.
    pub fn can_redo(&self) -> bool {
        !self.history.future.is_empty()
    }

    /// Takes back the last change, if there is one.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.history.undo(&mut self.source.text);
            self.validate();
        }
    }

    /// Makes again the change that was last taken back, if there is one.
    pub fn redo(&mut self) {
        if self.can_redo() {
            self.history.redo(&mut self.source.text);
            self.validate();
        }
    }

    /// Refuses to write over changes that were made to the file meanwhile.
    pub fn save(&mut self) -> Result<(), Problem> {
        if self.base().has_file(self.path()?) && self.is_news(&self.read_again()?) {
            return Err(Problem::with(&self.source.name, "was changed by another program; reload or overwrite it"));
        }
        self.overwrite()
    }

    /// Saves to its own file, even if another program has changed that.
    pub fn overwrite(&mut self) -> Result<(), Problem> {
        self.source.save_as(self.path()?, self.base())?;
        self.saved.clone_from(&self.source.text);
        self.release();
        Ok(())
    }

    /// Replaces any file at `path`. The scene takes that file's name, and looks for brains from its folder.
    pub fn save_as(&mut self, path: &Path, folder: Folder) -> Result<(), Problem> {
        self.source = self.source.save_as(path, folder)?;
        self.saved.clone_from(&self.source.text);
        self.release();
        self.validate();
        Ok(())
    }

    /// Follows the file, unless that would drop unsaved edits. It changes nothing if the file cannot be read, as
    /// happens for a moment when an editor replaces it.
    pub fn reconcile(&mut self) -> Result<FileChange, Problem> {
        let Some(path) = &self.source.path else { return Ok(FileChange::Unchanged) };
        let file = Source::read(path, self.base())?;
        let found = match (self.is_news(&file), self.is_modified()) {
            (false, _) => FileChange::Unchanged,
            (true, false) => FileChange::Reloaded,
            (true, true) => return Ok(FileChange::Conflict),
        };
        if file.text == self.saved && self.is_modified() {
            self.source.encoding = file.encoding;
        } else {
            self.adopt(file);
        }
        Ok(found)
    }

    /// Takes the file's text. Undo brings back what it replaced.
    pub fn reload(&mut self) -> Result<(), Problem> {
        self.adopt(self.read_again()?);
        Ok(())
    }

    /// Reads the text again, for when a brain that it names has changed.
    pub fn validate(&mut self) {
        match Scene::from_source(&self.source) {
            Ok(scene) => (self.scene, self.problem, self.revision) = (Some(scene), None, self.revision + 1),
            Err(problem) => self.problem = Some(problem),
        }
    }

    fn adopt(&mut self, file: Source) {
        (self.source.encoding, self.saved) = (file.encoding, file.text.clone());
        if file.text != self.source.text {
            self.edit(file.text);
        }
    }

    fn is_news(&self, file: &Source) -> bool {
        file.text != self.saved && file.text != self.source.text
    }

    fn read_again(&self) -> Result<Source, Problem> {
        Source::read(self.path()?, self.base())
    }

    fn base(&self) -> Folder<'_> {
        self.source.folder().base()
    }

    fn path(&self) -> Result<&Path, Problem> {
        self.source.path.as_deref().ok_or_else(|| Problem::with(&self.source.name, "is built in; save a copy of it"))
    }
}
