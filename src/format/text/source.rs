//! A file's text, and where it came from.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ron::error::{Error, Position, SpannedError};
use serde::de::DeserializeOwned;

use super::typing::{self, WholeNumbers};
use super::{Encoding, FieldError, Problem, outline, suggest};
use crate::format::{BundledFiles, Folder, Store};

/// The size of the largest file that is read, checkpoints aside.
pub const MAX_MEGABYTES: u64 = 64;
/// Each possible typo that is tried costs a reading of the text.
const TYPOS_TRIED: usize = 8;

/// The text of a file, with what is needed to point at a mistake in it and to save it again.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path or the built-in's name, by which messages refer to it.
    pub name: String,
    /// Where it is in its store. What is built in or bundled has no path.
    pub path: Option<PathBuf>,
    /// Where it came from, and so where the files that it names are looked for.
    pub store: Option<Arc<dyn Store>>,
    /// Its contents, decoded.
    pub text: String,
    /// How the text was stored, and so how it will be saved.
    pub encoding: Encoding,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.path, &self.text, self.encoding) == (&other.name, &other.path, &other.text, other.encoding)
    }
}

impl Source {
    /// A text that is in no store, and so can name only built-ins.
    pub fn built_in(name: &str, text: &str) -> Self {
        Self { name: name.into(), path: None, store: None, text: text.into(), encoding: Encoding::default() }
    }

    /// Reads UTF-8, or what a byte-order mark announces. Pasted look-alikes of RON's own characters become those.
    pub fn read(path: &Path, folder: Folder) -> Result<Self, Problem> {
        Self::read_up_to(path, folder, MAX_MEGABYTES)
    }

    /// As [`read`](Self::read), for a kind of file that can be larger than anything a person writes.
    pub fn read_up_to(path: &Path, folder: Folder, megabytes: u64) -> Result<Self, Problem> {
        let (store, path) = folder.resolve(path)?;
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read = store.open(&path).and_then(|file| file.take((megabytes << 20) + 1).read_to_end(&mut bytes));
        read.map_err(|error| unreadable(&name, error))?;
        let source = Self::decode_up_to(name, &bytes, megabytes)?;
        Ok(Self { path: folder.path().and(Some(path)), store: Some(store.clone()), ..source })
    }

    /// As [`read`](Self::read), for bytes that are in no store.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        Self::decode_up_to(name.into(), bytes, MAX_MEGABYTES)
    }

    fn decode_up_to(name: String, bytes: &[u8], megabytes: u64) -> Result<Self, Problem> {
        if bytes.len() as u64 > megabytes << 20 {
            return Err(Problem::with(name, format_args!("is larger than the limit of {megabytes} MB")));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self { name, path: None, store: None, text: text.into_owned(), encoding: Encoding::of(bytes) };
        if malformed && source.text.contains('\0') {
            return Err(Problem::with(source.name, "is not a text file; if it is an archive, unpack it"));
        }
        if source.text.trim_end().contains('\r') && !source.text.contains('\n') {
            return Err(Problem::with(source.name, "its lines end in CR alone; save it with LF or CRLF line ends"));
        }
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
            Some(at) => Err(source.problem(at..at, "this is not UTF-8; save the file with that encoding")),
            None => Ok(Self { text: typing::plain(source.text), ..source }),
        }
    }

    /// The same text as it would be if it were the file at `path`. Nothing is written.
    pub fn placed_at(&self, path: &Path, folder: Folder) -> Result<Self, Problem> {
        let (store, path) = folder.resolve(path)?;
        Ok(Self { name: path.display().to_string(), path: Some(path), store: Some(store.clone()), ..self.clone() })
    }

    /// Writes the text in the encoding that it was read in, and gives the new file.
    pub fn save_as(&self, path: &Path, folder: Folder) -> Result<Self, Problem> {
        let (store, whole_path) = folder.resolve(path)?;
        store.write(&whole_path, &self.encoding.encode(&self.text))?;
        self.placed_at(path, folder)
    }

    /// The file's name without its folder and extension.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The folder that paths in this file start from.
    pub fn folder(&self) -> Folder<'_> {
        let path = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        self.store.as_ref().map_or(Folder::NONE, |store| Folder::new(store, path))
    }

    /// The files of the bundle that it came from, if it came from one.
    pub fn bundled(&self) -> Option<&BundledFiles> {
        self.store.as_ref()?.bundled()
    }

    /// Reads the text as RON. An error points at its place, and gives advice on common typing mistakes.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        read(&self.text).map_err(|(bytes, error)| {
            let reads_further = |typo: &typing::Typo| {
                let mended = [&self.text[..typo.bytes.start], &typo.mended, &self.text[typo.bytes.end..]].concat();
                read::<T>(&mended).err().is_none_or(|(next, _)| next.end > bytes.end)
            };
            let typo = typing::typos(&self.text, bytes.end).take(TYPOS_TRIED).find(reads_further);
            let advice = typo.map(|typo| (typo.bytes, typo.advice)).or_else(|| self.advice_at(bytes.end, &error));
            let (bytes, cause) = advice.unwrap_or_else(|| (bytes, reword(error)));
            self.problem(bytes, if self.text.trim().is_empty() { "the file is empty".into() } else { cause })
        })
    }

    /// For what the parser stopped at, when that explains more than its error does.
    fn advice_at(&self, stop: usize, error: &Error) -> Option<(Range<usize>, String)> {
        let next = self.text[stop..].chars().next()?;
        let is_stray = !(next.is_ascii_graphic() || next.is_ascii_whitespace() || next.is_alphanumeric());
        match is_stray && !matches!(error, Error::ExpectedStringEnd | Error::InvalidEscape(_)) {
            true => Some((stop..stop + next.len_utf8(), format!("{} cannot stand here", typing::describe(next)))),
            false => typing::not_whole(&self.text, stop),
        }
    }

    /// Turns an error at a field's path into a report that quotes the field's line.
    pub fn locate(&self, error: FieldError) -> Problem {
        self.problem(outline::find(&self.text, &error.path).unwrap_or_default(), with_look_alike_named(error.cause))
    }

    /// A report that points at these bytes of the text.
    pub fn problem(&self, bytes: Range<usize>, cause: impl Into<String>) -> Problem {
        Problem::within(&self.name, &self.text, bytes, cause.into())
    }

    /// A report that points at this line and column, which count from 1.
    pub fn problem_at(&self, line: usize, col: usize, cause: impl Into<String>) -> Problem {
        let at = offset(&self.text, Position { line, col });
        self.problem(at..at, cause)
    }
}

/// A whole number may be written with a point or an exponent. An error comes with its bytes.
fn read<T: DeserializeOwned>(text: &str) -> Result<T, (Range<usize>, Error)> {
    let exactly = |text: &str| {
        let place = |SpannedError { code, span }| (offset(text, span.start)..offset(text, span.end), code);
        super::dialect().from_str(text).map_err(place)
    };
    exactly(text).or_else(|failure| {
        let whole = WholeNumbers::of(text).ok_or(failure)?;
        exactly(&whole.text).map_err(|(bytes, error)| (whole.original(bytes.start)..whole.original(bytes.end), error))
    })
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(offset, _)| line + offset)
}

/// For a cause that quotes a word which looks right, and is not.
fn with_look_alike_named(cause: String) -> String {
    match cause.chars().find(|&letter| typing::is_pasted(letter)).map(typing::describe) {
        Some(named) if !cause.contains(&named) => format!("{cause}; it has {named}"),
        _ => cause,
    }
}

/// Why a file cannot be read, with a hint if its name looks mistyped.
fn unreadable(name: &str, error: std::io::Error) -> Problem {
    let is_mangled = name.contains(['\n', '\r', '\t', '\0']) || !cfg!(windows) && name.contains('\\');
    let hint = if is_mangled { format!("; {}", typing::BACKSLASH) } else { String::new() };
    Problem::with(name, format_args!("cannot be read: {error}{hint}"))
}

fn reword(error: Error) -> String {
    let unknown = |what, found: &str, known: &[&str]| {
        format!("unknown {what} `{found}`; {}", suggest(found, known.iter().copied()))
    };
    match error {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", &found, expected),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", &found, expected),
        Error::ExpectedDifferentStructName { expected, found } => unknown("name", &found, &[expected]),
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExceededRecursionLimit => "brackets are nested too deeply here".into(),
        Error::SuggestRawIdentifier(found) => format!("expected a name, and found `{found}`"),
        Error::Eof => "the file ends too soon".into(),
        Error::ExpectedAttribute => "this is not RON, in which a comment starts with `//`".into(),
        Error::ExpectedString => "expected text in straight double quotes".into(),
        other => {
            let message = other.to_string();
            message
                .char_indices()
                .map(|(at, letter)| if at == 0 { letter.to_ascii_lowercase() } else { letter })
                .collect()
        }
    }
}
