//! Lessons: views to step through, each with a caption.

mod panel;
mod step;

use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

pub use self::panel::Panel;
pub use self::step::{LessonStep, MAX_CAPTION, MAX_ZOOM, TimedWhatIf};
use super::{Document, Folder, built_in};
use crate::format::text::{self, FieldError, Problem, Source, Version, each, ensure, ensure_at_most, outline};

const MAX_STEPS: usize = 200;

/// A lesson as its file spells it, before its steps are checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LessonFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default)]
    title: String,
    steps: Vec<LessonStep>,
}

/// A validated lesson, whose every step can be shown.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Its heading. By default it is the file's name.
    pub title: String,
    /// Its file, from whose folder the steps name their scenes and brains.
    pub source: Source,
    /// Its slides in order. There is at least one.
    pub steps: Vec<LessonStep>,
}

impl Lesson {
    /// Reads the file that `name` means from `folder`, or else the built-in of that name.
    pub fn open(name: &Path, folder: Folder) -> Result<Self, Problem> {
        Self::from_source(built_in::find_lesson(name, folder)?)
    }

    /// Each built-in's name and title, without opening its scenes.
    pub fn built_ins() -> &'static [(&'static str, String)] {
        static TITLES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
            let title = |&(name, text): &(&'static str, &str)| match Source::built_in(name, text).parse() {
                Ok(Document::Lesson(file)) => (name, file.title),
                _ => unreachable!("built-in lessons are valid"),
            };
            built_in::LESSONS.iter().map(title).collect()
        });
        &TITLES
    }

    /// Parses a lesson's text, and checks each step against the scene and the brain that it names.
    pub fn from_source(source: Source) -> Result<Self, Problem> {
        match source.parse()? {
            Document::Lesson(file) => file.validate(&source).map_err(|error| source.locate(error)),
            other => Err(other.mistaken_for("a lesson", &source)),
        }
    }

    /// The text of a lesson with no steps yet.
    pub fn blank(title: &str) -> String {
        format!("Lesson(\n    version: 1,\n    title: {},\n    steps: [\n    ],\n)\n", outline::quoted(title))
    }

    /// A lesson's text with one more step. Its comments stay.
    pub fn with_step(source: &Source, index: usize, step: &LessonStep) -> Result<Source, Problem> {
        let text = outline::insert(&source.text, "steps", index, text::to_ron(step, 1).trim());
        Ok(Source { text: text.map_err(|cause| Problem::with(&source.name, cause))?, ..source.clone() })
    }
}

impl LessonFile {
    pub(super) fn validate(self, source: &Source) -> Result<Lesson, FieldError> {
        ensure(!self.steps.is_empty(), "steps", "a lesson needs a step")?;
        ensure_at_most("steps", &self.steps, MAX_STEPS)?;
        each("steps", &self.steps, |step| step.validate(source))?;
        let title = if self.title.is_empty() { source.stem() } else { self.title };
        Ok(Lesson { title, source: source.clone(), steps: self.steps })
    }
}
