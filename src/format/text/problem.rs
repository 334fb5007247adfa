//! An error for a person to read.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use crate::format::text::printable;

/// A longer line is cut down to the part around the mistake, which then fits under the window's picture.
const WIDTH: usize = 64;
/// A cause can quote a word of any length.
const BRIEF: usize = 300;

/// What is wrong with a file. It displays as a report that names the file, and quotes the line if there is one.
#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
#[error("{report}")]
pub struct Problem {
    /// What is wrong, without the place.
    pub cause: String,
    line: Option<usize>,
    report: String,
}

impl Problem {
    /// A problem with a file as a whole.
    pub fn with(file: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self { report: format!("{}: {cause}", printable(&file.to_string())), cause: cause.to_string(), line: None }
    }

    /// A problem with some bytes of a file's text: the report gives their line and column, and quotes the line.
    pub(super) fn within(file: &str, text: &str, bytes: Range<usize>, cause: String) -> Self {
        let line_end = text[bytes.start..].find(['\r', '\n']).map_or(text.len(), |length| bytes.start + length);
        let mark = AnnotationKind::Primary.span(bytes.start..bytes.end.clamp(bytes.start, line_end));
        let snippet = Snippet::source(text).path(file).annotation(mark);
        let report = Renderer::plain()
            .term_width(WIDTH)
            .render(&[Level::ERROR.no_name().primary_title(&cause).element(snippet)]);
        Self { cause, line: Some(1 + text[..bytes.start].matches('\n').count()), report }
    }

    /// Two problems in one report.
    pub fn and(self, next: Self) -> Self {
        Self { report: format!("{}\n{}", self.report, next.report), ..self }
    }

    /// The line and the cause, for a table that names the file already.
    pub fn brief(&self) -> String {
        let mut letters = self.cause.chars();
        let cause: String = letters.by_ref().take(BRIEF).collect();
        let place = self.line.map_or_default(|line| format!("line {line}: "));
        format!("{place}{cause}{}", if letters.next().is_some() { "…" } else { "" })
    }
}
