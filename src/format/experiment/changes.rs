//! Changing a scene's settings by path, in its text, so that whatever a scene can say an experiment can vary.

use std::collections::{BTreeMap, BTreeSet};

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use super::idle::why_idle;
use crate::format::Scene;
use crate::format::text::outline::Node;
use crate::format::text::{FieldError, Source, ensure, outline};

const SETTINGS: usize = 100;
const PATH_LENGTH: usize = 200;

#[derive(Clone)]
pub(super) struct Override<'a> {
    path: &'a str,
    value: &'a str,
    /// Where the experiment's file asks for it.
    place: String,
}

impl<'a> Override<'a> {
    pub fn new(path: &'a str, value: &'a RawValue, place: String) -> Self {
        Self { path, value: value.trim().get_ron(), place }
    }

    pub fn label(&self) -> String {
        format!("{} = {}", self.path, on_one_line(self.value))
    }

    /// The part of the file that makes it: the shared `set`, one condition, or the whole sweep.
    fn author(&self) -> &str {
        let keys = if self.place.starts_with("conditions") { 2 } else { 1 };
        &self.place[..self.place.match_indices('.').nth(keys - 1).map_or(self.place.len(), |(at, _)| at)]
    }

    /// The path of each single value within its value.
    fn settings(&self) -> Vec<String> {
        fn within(path: String, node: &Node) -> Vec<String> {
            let fields = node.fields.iter().map(|(name, value)| (format!("{path}.{name}"), value));
            let items = node.items.iter().enumerate().map(|(index, item)| (format!("{path}.{index}"), item));
            let inner: Vec<_> = fields.chain(items).flat_map(|(path, node)| within(path, node)).collect();
            if inner.is_empty() { vec![path] } else { inner }
        }
        within(self.path.into(), &Node::parse(self.value).unwrap_or_default())
    }

    fn replaces(&self, path: &str) -> bool {
        path.strip_prefix(self.path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    fn error(&self, cause: &str) -> FieldError {
        FieldError::new(&self.place, format_args!("cannot set `{}`: {cause}", self.path))
    }
}

/// A scene under a condition.
pub(super) struct Changed<'a> {
    pub scene: Scene,
    /// How the experiment names the scene.
    named: &'a str,
    text: String,
    changes: Vec<Override<'a>>,
}

/// Only the result need be valid, as one setting may limit another.
pub(super) fn apply<'a>(
    named: &'a str,
    original: &Source,
    changes: Vec<Override<'a>>,
) -> Result<Changed<'a>, FieldError> {
    let mut drafts: Vec<Source> = Vec::new();
    for change in &changes {
        let cause = format_args!("a path has at most {PATH_LENGTH} characters");
        ensure(change.path.len() <= PATH_LENGTH, &change.place, cause)?;
        let text = outline::set(&drafts.last().unwrap_or(original).text, change.path, change.value);
        drafts.push(Source { text: text.map_err(|cause| change.error(&cause))?, ..original.clone() });
    }
    let source = drafts.last().unwrap_or(original).clone();
    let scene = Scene::from_source(&source).map_err(|problem| {
        let shows_it = |draft| Scene::from_source(draft).is_err_and(|earlier| earlier.cause == problem.cause);
        let culprit = drafts.iter().position(shows_it);
        culprit.map_or_else(|| FieldError::new("", &problem), |index| changes[index].error(&problem.cause))
    })?;
    Ok(Changed { scene, named, text: source.text, changes })
}

/// Refuses a setting that none of the conditions which receive it uses.
pub(super) fn ensure_used(all: &[Changed]) -> Result<(), FieldError> {
    let mut idle = BTreeMap::new();
    for Changed { scene, changes, .. } in all {
        for (index, change) in changes.iter().enumerate() {
            for path in change.settings() {
                let cause = match changes[index + 1..].iter().find(|later| later.replaces(&path)) {
                    // The shared settings are there to be replaced.
                    Some(_) if change.author() == "set" => continue,
                    Some(later) => Some(format!("it is replaced at `{}`", later.place)),
                    None => why_idle(scene, &path),
                };
                let error = cause
                    .map(|cause| FieldError::new(&change.place, format_args!("`{path}` would change no run: {cause}")));
                let first = idle.entry((change.author(), path)).or_insert_with(|| error.clone());
                first.take_if(|_| error.is_none());
            }
        }
    }
    idle.into_values().flatten().next().map_or(Ok(()), Err)
}

/// Each one's scene and its value at each changed path, wherever they are not all alike.
pub(super) fn differences(all: &[Changed]) -> Vec<Vec<(String, String)>> {
    let paths: BTreeSet<_> = all.iter().flat_map(|changed| &changed.changes).map(|change| change.path).collect();
    let paths = Vec::from_iter(paths);
    let names = Vec::from_iter(["scene"].iter().chain(&paths).map(ToString::to_string));
    let row = |Changed { named, text, .. }: &Changed| {
        let values = outline::get_each(text, &paths).into_iter();
        let values = values.map(|value| value.map_or("left out".into(), on_one_line));
        [named.to_string()].into_iter().chain(values).collect()
    };
    let rows: Vec<Vec<_>> = all.iter().map(row).collect();
    let differ: Vec<_> = (0..=paths.len()).filter(|&at| rows.iter().any(|row| row[at] != rows[0][at])).collect();
    rows.iter().map(|row| differ.iter().map(|&at| (names[at].clone(), row[at].clone())).collect()).collect()
}

fn on_one_line(value: &str) -> String {
    value.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A `set: {…}` map, in the order written.
#[derive(Default)]
pub(super) struct Overrides(Vec<(String, Box<RawValue>)>);

impl Overrides {
    pub fn changes(&self, place: &str) -> impl Iterator<Item = Override<'_>> {
        self.0.iter().map(move |(path, value)| Override::new(path, value, format!("{place}.{path}")))
    }
}

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Overrides {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("paths and their values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(path) = map.next_key::<String>()? {
            if self.0.iter().any(|(earlier, _)| *earlier == path) {
                return Err(Error::custom(format_args!("`{path}` is set twice")));
            } else if self.0.len() == SETTINGS {
                return Err(Error::custom(format_args!("at most {SETTINGS} paths can be set")));
            }
            self.0.push((path, map.next_value()?));
        }
        Ok(self)
    }
}
