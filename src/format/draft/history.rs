//! Undo and redo for a text. Only the part that changed is kept, since a map can be a megabyte.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct UndoHistory {
    pub past: Vec<Splice>,
    pub future: Vec<Splice>,
    /// Whether the last step of the past belongs to a drag that is still going on.
    is_open: bool,
}

/// Bytes of a text, and what to put in their place.
#[derive(Clone, Debug)]
pub struct Splice(Range<usize>, String);

impl Splice {
    fn between(from: &str, to: &str) -> Self {
        let same = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
        let start: usize = from.chars().zip(to.chars()).map_while(same).sum();
        let tail: usize = from[start..].chars().rev().zip(to[start..].chars().rev()).map_while(same).sum();
        Self(start..from.len() - tail, to[start..to.len() - tail].into())
    }

    /// Returns the splice that takes it back.
    fn apply(self, text: &mut String) -> Self {
        let back = Self(self.0.start..self.0.start + self.1.len(), text[self.0.clone()].into());
        text.replace_range(self.0, &self.1);
        back
    }
}

impl UndoHistory {
    /// Replaces `text`, as a part of the open step or else as a new one, which stays open.
    pub fn change(&mut self, text: &mut String, new: String) {
        if let Some(open) = self.past.pop_if(|_| self.is_open) {
            open.apply(text);
        }
        self.is_open = *text != new;
        if self.is_open {
            self.past.push(Splice::between(&new, text));
            self.future.clear();
        }
        *text = new;
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn undo(&mut self, text: &mut String) {
        self.close();
        self.future.extend(self.past.pop().map(|step| step.apply(text)));
    }

    pub fn redo(&mut self, text: &mut String) {
        self.close();
        self.past.extend(self.future.pop().map(|step| step.apply(text)));
    }
}
